//! The CPU's numbers and its tree, from files.

use std::sync::LazyLock;

use decision_tree::{
    DecisionTree, KnobError, Knobs, Leaf,
    file::{FileError, TreeFile, Vocabulary},
};

use super::{
    Height::{High, Low},
    Input::{Advance, Retreat, Wait},
    Role,
    cpu::{Level, Plan, Sight, Skill, TACTICS},
};

/// The text of the file whose presets are the levels.
pub const LEVELS: &str = include_str!("levels.toml");

impl Level {
    /// The numbers behind the name.
    pub fn skill(self) -> Skill {
        static SKILLS: LazyLock<[Skill; 3]> = LazyLock::new(|| {
            [Level::Easy, Level::Normal, Level::Hard].map(|level| skill_of(&level.knobs()))
        });
        SKILLS[self as usize]
    }

    /// The same numbers with their ranges, to change or to tune.
    pub fn knobs(self) -> Knobs {
        static FILE: LazyLock<TreeFile> =
            LazyLock::new(|| LEVELS.parse().expect("levels.toml has no mistakes"));
        let preset = FILE.preset(Role::Cpu(self).name());
        preset.expect("levels.toml has a preset for each level")
    }

    /// What `file` gives this level: the preset of its name, or else the file's own knobs.
    pub fn knobs_in(self, file: &TreeFile) -> Knobs {
        let mut presets = file.presets();
        let name = presets.find(|name| name.eq_ignore_ascii_case(Role::Cpu(self).name()));
        let preset = name.and_then(|name| file.preset(name).ok());
        preset.unwrap_or_else(|| file.knobs())
    }
}

/// `knobs` are those of `levels.toml`, whose ranges fit these types.
fn skill_of(knobs: &Knobs) -> Skill {
    Skill {
        delay: knobs["delay"] as u8,
        parry: knobs["parry"] as u32,
        follow_up: knobs["follow_up"] as u32,
    }
}

/// A tree and numbers for a CPU to play by, in place of [`TACTICS`] and its level's.
///
/// They are rules and not state, so they stay outside the game, which is lent them on each frame:
/// see [`Game::advance_with`](super::Game::advance_with). One serves any number of threads.
#[derive(Clone, Debug)]
pub struct Tactics {
    pub(super) tree: DecisionTree<Sight, Plan>,
    pub(super) skill: Skill,
    /// Whether the tree is the usual one, whose follow-ups grow with its read.
    pub(super) adapts: bool,
}

impl Tactics {
    /// The usual tree, with the numbers of `level` where `knobs` has none.
    ///
    /// # Errors
    ///
    /// For a knob that `levels.toml` lacks, or a value outside the range that it gives.
    pub fn of_knobs(level: Level, knobs: &Knobs) -> Result<Self, KnobError> {
        let mut all = level.knobs();
        for knob in knobs.iter() {
            all.set(knob.name(), knob.value())?;
        }
        Ok(Self {
            tree: TACTICS.clone(),
            skill: skill_of(&all),
            adapts: true,
        })
    }

    /// The tree of `file`, or the usual one if it has none, with `knobs`.
    ///
    /// # Errors
    ///
    /// If the file's tree does not build, or the file has a tree and lacks a knob that the game
    /// reads. Without a tree, as [`of_knobs`](Self::of_knobs).
    pub fn of_file(level: Level, file: &TreeFile, knobs: &Knobs) -> Result<Self, FileError> {
        if !file.has_tree() {
            return Ok(Self::of_knobs(level, knobs)?);
        }
        let tree = file.build(&WORDS, knobs)?;
        // Only the usual tree reads `parry`.
        let mut skill = level.knobs();
        for name in ["delay", "follow_up"] {
            let value = knobs.get(name).ok_or_else(|| missing(name, knobs))?;
            skill.set(name, value)?;
        }
        let skill = skill_of(&skill);
        Ok(Self {
            tree,
            skill,
            adapts: false,
        })
    }

    /// The tree that picks the plans.
    pub fn tree(&self) -> &DecisionTree<Sight, Plan> {
        &self.tree
    }

    /// The odds of each leaf for `sight`, under these tactics.
    pub fn odds(&self, sight: &Sight) -> Vec<(Leaf<'_, Sight, Plan>, f64)> {
        let odds = self.tree.odds(&sight.with_skill(self.skill));
        odds.expect("`tree!` and files check every answer")
    }
}

/// The file's own names are listed, so that a misspelt one stands beside the right one.
fn missing(name: &str, knobs: &Knobs) -> FileError {
    let names: Vec<_> = knobs.iter().map(|knob| knob.name()).collect();
    FileError::other(format_args!(
        "the duel needs a knob named {name:?} under [knobs], where the file has {names:?}"
    ))
}

/// What a file may say. `counter-puncher.toml` explains each word.
static WORDS: LazyLock<Vocabulary<Sight, Plan>> = LazyLock::new(|| {
    Vocabulary::<Sight, Plan>::new()
        .fact("threatened", |s| s.threatened())
        .fact("in_reach", |s| s.in_reach())
        .fact("foe.open", |s| s.foe_is_open())
        .fact("foe.guarding", |s| s.foe.is_guarding())
        .fact("gap", |s| s.me.gap(&s.foe))
        .fact("me.health", |s| s.me.health)
        .fact("foe.health", |s| s.foe.health)
        .fact("me.ground", |s| s.me.ground)
        .fact("foe.ground", |s| s.foe.ground)
        .fact("foe.actions", |s| s.foe.actions)
        .fact("read", |s| s.beliefs.read)
        .fact("risk.high", |s| s.beliefs.high_risk)
        .fact("risk.low", |s| s.beliefs.low_risk)
        .fact("frame", |s| s.frame)
        .fact("seed", |s| s.seed)
        .action("Parry", |s| Plan::Parry(s.foe.height))
        .action("Step away", |_| Plan::Endure(Retreat))
        .action("Freeze", |_| Plan::Endure(Wait))
        .action("Punish", |_| Plan::Punish)
        .action("High cut", |_| Plan::Attack(High))
        .action("Low cut", |_| Plan::Attack(Low))
        .action("Close in", |_| Plan::CloseIn)
        .action("Bait", |_| Plan::Bait)
        .action("Press", |_| Plan::Move(Advance))
        .action("Back off", |_| Plan::Move(Retreat))
        .action("Watch", |_| Plan::Move(Wait))
});
