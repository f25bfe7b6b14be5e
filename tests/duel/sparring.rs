//! Sparring on the duel. The opponent plays by `classic.toml`, which never adapts.

use decision_tree::{file::TreeFile, spar::Sparring};
use examples::duel::{Pairing, REPERTOIRE, Role, Series, Tactics, cpu::Level};

fn classic(level: Level) -> Pairing {
    let file: TreeFile = include_str!("../../examples/duel/classic.toml")
        .parse()
        .unwrap();
    let tactics = Tactics::of_file(level, &file, &level.knobs_in(&file)).unwrap();
    Pairing::from([Role::Human, Role::Cpu(level)]).with_tactics(1, tactics)
}

#[test]
fn a_series_on_every_core_has_the_matches_of_one_played_in_turn() {
    let roles = [Role::NORMAL, Role::Reaction];
    let mut in_turn = Series::new(roles, 5);
    (0..40).for_each(|_| in_turn.play_match());
    assert_eq!(Series::play(&roles.into(), 40, 5), in_turn);

    let pairing = Pairing::from(roles);
    assert_eq!(
        Sparring::new(40, 5).series(|seed| pairing.lead(0, seed)),
        in_turn.tally()
    );
}

#[test]
#[ignore = "slow in a debug build; .ci/run runs it"]
fn the_search_soon_beats_the_classic_cpu() {
    let normal = classic(Level::Normal);
    let found = Sparring::new(2000, 1)
        .quiet()
        .search(&REPERTOIRE, |script, seed| {
            normal.clone().with_script(0, script).lead(0, seed)
        });
    assert!(found.tally().interval().0 > 0.6, "{found}");
}

/// If this fails, `classic.toml` plays differently, and the output in `decision-tree/docs/sparring.md` and the
/// figures of the sparring benchmark need to be made again.
#[test]
#[ignore = "slow in a debug build; .ci/run runs it"]
fn the_classic_cpu_loses_to_the_loop_as_the_docs_say() {
    let script = REPERTOIRE.parse("advance until in reach, cut high for 46, retreat for 73");
    let pairing = classic(Level::Normal).with_script(0, &script.unwrap());
    let series = Series::play(&pairing, 1000, 1);
    assert_eq!((series.wins, series.coverage.total()), ([950, 50], 92_624));
}

/// The mend and the tuned knobs are those of `decision-tree/docs/sparring.md`.
#[test]
fn the_mended_cpu_beats_the_loop() {
    let mended = include_str!("../../examples/duel/classic.toml")
        .replace("weight = 4 }", "weight = 4, if = 'gap > 180' }")
        + "[presets.normal]\nfollow_up = 61\nparry = 57";
    let file: TreeFile = mended.parse().unwrap();
    let tactics = Tactics::of_file(Level::Normal, &file, &file.preset("normal").unwrap()).unwrap();

    let script = REPERTOIRE
        .parse("advance until in reach, cut high for 46, retreat for 73")
        .unwrap();
    let pairing = Pairing::from([Role::Human, Role::NORMAL])
        .with_script(0, &script)
        .with_tactics(1, tactics);

    let tally = Sparring::new(200, 1).series(|seed| pairing.lead(0, seed));
    assert!(tally.rate() < 0.4, "{script} wins {tally}");
}
