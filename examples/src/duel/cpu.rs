//! The CPU: a tree picks a plan, and behaviours play it, one [`Input`] a frame.
//!
//! It has the same inputs as a human and the same handicap: it sees its opponent late.
//!
//! The tree and the behaviours come first, and are all of its tactics. Below them are the levels,
//! what it knows ([`Sight`]), and the [`Cpu`] that the game holds.

use std::sync::LazyLock;

use decision_tree::{Backtrace, DecisionTree, History, NodeId, behavior, chance, roll, tree};
use serde::{Deserialize, Serialize};

use super::{
    Fighter,
    Height::{self, High, Low},
    Input::{self, Advance, Retreat, Wait},
    REACH, Tactics,
};

/// What to do next. It is asked whenever the fighter is free and has no plan.
///
/// The key of a `chance` names an event. "Defend" is keyed by the number of the opponent's attack,
/// so it rolls once for that attack, however often it is asked.
pub static TACTICS: LazyLock<DecisionTree<Sight, Plan>> = LazyLock::new(|| {
    tree! { <Sight, Plan>
        node("Threatened?", |s| if s.threatened() { "Defend" } else { "Foe open?" }) {
            node("Defend", |s| chance([s.seed, s.foe.actions.into()], [
                ("Parry", s.skill().parry),
                ("Step away", 10),
                ("Freeze", 90 - s.skill().parry),
            ])) {
                leaf("Parry", |s| Plan::Parry(s.foe.height)),
                leaf("Step away", |_| Plan::Endure(Retreat)),
                leaf("Freeze", |_| Plan::Endure(Wait)),
            },
            node("Foe open?", |s| if s.foe_is_open() { "Punish" } else { "In reach?" }) {
                leaf("Punish", |_| Plan::Punish),
                node("In reach?", |s| if s.in_reach() { "Mix-up" } else { "Footwork" }) {
                    node("Mix-up", |s| chance([s.seed, s.frame.into()], [
                        ("High cut", 2),
                        ("Low cut", 2),
                        ("Back off", 2 + s.caution()),
                    ])) {
                        leaf("High cut", |_| Plan::Attack(High)),
                        leaf("Low cut", |_| Plan::Attack(Low)),
                        leaf("Back off", |_| Plan::Move(Retreat)),
                    },
                    node("Footwork", |s| chance([s.seed, s.frame.into()], [
                        ("Close in", 4),
                        ("Bait", 1),
                        ("Watch", 2),
                    ])) {
                        leaf("Close in", |_| Plan::CloseIn),
                        leaf("Bait", |_| Plan::Bait),
                        leaf("Watch", |_| Plan::Move(Wait)),
                    },
                },
            },
        }
    }
});

/// What the tree can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Cut, and follow up if it hits.
    Attack(Height),
    /// Step in, and attack with the quicker cut.
    Punish,
    /// Parry, and strike back if it works.
    Parry(Height),
    /// Hold an input until the opponent's cut is over.
    Endure(Input),
    /// Hold an input for a moment.
    Move(Input),
    /// Walk into reach.
    CloseIn,
    /// Step in and out again, to draw a cut that falls short.
    Bait,
}

behavior!(
    /// Plays one plan after another. Being hit or parried ends a plan, wherever it has got to.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn fight(cx: &mut Mind<'_>) -> Yields<Input> {
        loop {
            while !cx.now.me.is_free() {
                yield Wait;
            }
            play().until(|| cx.now.me.is_stunned()).await;
        }
    }

    /// Every plan yields at least once, or `fight` would spin. `stops_for` sees to that.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn play(cx: &mut Mind<'_>) -> Yields<Input> {
        match cx.decide() {
            Plan::Attack(height) => combo(height).await,
            Plan::Punish => {
                hold(Advance).until(|| cx.now.in_reach()).limit(10).await;
                combo(Low).await;
            }
            Plan::Parry(height) => riposte(height).await,
            Plan::Endure(input) => {
                _ = hold(input)
                    .until(|| cx.stops_for(!cx.now.threatened()))
                    .await
            }
            Plan::Move(input) => footwork(input).await,
            Plan::CloseIn => {
                _ = footwork(Advance)
                    .until(|| cx.stops_for(cx.now.in_reach()))
                    .await
            }
            Plan::Bait => {
                footwork(Advance).limit(8).await;
                footwork(Retreat).await;
            }
        }
    }

    /// A hit-confirm: the lunge leaves the fighter wide open, so it only follows a cut that hit.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn combo(cx: &mut Mind<'_>, height: Height) -> Yields<Input> {
        if cut(height).await && cx.now.seizes_the_moment() {
            yield Input::Cut(height);
        }
    }

    /// Cuts, and says whether it hit.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn cut(cx: &Mind<'_>, height: Height) -> Yields<Input, bool> {
        yield Input::Cut(height);
        while !cx.now.me.can_follow_up() {
            yield Wait;
        }
        cx.now.me.connected
    }

    /// Parries, and cuts back while the opponent staggers.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn riposte(cx: &mut Mind<'_>, height: Height) -> Yields<Input> {
        yield Input::Parry(height);
        while cx.now.me.is_guarding() {
            yield Wait;
        }
        if cx.now.me.connected && cx.now.seizes_the_moment() {
            combo(High).await;
        }
    }

    /// Holds an input for an uneven time, and stops early for anything that needs an answer.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn footwork(cx: &Mind<'_>, input: Input) -> Yields<Input> {
        let frames = 15 + cx.now.roll(Die::Footwork, 25);
        hold(input)
            .limit(frames)
            .until(|| cx.stops_for(cx.now.threatened() || cx.now.foe_is_open()))
            .await;
    }

    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn hold(_cx: &Mind<'_>, input: Input) -> Yields<Input> {
        loop {
            yield input;
        }
    }
);

/// How well the CPU plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Level {
    /// Slow, and lets most chances go.
    Easy,
    /// A fair fight.
    Normal,
    /// Quick, and never drops a combo.
    Hard,
}

/// All that differs between the levels. `levels.toml` has their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skill {
    /// How many frames late it sees the opponent.
    pub delay: u8,
    /// The percentage of cuts seen in time that it parries.
    pub parry: u32,
    /// The percentage of hits and parries that it follows up.
    pub follow_up: u32,
}

/// All that the CPU knows on one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sight {
    /// The number of the frame.
    pub frame: u32,
    /// Its own fighter, as it is.
    pub me: Fighter,
    /// The opponent, as it was [`Skill::delay`] frames ago.
    pub foe: Fighter,
    level: Level,
    pub(super) seed: u64,
    /// In place of the level's. Only a passing copy has it, never the game's state.
    #[serde(skip)]
    lent_skill: Option<Skill>,
}

impl Sight {
    pub(super) fn with_skill(self, skill: Skill) -> Self {
        Self {
            lent_skill: Some(skill),
            ..self
        }
    }

    fn skill(&self) -> Skill {
        self.lent_skill.unwrap_or_else(|| self.level.skill())
    }

    pub(super) fn in_reach(&self) -> bool {
        self.me.gap(&self.foe) <= REACH
    }

    /// Like a player, it allows for the age of what it sees.
    fn foe_is_striking(&self) -> bool {
        let frame = self.foe.frame.saturating_add(self.skill().delay);
        self.foe
            .strike()
            .is_some_and(|strike| frame < strike.startup + strike.active)
    }

    pub(super) fn threatened(&self) -> bool {
        self.foe_is_striking() && self.in_reach()
    }

    /// Whether the opponent is a step away at most, and stuck in something harmless.
    pub(super) fn foe_is_open(&self) -> bool {
        let stuck = self.foe.busy_for() > self.skill().delay + 10;
        let harmless = !self.foe_is_striking() && !self.foe.is_guarding();
        stuck && harmless && self.me.gap(&self.foe) <= REACH + 20
    }

    /// Grows as it falls behind. It cannot parry while it cuts, so this is its answer to a rush.
    fn caution(&self) -> u32 {
        self.foe.health.saturating_sub(self.me.health).into()
    }

    fn seizes_the_moment(&self) -> bool {
        self.roll(Die::FollowUp, 100) < self.skill().follow_up
    }

    fn roll(&self, die: Die, sides: u32) -> u32 {
        roll([self.seed, self.frame.into(), die as u64], sides)
    }
}

/// What a roll is for. It is part of the key, so that two rolls on one frame are independent.
enum Die {
    Footwork,
    FollowUp,
}

/// A choice of the tree, with what it was based on, so that it can be explained later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Decision {
    /// The leaf that was reached.
    pub leaf: NodeId,
    /// What the CPU knew then.
    pub sight: Sight,
}

/// What the CPU keeps of its thoughts between frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Mind")]
struct Memory {
    now: Sight,
    decision: Option<Decision>,
}

/// The context of the behaviours, for one frame.
struct Mind<'a> {
    now: Sight,
    tree: &'a DecisionTree<Sight, Plan>,
    /// The leaf that was chosen on this frame.
    chosen: Option<NodeId>,
}

impl Mind<'_> {
    fn decide(&mut self) -> Plan {
        let leaf = self.tree.evaluate(&self.now);
        self.chosen = Some(leaf.id());
        leaf.action(&mut self.now)
    }

    /// Whether to end a plan for `reason`. Never on its first frame, whatever a file chose it for.
    fn stops_for(&self, reason: bool) -> bool {
        reason && self.chosen.is_none()
    }
}

/// One CPU player. It is plain data: copy it on any frame, and the copy plays on identically.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cpu {
    mind: Memory,
    seen: History<Fighter, 24>,
    fight: Fight,
}

impl Cpu {
    /// A CPU at the start of a round.
    pub fn new(level: Level, seed: u64) -> Self {
        let (me, foe) = Default::default();
        let now = Sight {
            frame: 0,
            me,
            foe,
            level,
            seed,
            lent_skill: None,
        };
        Self {
            mind: Memory {
                now,
                decision: None,
            },
            seen: History::new(foe),
            fight: fight(),
        }
    }

    /// Looks at one frame, and answers with an input.
    pub fn input(&mut self, frame: u32, me: Fighter, foe: Fighter) -> Input {
        self.input_with(frame, me, foe, None)
    }

    /// The same, by `tactics` if there are any, and otherwise by [`TACTICS`] and its level.
    pub fn input_with(
        &mut self,
        frame: u32,
        me: Fighter,
        foe: Fighter,
        tactics: Option<&Tactics>,
    ) -> Input {
        let (tree, skill) = match tactics {
            Some(tactics) => (&tactics.tree, tactics.skill),
            None => (&*TACTICS, self.level().skill()),
        };
        self.seen.push(foe);
        let sight = Sight {
            frame,
            me,
            foe: *self.seen.ago(skill.delay.into()),
            ..self.mind.now
        };
        let mut mind = Mind {
            now: sight.with_skill(skill),
            tree,
            chosen: None,
        };
        let input = self.fight.tick(&mut mind).unwrap_or(Wait);
        self.mind.now = sight;
        if let Some(leaf) = mind.chosen {
            self.mind.decision = Some(Decision { leaf, sight });
        }
        input
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.mind.now.level
    }

    /// Its latest decision in this round.
    pub fn decision(&self) -> Option<Decision> {
        self.mind.decision
    }

    /// Where its behaviours stand.
    pub fn backtrace(&self) -> Backtrace {
        self.fight.backtrace()
    }
}
