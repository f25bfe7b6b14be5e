//! What the CPU learns about its opponent in the course of a match, from what it sees late.

use decision_tree::{Habits, History};
use serde::{Deserialize, Serialize};

use super::{
    Action, Fighter,
    Height::{self, High, Low},
    REACH, Stage,
    cpu::Sight,
};

/// What the CPU makes of its opponent on one frame. Each is a percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Beliefs {
    /// How well it has read the heights and the timing of the opponent's cuts.
    pub read: u32,
    /// The chance that a high cut, begun now, would be parried or beaten to it.
    pub high_risk: u32,
    /// The same for a low cut.
    pub low_risk: u32,
}

/// All that the beliefs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Study {
    cuts: TheirCuts,
    openings: Openings,
    attempts: Attempts,
}

impl Study {
    pub(super) fn new() -> Self {
        Self {
            cuts: TheirCuts::new(),
            openings: Openings::with(Habits::new(16)),
            attempts: Attempts::with(Habits::new(4)),
        }
    }

    /// Keeps the habits, and drops whatever it was in the middle of watching.
    pub(super) fn for_next_round(&self) -> Self {
        Self {
            cuts: TheirCuts {
                heights: self.cuts.heights,
                sequences: self.cuts.sequences,
                pauses: self.cuts.pauses,
                rhythm: self.cuts.rhythm,
                ..TheirCuts::new()
            },
            openings: Openings::with(self.openings.outcomes),
            attempts: Attempts::with(self.attempts.failures),
        }
    }

    /// Learns from one frame.
    pub(super) fn watch(&mut self, sight: &Sight) -> Beliefs {
        self.cuts.watch(sight);
        self.openings.watch(sight);
        self.attempts.watch(sight);
        let [high, low] = self.openings.risks(sight);
        Beliefs {
            read: self.cuts.read(),
            high_risk: high.max(self.attempts.risk(sight, High)),
            low_risk: low.max(self.attempts.risk(sight, Low)),
        }
    }
}

/// The pauses before a cut that it tells apart end at these lengths, in frames.
const PAUSES: [u8; 5] = [1, 4, 9, 17, 32];

/// The time between cuts is counted in beats of this many frames. `BEATS` of them fill a `u8`.
const BEAT: u8 = 8;
const BEATS: usize = 32;

/// How the opponent cuts. To stay unread, it must vary its heights, its pauses and its rhythm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct TheirCuts {
    /// The height of a cut, after each height.
    heights: Habits<2, 2>,
    /// The same after each pair of heights, which sees more but takes longer to learn.
    sequences: Habits<4, 2>,
    /// How long it was free and in reach before it cut.
    pauses: Habits<1, { PAUSES.len() + 1 }>,
    /// How many beats passed between two cuts, after each height.
    rhythm: Habits<2, BEATS>,
    /// The CPU's own ground and whether it was stunned, to set beside an opponent of the same age.
    mine: History<(i32, bool), 24>,
    pause: u8,
    since_cut: u8,
    /// The latest first.
    last_heights: [Height; 2],
    last_action: u32,
}

impl TheirCuts {
    fn new() -> Self {
        Self {
            heights: Habits::new(6),
            sequences: Habits::new(6),
            pauses: Habits::new(6),
            rhythm: Habits::new(6),
            since_cut: 0,
            mine: History::new((Fighter::default().ground, false)),
            pause: 0,
            last_heights: [High; 2],
            last_action: 0,
        }
    }

    fn watch(&mut self, sight: &Sight) {
        let Sight { me, foe, .. } = sight;
        self.mine.push((me.ground, me.is_stunned()));
        let (ground, was_stunned) = *self.mine.ago(sight.skill().delay.into());

        // Everyone cuts at once at a stunned fighter, so that tells nothing.
        let is_obvious = was_stunned && self.pause <= 3;
        if foe.action == Action::Cut && foe.actions != self.last_action && !is_obvious {
            let pause = PAUSES.partition_point(|&longest| longest < self.pause);
            self.pauses.observe(0, pause);
            let [last, before] = self.last_heights;
            self.heights.observe(last as usize, foe.height as usize);
            self.sequences
                .observe(2 * before as usize + last as usize, foe.height as usize);
            self.rhythm
                .observe(last as usize, (self.since_cut / BEAT).into());
            (self.last_heights, self.since_cut) = ([foe.height, last], 0);
        }
        self.since_cut = self.since_cut.wrapping_add(1);
        self.last_action = foe.actions;
        let could_cut = foe.is_free() && foe.gap(&Fighter { ground, ..*me }) <= REACH;
        self.pause = if could_cut {
            self.pause.saturating_add(1)
        } else {
            0
        };
    }

    /// It changes only when a cut is first seen, so one attack still gets one roll.
    fn read(&self) -> u32 {
        // Over a few cuts anyone is somewhat predictable by luck, and that much does not count.
        let heights = self
            .heights
            .predictability()
            .max(self.sequences.predictability());
        let beyond_luck = heights.saturating_sub(30)
            + self.pauses.predictability().saturating_sub(25)
            + self.rhythm.predictability().saturating_sub(10);
        (3 * beyond_luck).min(100)
    }
}

/// The frames between two looks for an opening.
const GLANCE: u32 = 4;
/// A low cut lands just after this many frames.
const LANDING: u32 = 25;
const POSTURES: usize = Posture::Stunned as usize + 1;

/// What the opponent seems to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Posture {
    JustStopped,
    Standing,
    Advancing,
    Retreating,
    GuardingHigh,
    GuardingLow,
    EndingHighGuard,
    EndingLowGuard,
    EndingStrike,
    Striking,
    EndingStun,
    Stunned,
}

impl Posture {
    fn seen_in(sight: &Sight) -> Self {
        let foe = &sight.foe;
        let is_ending = foe.busy_for() <= sight.skill().delay;
        match (foe.action, foe.height) {
            (Action::Stand, _) if foe.frame < 12 => Self::JustStopped,
            (Action::Stand, _) => Self::Standing,
            (Action::Advance, _) => Self::Advancing,
            (Action::Retreat, _) => Self::Retreating,
            (Action::Parry, High) if is_ending => Self::EndingHighGuard,
            (Action::Parry, Low) if is_ending => Self::EndingLowGuard,
            (Action::Parry, High) => Self::GuardingHigh,
            (Action::Parry, Low) => Self::GuardingLow,
            (Action::Cut | Action::Lunge, _) if is_ending => Self::EndingStrike,
            (Action::Cut | Action::Lunge, _) => Self::Striking,
            _ if is_ending => Self::EndingStun,
            _ => Self::Stunned,
        }
    }
}

/// What a cut would have met.
enum Outcome {
    Nothing,
    EarlierCut,
    HighGuard,
    LowGuard,
}

/// What follows each posture, near and in reach. It learns this without having to cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Openings {
    outcomes: Habits<{ 2 * POSTURES }, 4>,
    /// Those whose outcomes are yet to be seen.
    glances: History<Option<Glance>, 12>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Glance {
    posture: Posture,
    in_reach: bool,
    /// The low byte of the opponent's count of actions.
    actions: u8,
}

impl Openings {
    fn with(outcomes: Habits<{ 2 * POSTURES }, 4>) -> Self {
        let glances = History::new(None);
        Self { outcomes, glances }
    }

    fn watch(&mut self, sight: &Sight) {
        if !sight.frame.is_multiple_of(GLANCE) {
            return;
        }
        let Sight { me, foe, .. } = sight;
        let could_cut = u32::from(me.busy_for()) <= GLANCE && me.gap(foe) <= REACH + 60;
        let glance = Glance {
            posture: Posture::seen_in(sight),
            in_reach: sight.in_reach(),
            actions: foe.actions as u8,
        };
        self.glances.push(could_cut.then_some(glance));

        let age = (LANDING + u32::from(sight.skill().delay)) / GLANCE;
        let Some(then) = *self.glances.ago(age) else {
            return;
        };
        let is_new = then.actions != foe.actions as u8;
        let outcome = match (foe.action, foe.height) {
            (Action::Hit | Action::Reel, _) => return,
            (Action::Cut, _) if is_new && u32::from(foe.frame) + GLANCE > LANDING => {
                Outcome::EarlierCut
            }
            (Action::Lunge | Action::Stagger, _) if is_new => Outcome::EarlierCut,
            (_, High) if foe.is_guarding() => Outcome::HighGuard,
            (_, Low) if foe.is_guarding() => Outcome::LowGuard,
            _ => Outcome::Nothing,
        };
        let situation = Self::situation(then.posture, then.in_reach);
        self.outcomes.observe(situation, outcome as usize);
    }

    /// Of a high cut and of a low one. From out of reach it must step in first, so it runs the
    /// risks of both places.
    fn risks(&self, sight: &Sight) -> [u32; 2] {
        let posture = Posture::seen_in(sight);
        let here = self.risks_in(Self::situation(posture, sight.in_reach()));
        let there = self.risks_in(Self::situation(posture, true));
        [0, 1].map(|height| here[height].max(there[height]))
    }

    /// A high cut is slower, and so more often beaten.
    fn risks_in(&self, situation: usize) -> [u32; 2] {
        let [nothing, cut, high, low] = self.outcomes.weights(situation);
        [cut + cut / 4 + high, cut + low]
            .map(|bad| (100 * bad / (nothing + cut + high + low)).min(100))
    }

    fn situation(posture: Posture, in_reach: bool) -> usize {
        2 * posture as usize + usize::from(in_reach)
    }
}

/// How the CPU's own cuts have fared, which shows up an opening that is really a trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Attempts {
    /// Whether a cut ended with the CPU stunned, by its height and by whether the opponent was busy.
    failures: Habits<4, 2>,
    /// Of the cut that is under way: whether the opponent was free, and its height.
    pending: Option<(bool, Height)>,
}

impl Attempts {
    fn with(failures: Habits<4, 2>) -> Self {
        let pending = None;
        Self { failures, pending }
    }

    fn watch(&mut self, sight: &Sight) {
        let me = &sight.me;
        if me.action == Action::Cut && me.stage() != Some(Stage::Recovery) {
            // A riposte cannot fail, so it must not vouch for other cuts.
            let is_riposte = sight.foe.action == Action::Cut && !sight.foe.can_follow_up();
            if me.frame == 1 && !is_riposte {
                self.pending = Some((sight.foe.is_free(), me.height));
            }
        } else if let Some((was_free, height)) = self.pending.take() {
            self.failures
                .observe(Self::situation(was_free, height), me.is_stunned().into());
        }
    }

    /// Nothing, until such cuts have failed more often than not.
    fn risk(&self, sight: &Sight, height: Height) -> u32 {
        let situation = Self::situation(sight.foe.is_free(), height);
        let failed = self.failures.percent(situation, true.into());
        if failed > 50 { failed } else { 0 }
    }

    fn situation(foe_is_free: bool, height: Height) -> usize {
        2 * usize::from(!foe_is_free) + height as usize
    }
}
