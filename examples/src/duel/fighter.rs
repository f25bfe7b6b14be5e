//! What one fighter can do, and how many frames it takes.

use serde::{Deserialize, Serialize};

/// The distance from wall to wall.
pub const STAGE: i32 = 380;
/// The widest gap across which a strike lands.
pub const REACH: i32 = 90;
/// A fighter's health at the start of a round.
pub const FULL_HEALTH: u8 = 100;

/// A parry guards for this many frames, and then leaves the fighter open until it ends.
const GUARD_FRAMES: u8 = 24;

/// One of the two fighters. Nothing in it says left or right, so the rules cannot favour a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fighter {
    /// The distance from the wall behind the fighter.
    pub ground: i32,
    /// The round is lost at zero.
    pub health: u8,
    /// What the fighter is doing.
    pub action: Action,
    /// For how many frames it has been doing that.
    pub frame: u8,
    /// The height of the latest cut or parry.
    pub height: Height,
    /// Whether the latest strike hit, or the latest parry caught a blade.
    pub connected: bool,
    /// How many actions the fighter has started this round, which gives each its own number.
    pub actions: u32,
}

/// What a player, human or not, asks of its fighter on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Input {
    /// Nothing.
    #[default]
    Wait,
    /// Walk towards the opponent.
    Advance,
    /// Walk away from the opponent.
    Retreat,
    /// Cut or, while recovering from a cut, follow it up with a lunge.
    Cut(Height),
    /// Guard one height.
    Parry(Height),
}

/// Where a cut or a parry goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Height {
    /// The head.
    High,
    /// The legs.
    Low,
}

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Standing on guard.
    Stand,
    /// Walking forwards.
    Advance,
    /// Walking backwards.
    Retreat,
    /// Cutting, at [`Fighter::height`].
    Cut,
    /// The quick follow-up to a cut. It only lands on a fighter who is still [`Hit`](Self::Hit).
    Lunge,
    /// Guarding [`Fighter::height`].
    Parry,
    /// Stunned by a cut, for long enough that a prompt lunge lands.
    Hit,
    /// Stunned and thrown back by a lunge.
    Reel,
    /// Stunned by being parried, for long enough that a prompt cut cannot be stopped.
    Stagger,
}

/// The frame data of a cut or a lunge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// Frames before it can hit.
    pub startup: u8,
    /// Frames on which it can hit.
    pub active: u8,
    /// Frames from then until the fighter is free.
    pub recovery: u8,
    /// The health it takes.
    pub damage: u8,
}

/// How far a [`Strike`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It can be seen coming.
    Startup,
    /// It can hit.
    Active,
    /// It is over, and the fighter is open.
    Recovery,
}

impl Default for Fighter {
    fn default() -> Self {
        Self {
            ground: 100,
            health: FULL_HEALTH,
            action: Action::Stand,
            frame: 0,
            height: Height::High,
            connected: false,
            actions: 0,
        }
    }
}

impl Fighter {
    /// The distance between two fighters.
    pub fn gap(&self, other: &Self) -> i32 {
        STAGE - self.ground - other.ground
    }

    /// The strike that the fighter is making, if any.
    pub fn strike(&self) -> Option<Strike> {
        let (startup, active, recovery, damage) = match (self.action, self.height) {
            (Action::Cut, Height::High) => (30, 3, 27, 16),
            (Action::Cut, Height::Low) => (26, 3, 27, 11),
            (Action::Lunge, _) => (8, 3, 40, 7),
            _ => return None,
        };
        Some(Strike {
            startup,
            active,
            recovery,
            damage,
        })
    }

    /// How far the fighter's strike has got, if it is making one.
    pub fn stage(&self) -> Option<Stage> {
        self.strike().map(|strike| match self.frame {
            frame if frame < strike.startup => Stage::Startup,
            frame if frame < strike.startup + strike.active => Stage::Active,
            _ => Stage::Recovery,
        })
    }

    /// Frames until the fighter can start something else.
    pub fn busy_for(&self) -> u8 {
        let length = match self.action {
            Action::Stand | Action::Advance | Action::Retreat => 0,
            Action::Cut | Action::Lunge => self
                .strike()
                .map_or(0, |strike| strike.startup + strike.active + strike.recovery),
            Action::Parry => GUARD_FRAMES + 16,
            Action::Hit => 32,
            Action::Reel | Action::Stagger => 42,
        };
        length.saturating_sub(self.frame)
    }

    /// Whether the fighter can start anything.
    pub fn is_free(&self) -> bool {
        self.busy_for() == 0
    }

    /// Whether the fighter was hit or parried, and has yet to get over it.
    pub fn is_stunned(&self) -> bool {
        matches!(self.action, Action::Hit | Action::Reel | Action::Stagger) && !self.is_free()
    }

    /// Whether a parry is up.
    pub fn is_guarding(&self) -> bool {
        self.action == Action::Parry && self.frame < GUARD_FRAMES
    }

    /// Whether [`Input::Cut`] would start a lunge.
    pub fn can_follow_up(&self) -> bool {
        self.action == Action::Cut && self.stage() == Some(Stage::Recovery)
    }

    /// Whether `input` would be obeyed on this frame.
    pub fn accepts(&self, input: Input) -> bool {
        self.is_free() || (matches!(input, Input::Cut(_)) && self.can_follow_up())
    }

    pub(super) fn obey(&mut self, input: Input) {
        if !self.accepts(input) {
            return;
        }
        let action = match input {
            Input::Wait => Action::Stand,
            Input::Advance => Action::Advance,
            Input::Retreat => Action::Retreat,
            Input::Cut(_) if self.can_follow_up() => Action::Lunge,
            Input::Cut(_) => Action::Cut,
            Input::Parry(_) => Action::Parry,
        };
        if let Input::Cut(height) | Input::Parry(height) = input {
            self.height = height;
            self.connected = false;
        }
        if action != self.action {
            self.start(action);
        }
    }

    /// How far the fighter means to move forwards on this frame.
    pub(super) fn speed(&self) -> i32 {
        match self.action {
            Action::Advance => 2,
            Action::Retreat | Action::Reel => -1,
            _ => 0,
        }
    }

    /// Whether the blade gets to `defender` on this frame. A strike hits once at most.
    pub(super) fn reaches(&self, defender: &Self) -> bool {
        let dodged = self.action == Action::Lunge && defender.action != Action::Hit;
        let live = self.stage() == Some(Stage::Active) && !self.connected;
        live && !dodged && self.gap(defender) <= REACH
    }

    pub(super) fn stops(&self, attacker: &Self) -> bool {
        self.is_guarding() && attacker.height == self.height
    }

    pub(super) fn start(&mut self, action: Action) {
        self.action = action;
        self.frame = 0;
        self.actions += 1;
    }

    pub(super) fn end_frame(&mut self) {
        let was_busy = !self.is_free();
        self.frame = self.frame.wrapping_add(1);
        if was_busy && self.is_free() {
            self.start(Action::Stand);
        }
    }
}
