//! Reports what must be the same on every platform. `.ci/platforms` compares the native report with
//! the one from wasm32, where `usize` has 32 bits.

mod characters;

use std::{error::Error, fmt::Write, hint::black_box};

use decision_tree::{behavior, best, chance, roll, tree};
use examples::duel::{Game, Input, Role, Series};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let mut report = String::new();
    picks_and_ids(&mut report)?;
    loops(&mut report)?;
    for (seed, roles) in (u64::MAX - 9..).zip(Series::LADDER) {
        duel(&mut report, roles, seed)?;
    }
    characters::report(&mut report)?;
    if cfg!(target_family = "wasm") {
        // Bare wasm32 has no output, and an export needs `unsafe`, so run.mjs finds this in memory.
        let header = format!("{}{:08}", "report of length ".to_uppercase(), report.len());
        black_box([header, report].concat().leak());
    } else {
        print!("{report}");
    }
    Ok(())
}

fn picks_and_ids(report: &mut String) -> Outcome {
    let tree = tree! { <u64>
        node("Neutral", |key| best([("Mix-up", key % 7), ("Wait", 1)])) {
            node("Mix-up", |key| chance([*key, 1], [("Low", 3), ("Überkopf, from far away", 2), ("Rare", 1)])) {
                leaf("Low", |_| ()),
                leaf("Überkopf, from far away", |_| ()),
                node("Rare", |key| chance([*key], [("Throw", u32::MAX), ("Feint", u32::MAX)])) {
                    leaf("Throw", |_| ()),
                    leaf("Feint", |_| ()),
                },
            },
            leaf("Wait", |_| ()),
        }
    };
    for key in (0..64).flat_map(|bit| [1 << bit, u64::MAX >> bit]) {
        let (leaf, number) = (tree.evaluate(&key), roll([key, !key], u32::MAX));
        writeln!(report, "key {key} rolls {number} and picks {}", leaf.name())?;
        save(report, &leaf.id())?;
    }
    Ok(())
}

behavior!(
    #[derive(PartialEq, Serialize, Deserialize)]
    fn counting(_: &(), turns: usize) -> Yields<i64> {
        for index in (0..turns).rev() {
            for offset in -(index as isize)..1 {
                for step in [10, 20] {
                    yield offset as i64 + step;
                }
            }
        }
    }
);

fn loops(report: &mut String) -> Outcome {
    let mut agent = counting(3);
    while let Some(action) = agent.tick(&()) {
        writeln!(report, "counting yields {action}")?;
        save(report, &agent)?;
    }
    Ok(())
}

fn duel(report: &mut String, roles: [Role; 2], seed: u64) -> Outcome {
    let mut game = Game::new(roles, seed);
    while !game.bout.is_over() {
        game.advance([Input::Wait; 2]);
        if game.bout.frame.is_multiple_of(97) || game.bout.is_over() {
            save(report, &game)?;
        }
    }
    Ok(())
}

/// Adds both saves of `value`, and checks that they load. Where the reports are equal, then, each
/// platform loads the other's saves.
fn save<T: Serialize + DeserializeOwned + PartialEq>(report: &mut String, value: &T) -> Outcome {
    let (json, bytes) = (serde_json::to_string(value)?, postcard::to_allocvec(value)?);
    assert!(serde_json::from_str::<T>(&json)? == *value, "{json}");
    assert!(postcard::from_bytes::<T>(&bytes)? == *value, "{json}");
    Ok(writeln!(report, "{json}\n{bytes:?}")?)
}
