//! The `shoto` example.

use decision_tree::{Controls, record::Recorder};
use examples::shoto::{COOLDOWN, HP, LP, Pad, WAKE_UP, exchange};

#[test]
fn its_timeline() {
    let mut recorder = Recorder::new();
    exchange(&mut recorder);
    tests::snapshot!("shoto_timeline", recorder);
}

#[test]
fn each_move_lands_on_its_frame() {
    let pads = exchange(&mut Recorder::new());
    let presses = |button| -> Vec<usize> {
        let is_down = |frame: usize| pads[frame].0.buttons() & button != 0;
        (1..pads.len())
            .filter(|&frame| is_down(frame) && !is_down(frame - 1))
            .collect()
    };
    let [fireball, next_fireball, boom, uppercut] = presses(HP)[..] else {
        panic!("{pads:?}")
    };
    assert_eq!(next_fireball - fireball, COOLDOWN as usize);

    let charge = boom - 40..boom;
    assert!(pads[charge.clone()].iter().all(|pad| pad.0.stick() == 4));
    assert_eq!(
        presses(LP)
            .iter()
            .filter(|frame| charge.contains(frame))
            .count(),
        3
    );

    assert_eq!(uppercut, WAKE_UP as usize);
    assert_eq!(
        pads[uppercut],
        Pad(Controls::new(1, HP)),
        "it faces left by then"
    );
}
