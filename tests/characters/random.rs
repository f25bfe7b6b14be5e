//! Random characters against the slow interpreter of `model.rs`.

use std::collections::HashSet;

use decision_tree::{
    file::Playhead,
    record::{self, Recorder},
    roll,
};

use crate::{
    fixtures::{NOTATION, Sight, load},
    model::{Definition, Expression, Kind, Model, Row, Step, Target, Verb},
};

const CONDITIONS: [Expression<bool>; 9] = [
    ("hit", |s| s.hit),
    ("stunned", |s| s.stunned),
    ("not stunned", |s| !s.stunned),
    ("cornered and gap < 40", |s| s.cornered && s.gap < 40),
    ("gap >= 180", |s| s.gap >= 180),
    ("foe == 'Down' and hit", |s| s.foe == 2 && s.hit),
    ("foe in ['Idle', 'Down']", |s| matches!(s.foe, 0 | 2)),
    ("true", |_| true),
    ("false", |_| false),
];
const NUMBERS: [Expression<i32>; 6] = [
    ("1", |_| 1),
    ("3", |_| 3),
    ("11", |_| 11),
    ("gap / 25", |s| s.gap / 25),
    ("gap % 7 - 2", |s| s.gap % 7 - 2),
    ("gap * 1000", |s| s.gap * 1000),
];
const MOTIONS: [&str; 8] = ["2K", "P", "P+K", "236P", "66", "2K{3}", "4, K", "236]P["];
const HOLDS: [&str; 4] = ["1", "5", "2K", "6P+K"];
const KINDS: [Kind; 5] = [
    Kind::First,
    Kind::Best,
    Kind::Chance { is_keyed: true },
    Kind::Chance { is_keyed: false },
    Kind::Learn,
];
const DEFINITIONS: usize = 7;

struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    fn below(&mut self, sides: usize) -> usize {
        self.rolls += 1;
        roll([self.seed, self.rolls], sides as u32) as usize
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn sometimes<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (self.below(4) == 0).then(|| self.one_of(items))
    }

    fn target(&mut self, after: usize) -> Target {
        let later = after + 1 + self.below(3);
        if later < DEFINITIONS && self.below(5) > 0 {
            return Target::Defined(later);
        }
        self.one_of(&[Target::Taunt, Target::Throw, Target::Poke])
    }

    fn step(&mut self, within: usize, depth: usize) -> Step {
        let verb = match self.below(if depth < 3 { 6 } else { 5 }) {
            _ if depth == 0 && self.below(2) == 0 => self.steps(within, depth),
            0 | 1 => Verb::Press(self.one_of(&MOTIONS)),
            2 => Verb::Hold(self.one_of(&HOLDS)),
            3 => Verb::Do(self.target(within)),
            4 => Verb::Repeat(self.target(within)),
            _ => self.steps(within, depth),
        };
        let (guard, until) = (self.sometimes(&CONDITIONS), self.sometimes(&CONDITIONS));
        let mut limit = self.sometimes(&NUMBERS);
        if matches!(verb, Verb::Hold(_) | Verb::Repeat(_)) && until.is_none() {
            limit = Some(self.one_of(&NUMBERS[..5]));
        }
        Step {
            verb,
            guard,
            until,
            limit,
        }
    }

    fn steps(&mut self, within: usize, depth: usize) -> Verb {
        Verb::Steps(
            (0..self.below(5))
                .map(|_| self.step(within, depth + 1))
                .collect(),
        )
    }

    fn tour(&mut self) -> Step {
        let stops = (1..4).map(|index| Step {
            verb: Verb::Do(Target::Defined(index)),
            ..self.step(0, 3)
        });
        let stops = Vec::from_iter(stops);
        Step {
            verb: Verb::Steps(stops.into_iter().chain([self.step(0, 1)]).collect()),
            guard: None,
            ..self.step(0, 3)
        }
    }

    fn node(&mut self, index: usize) -> Definition {
        let kind = self.one_of(&KINDS);
        let mut targets = Vec::from_iter((0..=self.below(4)).map(|_| self.target(index)));
        if kind == Kind::Learn {
            let mut seen = Vec::new();
            targets.retain(|&target| {
                seen.push(target);
                !seen[..seen.len() - 1].contains(&target)
            });
        }
        let last = targets.len() - 1;
        let rows = targets.into_iter().enumerate().map(|(nth, target)| {
            let guard = match kind {
                _ if nth == last => None,
                Kind::Learn if nth == 0 => None,
                Kind::First => Some(self.one_of(&CONDITIONS)),
                _ => self.sometimes(&CONDITIONS),
            };
            Row {
                target,
                guard,
                score: self.one_of(&NUMBERS),
            }
        });
        Definition::Node(kind, rows.collect())
    }
}

fn model(seed: u64) -> Model {
    let mut dice = Dice { seed, rolls: 0 };
    let definitions = (0..DEFINITIONS).map(|index| match dice.below(5) {
        // Or most roots would reach little of the rest.
        1.. if index == 0 => Definition::Move(dice.tour()),
        0 | 1 => dice.node(index),
        _ => Definition::Move(dice.step(index, 0)),
    });
    Model(definitions.collect())
}

#[test]
fn random_characters_play_as_the_manual_says_through_a_save_on_every_frame() {
    let count = if cfg!(feature = "slow") { 3000 } else { 400 };
    let mut lively = 0;
    for seed in 0..count {
        let model = model(seed);
        let text = model.to_toml();
        let cpu = load(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let mut expected = model.player();
        let [mut kept, mut saved] = [Playhead::new(seed); 2];
        let mut inputs = HashSet::new();
        for frame in 0..120 {
            let [mut ours, mut theirs, mut spare] = [Sight::numbered(seed << 8 | frame); 3];
            let input = cpu.tick(&mut saved, &mut ours);
            assert_eq!(
                (input, ours),
                (expected(&mut theirs), theirs),
                "frame {frame} of\n{text}"
            );
            inputs.insert(input);

            saved = postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap();
            cpu.tick(&mut kept, &mut spare);
            assert_eq!(saved, kept, "frame {frame} of\n{text}");
        }
        lively += u64::from(inputs.len() > 4);
    }
    assert!(lively > count / 3, "only {lively} did much");
}

#[test]
fn a_recorder_changes_nothing_and_can_explain_every_frame() {
    for seed in 0..60 {
        let text = model(seed).to_toml();
        let cpu = load(&text).unwrap();
        let [mut plain, mut recorded] = [Playhead::new(seed); 2];
        let mut recorder = Recorder::new();
        for frame in 0..60 {
            let [mut ours, mut theirs] = [Sight::numbered(seed << 8 | u64::from(frame)); 2];
            let play = || record::agent("cpu", || cpu.tick(&mut recorded, &mut ours));
            let input = recorder.frame(frame, play);
            assert_eq!(input, cpu.tick(&mut plain, &mut theirs), "{text}");
            assert_eq!((recorded, ours), (plain, theirs), "{text}");
            let why = recorder.why("cpu", frame);
            let spelt = ["nothing", "Taunt", "Throw", "Near", "Far"]
                .map(String::from)
                .into_iter()
                .chain([NOTATION
                    .spell(input.mirrored_if(ours.faces_left))
                    .to_string()]);
            assert!(
                spelt
                    .into_iter()
                    .any(|spelt| why.lines().any(|line| line == format!("input: {spelt}"))),
                "{text}\n{why}"
            );
        }
    }
}
