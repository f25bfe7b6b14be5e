//! The `shoto` example.

use decision_tree::record::Recorder;
use examples::{
    fighter::{Action, Attack},
    shoto::exchange,
};

#[test]
fn its_timeline() {
    let mut recorder = Recorder::new();
    exchange(&mut recorder);
    tests::snapshot!("shoto_timeline", recorder);
}

#[test]
fn the_game_reads_each_motion_and_the_reversal_leaves_no_frame_free() {
    let frames = exchange(&mut Recorder::new());
    let flint = frames.iter().map(|fight| fight.fighters[1].action);
    let mut actions: Vec<_> = flint.collect();
    actions.dedup();
    let reversal = [Action::Down, Action::Attack(Attack::Somersault)];
    assert!(actions.ends_with(&reversal), "{actions:?}");
    actions.retain(|&action| action != Action::Free);
    let attacks = [Attack::Jab, Attack::Jab, Attack::Boom, Attack::Tackle];
    assert_eq!(actions[..4], attacks.map(Action::Attack));
}
