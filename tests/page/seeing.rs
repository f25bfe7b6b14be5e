//! The recordings that `suites/why.js` reads.

use std::error::Error;

use decision_tree::spar::Game;
use decision_tree::{
    Controls, Notation, behavior,
    file::{Ghost, Playhead, TreeFile, Vocabulary},
    record::{self, Recorder},
    tree,
};
use examples::fighter::{self, Player, Roster, Round, Who};

behavior!(
    fn tap(cx: &u32) -> Yields<&'static str> {
        press("2").limit(*cx + 2).await;
        press("3").limit(1).await;
        press("6P").await;
    }

    fn press(_: &u32, input: &'static str) -> Yields<&'static str> {
        loop {
            yield input;
        }
    }
);

/// A foe walks in by 10 a frame, and the CPU sees it three frames late.
pub fn late() -> Recorder {
    let tree = tree! { <u32, ()>
        node("Range", |&gap| if gap < 50 { "Throw" } else { "Wait" }) {
            leaf("Throw", |_| ()),
            leaf("Wait", |_| ()),
        }
    };
    let (mut cpu, mut recorder) = (tap(), Recorder::new());
    for frame in 0..8 {
        let [gap, mut seen] = [frame, u32::saturating_sub(frame, 3)].map(|frame| 80 - 10 * frame);
        recorder.frame(frame, || {
            record::value("gap", &gap);
            record::agent("foe", || record::rectangle("body", [gap, 0, 20, 60]));
            record::agent("cpu", || {
                record::late(3, || record::rectangle("body", [seen, 0, 20, 60]));
                record::saw("gap", &seen);
                record::saw("armed", &true);
                tree.run(&mut seen);
                cpu.tick(&frame).map(record::input)
            })
        });
    }
    recorder
}

/// `character.toml`, after it has seen a player throw three fireballs for each guard. The foe
/// attacks from frame 3.
pub fn character() -> Result<Recorder, Box<dyn Error>> {
    const NOTATION: Notation = Notation::new(&[("P", 1)]);
    let words = Vocabulary::<bool, Controls>::new()
        .fact("gap", |_| 120)
        .choice("foe", ["Idle", "Attacking"], |&attacks| attacks.into())
        .motions(NOTATION, |_, controls| controls);
    let file: TreeFile = include_str!("character.toml").parse()?;
    let mut ghost = Ghost::new(&file.character(&words, &file.knobs())?);
    for row in ["Fireball", "Fireball", "Fireball", "Guard"].repeat(100) {
        ghost.observe("Neutral", &false, row)?;
    }
    let (cpu, mut playhead, mut recorder) = (ghost.character(), Playhead::new(1), Recorder::new());
    for frame in 0..8 {
        recorder.frame(frame, || cpu.tick(&mut playhead, &mut (frame >= 3)));
    }
    Ok(recorder)
}

/// A round between the fighter's two characters, untrained.
pub fn fighter() -> Result<Recorder, Box<dyn Error>> {
    let [left, right] = Who::ALL.map(|who| fighter::load(Roster::default().untrained(who)));
    let (cpus, mut round, mut recorder) =
        ([left?, right?], Round::new(Who::ALL, 1), Recorder::new());
    while !round.fight.is_over() {
        recorder.frame(round.fight.frame as u32, || {
            round.advance(cpus.each_ref().map(Player::Cpu))
        });
    }
    Ok(recorder)
}
