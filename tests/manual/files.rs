//! The pages on characters.

use decision_tree::{
    Controls,
    file::{Character, FileError, Ghost, Playhead, TreeFile},
    spar::Game,
};
use examples::fighter::{Fight, NOTATION, Sight, Who, words};

use super::{assert_quotes, blocks, page};

/// Each example adds to those before it, as a file does to one that it includes.
fn character_of(examples: &[String]) -> Result<Character<Sight, Controls>, FileError> {
    let last = format!("{}.toml", examples.len() - 1);
    let file = TreeFile::read_with(&last, |path| {
        let number: usize = path.strip_suffix(".toml")?.parse().ok()?;
        let text = examples[number].replace(r#"include = ["common.toml"]"#, "");
        Some(match number.checked_sub(1) {
            Some(before) => format!("include = ['{before}.toml']\n{text}"),
            None => text,
        })
    })?;
    file.character(&words(), &file.knobs())
}

fn examples() -> Vec<String> {
    blocks(&page("characters.md"), "toml")
}

fn sight() -> Sight {
    Fight::new(Who::ALL, [18; 2], 0).sight(0)
}

#[test]
fn every_example_for_the_designer_loads_in_the_fighter() {
    let examples = examples();
    assert!(examples.len() > 5);
    for count in 1..=examples.len() {
        let character = character_of(&examples[..count]).unwrap_or_else(|error| panic!("{error}"));
        assert!(character.unused_weights().is_empty(), "example {count}");
    }
}

#[test]
fn the_hit_confirm_plays_as_its_table_says() {
    let mut examples = examples();
    examples.push("root = 'Low into fireball'".into());
    examples.drain(2..examples.len() - 1);
    let (character, mut playhead) = (character_of(&examples).unwrap(), Playhead::new(1));

    let mut row = String::from("input  ");
    for frame in 1..=7 {
        let mut sight = sight();
        sight.is_hit = (frame >= 5).then_some(true);
        let controls = character.tick(&mut playhead, &mut sight);
        row += &format!("{:4}", NOTATION.spell(controls).to_string());
    }
    assert_quotes("characters.md", row);
}

#[test]
fn the_mistake_is_reported_as_quoted() {
    let text = examples()[0].replace("!= 'Attacking'", "!= 'Atacking'");
    let file = TreeFile::read_with("my.toml", |_| Some(&text)).unwrap();
    let error = file.character(&words(), &file.knobs()).unwrap_err();
    assert_quotes("characters.md", error);
}

#[test]
fn the_saved_forms_are_as_quoted() {
    let (character, mut playhead) = (character_of(&examples()[..1]).unwrap(), Playhead::new(1));
    let mut sight = sight();
    sight.can_shoot = false;
    character.tick(&mut playhead, &mut sight);
    let saved = serde_json::to_string(&playhead).unwrap();
    assert_quotes("characters-reference.md", saved);

    let node = "root = 'Neutral'
        moves.Throw = 'P+K'
        nodes.Neutral = { by = ['cornered'], learn = ['Throw', { do = 'Fireball', if = 'can.fireball' }] }";
    let mut ghost = Ghost::new(&character_of(&[examples().remove(0), node.into()]).unwrap());
    for _ in 0..2 {
        ghost.observe("Neutral", &sight, "Throw").unwrap();
    }
    let saved = serde_json::to_string(ghost.counts()).unwrap();
    assert_quotes("characters-reference.md", saved);
}
