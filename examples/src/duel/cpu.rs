//! The CPU: a tree picks a plan, and behaviours play it, one [`Input`] a frame.
//!
//! It has the same inputs as a human and the same handicap: it sees its opponent late.
//!
//! The tree and the behaviours come first, and are all of its tactics. Below them are the levels
//! and the [`Cpu`] that the game holds. [`Sight`] is what it knows, and [`Beliefs`] what it has learnt.

use std::sync::LazyLock;

use decision_tree::{Backtrace, DecisionTree, History, NodeId, behavior, chance, record, tree};
use serde::{Deserialize, Serialize};

use super::{
    Fighter,
    Height::{self, High, Low},
    Input::{self, Advance, Retreat, Wait},
    Tactics,
    beliefs::Study,
    recorded,
    sight::Die,
};
pub use super::{beliefs::Beliefs, sight::Sight};

/// What to do next. It is asked whenever the fighter is free and has no plan.
///
/// The key of a `chance` names an event. "Defend" is keyed by the number of the opponent's attack,
/// so it rolls once for that attack, however often it is asked.
pub static TACTICS: LazyLock<DecisionTree<Sight, Plan>> = LazyLock::new(|| {
    tree! { <Sight, Plan>
        node("Threatened?", |s| if s.threatened() { "Defend" } else { "Foe open?" }) {
            // The better it has read the opponent, the more cuts it is ready for.
            node("Defend", |s| chance([s.seed, s.foe.actions.into()], [
                ("Parry", 5 * s.readiness()),
                ("Step away", 100 - s.readiness()),
                ("Freeze", 4 * (100 - s.readiness())),
            ])) {
                leaf("Parry", |s| Plan::Parry(s.foe.height)),
                leaf("Step away", |_| Plan::Endure(Retreat)),
                leaf("Freeze", |_| Plan::Endure(Wait)),
            },
            node("Foe open?", |s| {
                if s.foe_is_open() && !s.suspects_a_trap() {
                    "Punish"
                } else if s.in_reach() {
                    "Mix-up"
                } else {
                    "Footwork"
                }
            }) {
                leaf("Punish", |_| Plan::Punish),
                // It cannot parry while it cuts, so it cuts where that has been safe.
                node("Mix-up", |s| chance([s.seed, s.frame.into()], [
                    ("High cut", s.appetite(s.beliefs.high_risk)),
                    ("Low cut", s.appetite(s.beliefs.low_risk)),
                    ("Press", 10),
                    ("Back off", 30),
                ])) {
                    leaf("High cut", |_| Plan::Attack(High)),
                    leaf("Low cut", |_| Plan::Attack(Low)),
                    leaf("Press", |_| Plan::Move(Advance)),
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
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    type Each;

    /// Plays one plan after another. Being hit or parried ends a plan, wherever it has got to.
    fn fight(cx: &mut Mind<'_>) -> Yields<Input> {
        loop {
            while !cx.now.me.is_free() {
                yield Wait;
            }
            play().until(|| cx.now.me.is_stunned()).await;
        }
    }

    /// Every plan yields at least once, or `fight` would spin. `stops_for` sees to that.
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
    fn combo(cx: &mut Mind<'_>, height: Height) -> Yields<Input> {
        if cut(height).with(|cx| &cx.now.me).await && cx.seizes_the_moment() {
            yield Input::Cut(height);
        }
    }

    /// Cuts, and says whether it hit.
    fn cut(me: &Fighter, height: Height) -> Yields<Input, bool> {
        yield Input::Cut(height);
        while !me.can_follow_up() {
            yield Wait;
        }
        me.connected
    }

    /// Parries, and cuts back while the opponent staggers.
    fn riposte(cx: &mut Mind<'_>, height: Height) -> Yields<Input> {
        yield Input::Parry(height);
        while cx.now.me.is_guarding() {
            yield Wait;
        }
        if cx.now.me.connected && cx.seizes_the_moment() {
            combo(High).await;
        }
    }

    /// Holds an input for an uneven time, and stops early for anything that needs an answer.
    fn footwork(cx: &Mind<'_>, input: Input) -> Yields<Input> {
        let frames = 15 + cx.now.roll(Die::Footwork, 25);
        hold(input)
            .limit(frames)
            .until(|| cx.stops_for(cx.now.threatened() || cx.now.foe_is_open()))
            .await;
    }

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
    /// The percentage of cuts seen in time that it parries, before that is shifted by its read.
    pub parry: u32,
    /// The percentage of hits and parries that it follows up. A full read doubles it.
    pub follow_up: u32,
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
    /// Whether a read makes it follow up more. A file's tree has its knob, and nothing else.
    adapts: bool,
    /// The leaf that was chosen on this frame.
    chosen: Option<NodeId>,
}

impl Mind<'_> {
    fn decide(&mut self) -> Plan {
        if record::is_listening() {
            recorded::sight(&self.now);
        }
        let leaf = self.tree.evaluate(&self.now);
        self.chosen = Some(leaf.id());
        leaf.action(&mut self.now)
    }

    fn seizes_the_moment(&self) -> bool {
        let read = if self.adapts {
            self.now.beliefs.read
        } else {
            0
        };
        self.now.roll(Die::FollowUp, 100) < self.now.skill().follow_up * (100 + read) / 100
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
    study: Study,
    fight: Fight,
}

impl Cpu {
    /// A CPU at the start of a match.
    pub fn new(level: Level, seed: u64) -> Self {
        let (me, foe) = Default::default();
        let now = Sight {
            frame: 0,
            me,
            foe,
            beliefs: Beliefs::default(),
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
            study: Study::new(),
            fight: fight(),
        }
    }

    /// Takes over what `earlier` learnt in the rounds before.
    pub(super) fn remember(&mut self, earlier: &Self) {
        self.study = earlier.study.for_next_round();
        self.mind.now.beliefs.read = earlier.beliefs().read;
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
        let mut sight = Sight {
            frame,
            me,
            foe: *self.seen.ago(skill.delay.into()),
            ..self.mind.now
        };
        sight.beliefs = self.study.watch(&sight.with_skill(skill));
        record::value("read", &sight.beliefs.read);
        record::value("high risk", &sight.beliefs.high_risk);
        record::value("low risk", &sight.beliefs.low_risk);
        let mut mind = Mind {
            now: sight.with_skill(skill),
            tree,
            adapts: tactics.is_none_or(|tactics| tactics.adapts),
            chosen: None,
        };
        let input = self.fight.tick(&mut mind).unwrap_or(Wait);
        self.mind.now = sight;
        if let Some(leaf) = mind.chosen {
            self.mind.decision = Some(Decision { leaf, sight });
        }
        input
    }

    /// Reports the opponent as it last saw it, if it plays `side` by `tactics`.
    pub(super) fn record_view(&self, side: usize, tactics: Option<&Tactics>) {
        let skill = tactics.map_or_else(|| self.level().skill(), |tactics| tactics.skill);
        recorded::late_view(&self.mind.now.foe, side, skill.delay);
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.mind.now.level
    }

    /// What it now makes of its opponent.
    pub fn beliefs(&self) -> Beliefs {
        self.mind.now.beliefs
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
