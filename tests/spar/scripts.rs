//! How scripts are read, printed and played.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
};

use decision_tree::{State, spar::Repertoire};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::games::panic_of;

/// The state is the gap.
pub fn moves() -> Repertoire<u32, char> {
    Repertoire::<u32, char>::new()
        .input("wait", '.')
        .input("advance", '>')
        .input("cut low", 'c')
        .input("go for 2", 'g')
        .input("Stoß", 's')
        .cue("in reach", |gap| *gap <= 2)
        .cue("touching", |gap| *gap == 0)
        .cue("safe for 10", |gap| *gap >= 9)
}

pub fn played(script: &str, gaps: &str) -> String {
    let mut player = moves().parse(script).unwrap().player();
    gaps.chars()
        .map(|gap| player.input(&gap.to_digit(10).unwrap()))
        .collect()
}

#[test]
fn steps_are_held_and_the_loop_starts_again() {
    assert_eq!(played("wait for 2, cut low for 1", "5555555"), "..c..c.");
    assert_eq!(played("cut low for 2", "555"), "ccc");
    assert_eq!(
        played("advance until in reach, cut low for 2", "4324443"),
        ">>cc>>>"
    );
}

#[test]
fn a_cue_that_already_holds_takes_no_frame() {
    assert_eq!(
        played("advance until in reach, cut low for 1", "2223"),
        "ccc>"
    );
}

#[test]
fn when_every_step_is_over_the_current_one_plays() {
    let script = "advance until in reach, cut low until touching";
    assert_eq!(played(script, "003200"), ">>>ccc");
}

#[test]
fn a_clone_of_a_player_plays_on_identically() {
    let mut player = moves().parse("wait for 3, cut low for 2").unwrap().player();
    for _ in 0..6 {
        let [mut first, mut second] = [player.clone(), player.clone()];
        assert_eq!(
            [5; 9].map(|gap| first.input(&gap)),
            [5; 9].map(|gap| second.input(&gap))
        );
        assert_eq!(player.clone().input(&5), player.input(&5));
    }
}

#[test]
fn players_are_equal_and_hash_alike_at_the_same_place() {
    let script = moves().parse("wait for 3, cut low for 2").unwrap();
    let mut player = script.player();
    let players = [5; 10].map(|gap| {
        player.input(&gap);
        player.clone()
    });
    assert_eq!(players[..5], players[5..]);
    assert_ne!(players[0], players[1]);
    assert_ne!(
        script.player(),
        moves().parse("wait for 3").unwrap().player()
    );
    let hasher = RandomState::new();
    let hashes = players.map(|player| hasher.hash_one(player));
    assert_eq!(HashSet::from(hashes).len(), 5);
}

#[test]
fn cues_may_read_a_state_that_borrows() {
    struct Scene {
        _unsized: [()],
    }
    impl State for Scene {
        type View<'a> = (&'a u32, &'a u32);
    }
    let moves = Repertoire::<Scene, bool>::new()
        .input("wait", false)
        .input("go", true);
    let moves = moves.cue("ahead", |(me, foe)| me > foe);
    let mut player = moves.parse("wait until ahead, go for 1").unwrap().player();
    assert_eq!([1, 3].map(|me| player.input(&(&me, &2))), [false, true]);
}

#[test]
fn text_as_people_type_it_gives_the_same_script() {
    let clean = "advance until in reach, cut low for 20, Stoß for 1";
    for typed in [
        "ADVANCE UNTIL IN REACH, CUT LOW FOR 20, STOSS FOR 1",
        "advance until inreach,cutlow for20,stoß for 1,",
        "advance until in\u{3000}reach, cut low for ２０, Stoß for １",
        "\u{feff} advance\tuntil in\u{a0}reach,\r\ncut  low for 20 Frames ,\r\nstoß for 1 frame\r\n",
    ] {
        assert_eq!(moves().parse(typed).unwrap().to_string(), clean);
    }
}

#[test]
fn a_mistake_in_a_script_is_named() {
    let mistakes = [
        " , ",
        "advnace for 3",
        "wait for 1, jump for 3",
        "advance until in raech",
        "advance until dawn",
        "advance until",
        "for 3",
        "wait for 1, cut low",
        "cut low 20",
        "wait for 0",
        "wait for -3",
        "wait for 2.5",
        "wait for ever",
        "wait for 4294967296",
        "wait for 3 cut low for 1",
        "wait for 3; advance until in reach",
        "advance until in reach\ncut low for 1",
        "\u{1b}[2J for 1",
    ];
    let messages =
        mistakes.map(|text| format!("{text:?}\n    {}", moves().parse(text).unwrap_err()));
    tests::snapshot!("spar_script_errors", messages.join("\n"));
}

#[test]
fn spaces_and_letter_case_do_not_hide_the_nearest_name() {
    for (text, meant) in [
        ("cutlwo for 1", "cut low"),
        ("C U T  L O E for 1", "cut low"),
        ("wait until INRAECH", "in reach"),
    ] {
        let message = moves().parse(text).unwrap_err().to_string();
        let hint = format!("did you mean {meant:?}?");
        assert!(message.ends_with(&hint), "{message}");
    }
}

#[test]
fn a_name_that_would_not_parse_back_is_refused() {
    let inputs = ["", " ", "left, right", "wait until dark", "a\nb", "CutLow"];
    let inputs = inputs.map(|name| moves().try_input(name, '?').unwrap_err().to_string());
    let cues = ["free, or stunned", "In Reach"];
    let cues = cues.map(|name| moves().try_cue(name, |_| true).unwrap_err().to_string());
    assert_eq!(panic_of(|| moves().input("", '?')), inputs[0]);
    assert_eq!(panic_of(|| moves().cue("In Reach", |_| true)), cues[1]);
    tests::snapshot!("spar_name_errors", [&inputs[..], &cues].concat().join("\n"));
}

fn awkward_name() -> impl Strategy<Value = String> {
    let pieces = [
        "for", "FOR", "until", "for2", "3", "frames", " ", " ", "  ", "a", "ß", "İ", ",", "\"",
        "\u{feff}",
    ];
    vec(proptest::sample::select(pieces.to_vec()), 1..5).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_name_that_is_accepted_parses_back(input in awkward_name(), cue in awkward_name()) {
        let moves = moves().try_input(&input, '?').and_then(|moves| moves.try_cue(&cue, |_| false));
        if let Ok(moves) = moves {
            let text = format!("{input} for 7, {input} until {cue}");
            prop_assert_eq!(moves.parse(&text).unwrap().to_string(), text);
        }
    }
}
