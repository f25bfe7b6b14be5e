//! One small game, and a file for it.

use decision_tree::{file::Vocabulary, roll};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};

pub const TACTICS: &str = include_str!("../golden/tactics.toml");

#[derive(Clone, Copy, Debug, Default)]
pub struct Sight {
    pub seed: u64,
    pub attack: u32,
    pub gap: i16,
    pub threatened: bool,
    pub cornered: bool,
    pub foe_open: bool,
}

/// Sights of every kind, with seeds that use all 64 bits.
pub fn sights() -> impl Iterator<Item = Sight> {
    (0..300).map(|number: u64| {
        let die = |field, sides| roll([number, field], sides);
        Sight {
            seed: number.wrapping_mul(0x9e37_79b9_7f4a_7c15),
            attack: die(0, 5),
            gap: die(1, 200) as i16,
            threatened: die(2, 3) == 0,
            cornered: die(3, 3) == 0,
            foe_open: die(4, 3) == 0,
        }
    })
}

/// Each action gives its own name.
pub fn words() -> Vocabulary<Sight, &'static str> {
    let facts = Vocabulary::<Sight, _>::new()
        .fact("seed", |s| s.seed)
        .fact("attack", |s| s.attack)
        .fact("gap", |s| s.gap)
        .fact("threatened", |s| s.threatened)
        .fact("cornered", |s| s.cornered)
        .fact("foe.open", |s| s.foe_open);
    [
        "Punish",
        "Parry",
        "Step away",
        "Freeze",
        "Close in",
        "Watch",
    ]
    .into_iter()
    .fold(facts, |words, name| words.action(name, move |_| name))
}

/// A file of one node, named `Root`.
pub fn node(body: &str) -> String {
    format!("root = \"Root\"\n[nodes.Root]\n{body}\n")
}

/// A file that parries if `condition` holds, and otherwise watches.
pub fn parry_if(condition: &str) -> String {
    node(&format!(
        r#"first = [{{ do = "Parry", if = "{condition}" }}, {{ do = "Watch" }}]"#
    ))
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
