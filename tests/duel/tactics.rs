//! The CPU's numbers and trees from files.

use decision_tree::{Knobs, file::TreeFile};
use examples::duel::{
    Game, Input, LEVELS, Pairing, Role, Series, Tactics,
    cpu::{Level, Skill},
};

const COUNTER_PUNCHER: &str = include_str!("../../examples/duel/counter-puncher.toml");
const CLASSIC: &str = include_str!("../../examples/duel/classic.toml");

fn load(level: Level, text: &str) -> Result<Tactics, String> {
    let file: TreeFile = text.parse().unwrap();
    Tactics::of_file(level, &file, &level.knobs_in(&file)).map_err(|error| error.to_string())
}

#[test]
fn the_levels_keep_their_numbers() {
    let numbers = [Level::Easy, Level::Normal, Level::Hard].map(|level| {
        let Skill {
            delay,
            parry,
            follow_up,
        } = level.skill();
        (delay, parry, follow_up)
    });
    assert_eq!(numbers, [(24, 25, 25), (19, 50, 60), (14, 75, 100)]);
}

#[test]
fn the_classic_file_plays_a_match_as_the_cpu_that_never_learnt_did() {
    let [hard, normal] = [Level::Hard, Level::Normal].map(|level| load(level, CLASSIC).unwrap());
    let pairing = Pairing::from([Role::HARD, Role::NORMAL])
        .with_tactics(0, hard)
        .with_tactics(1, normal);
    let bout = pairing.play(7, |_| ());
    assert_eq!((bout.frame, bout.wins), (2443, [2, 0]));
}

#[test]
fn an_easy_cpu_with_hard_tactics_plays_as_the_hard_one() {
    let of_knobs = Tactics::of_knobs(Level::Easy, &Level::Hard.knobs()).unwrap();
    for (seed, tactics) in (0..).zip([of_knobs, load(Level::Hard, LEVELS).unwrap()]) {
        let mut hard = Game::new([Role::NORMAL, Role::HARD], seed);
        let mut coached = Game::new([Role::NORMAL, Role::EASY], seed);
        while !hard.bout.is_over() {
            hard.advance([Input::Wait; 2]);
            coached.advance_with([Input::Wait; 2], [None, Some(&tactics)]);
            assert_eq!(coached.bout, hard.bout);
        }
        let saved = postcard::to_allocvec(&coached).unwrap();
        assert_eq!(postcard::from_bytes(&saved), Ok(coached));
    }
}

#[test]
fn any_action_may_be_chosen_at_any_time() {
    for action in [
        "Parry",
        "Step away",
        "Freeze",
        "Punish",
        "High cut",
        "Low cut",
        "Close in",
        "Bait",
        "Press",
        "Back off",
        "Watch",
    ] {
        let text = format!(
            "root = 'Always'\nknobs = {{ delay = 0, follow_up = 0 }}\nnodes.Always.first = [{{ do = '{action}' }}]"
        );
        let tactics = load(Level::Easy, &text).unwrap();
        let pairing = Pairing::from([Role::HARD, Role::EASY]).with_tactics(1, tactics);
        let series = Series::play(&pairing, 1, 1);
        assert!(series.coverage.total() > 0, "{action}");
    }
}

#[test]
fn the_counter_puncher_uses_all_its_leaves_and_its_presets_differ() {
    let wins = [Level::Easy, Level::Hard].map(|level| {
        let tactics = load(level, COUNTER_PUNCHER).unwrap();
        let pairing = Pairing::from([Role::NORMAL, Role::Cpu(level)]).with_tactics(1, tactics);
        let series = Series::play(&pairing, 10, 1);
        assert_eq!(series.coverage.unreached(), []);
        series.wins[1]
    });
    assert!(wins[0] < 5 && wins[1] > 5, "{wins:?}");
}

#[test]
fn a_knob_that_the_game_cannot_use_is_named() {
    let refusal = |text: &str| load(Level::Normal, text).unwrap_err();
    assert!(refusal("knobs.dealy = 3").contains(r#"did you mean "delay"?"#));
    assert!(refusal("knobs.delay = 25").contains("goes from 0 to 24, so it cannot be 25"));
    let misspelt = refusal(&CLASSIC.replace("delay", "dealy"));
    assert!(misspelt.contains(r#"named "delay" under [knobs], where the file has ["dealy", "#));
    let too_sure = Knobs::new().with_fixed("parry", 91);
    assert!(Tactics::of_knobs(Level::Hard, &too_sure).is_err());
}
