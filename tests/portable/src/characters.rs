//! A character's play, saves and fingerprint, a ghost of it, and the weights that training finds.

use std::fmt::Write;

use decision_tree::{
    Controls, Notation,
    file::{Ghost, Playhead, TreeFile, Vocabulary},
    roll,
    spar::{Dojo, Game, Sparring},
};

use crate::{Outcome, save};

/// A made-up fight of 60 frames, in which each button scores at its own range.
#[derive(Clone, Copy)]
struct Scuffle {
    seed: u64,
    frame: u64,
    lead: i32,
}

impl Scuffle {
    /// It lasts for eight frames.
    fn die(self, which: u64, sides: u32) -> u32 {
        roll([self.seed, self.frame / 8, which], sides)
    }

    fn gap(self) -> u32 {
        self.die(0, 200)
    }
}

impl Game for Scuffle {
    type Sight = Self;
    type Input = Controls;

    fn sight(&self, _: usize) -> Self {
        *self
    }

    fn advance(&mut self, inputs: [Controls; 2]) {
        let (button, damage) = if self.gap() < 90 { (2, 3) } else { (1, 7) };
        let [left, right] = inputs.map(|pad| i32::from(pad.buttons() == button));
        self.lead += damage * (left - right);
        self.frame += 1;
    }

    fn lead(&self) -> i32 {
        self.lead
    }

    fn is_over(&self) -> bool {
        self.frame == 60
    }
}

pub fn report(report: &mut String) -> Outcome {
    let words = Vocabulary::<Scuffle, Controls>::new()
        .fact("gap", |s| s.gap())
        .choice("foe", ["Idle", "Attacking", "Down"], |s| {
            [0, 0, 1, 2, usize::MAX][s.die(1, 5) as usize]
        })
        .fact("hit", |s| s.die(2, 2) == 0)
        .fact("cornered", |s| s.die(3, 4) == 0)
        .fact("stunned", |s| s.die(4, 9) == 0)
        .action("Taunt", |_| Controls::new(5, 4))
        .action("Throw", |_| Controls::new(5, 3))
        .motions(Notation::new(&[("P", 1), ("K", 2)]), |_, pad| pad);
    let mut file = TreeFile::read_with("level.toml", |path| match path {
        "level.toml" => Some("include = ['golden/ryu.toml']"),
        "golden/ryu.toml" => Some(include_str!("../../golden/ryu.toml")),
        "golden/shoto.toml" => Some(include_str!("../../golden/shoto.toml")),
        _ => None,
    })?;
    let ryu = file.character(&words, &file.knobs())?;
    let start = |seed| Scuffle {
        seed,
        frame: 0,
        lead: 0,
    };

    let (mut playhead, mut ghost) = (Playhead::new(u64::MAX), Ghost::new(&ryu));
    for frame in 0..400 {
        let mut sight = Scuffle { frame, ..start(1) };
        writeln!(
            report,
            "ryu plays {:?}",
            ryu.tick(&mut playhead, &mut sight)
        )?;
        save(report, &playhead)?;
        ghost.observe(
            "Neutral",
            &sight,
            ["Walk", "Kicks", "Fireball"][roll([frame], 3) as usize],
        )?;
    }
    save(report, ghost.counts())?;

    let (dojo, sparring) = (
        Dojo::new(|seed, _| start(seed)),
        Sparring::new(400, u64::MAX).quiet(),
    );
    let [trained] = sparring.train(&dojo, [&ryu]);
    let counter = sparring.counter(&dojo, &ryu, &trained);
    writeln!(report, "{counter}")?;
    for character in [&ghost.character(), &trained, counter.character()] {
        file.set_weights(character)?;
        writeln!(
            report,
            "{file}\nhas the fingerprint {}",
            file.fingerprint(&file.knobs())
        )?;
        // Borrowed lines are not written, but show here.
        for seed in 0..50 {
            writeln!(report, "{:?}", character.odds("Neutral", &start(seed)))?;
        }
    }
    Ok(())
}
