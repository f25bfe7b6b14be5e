//! One fighter: what it is doing, and how it moves when nothing touches it.

use decision_tree::Controls;

use super::{Attack, Guard, Stick, Trick, Who};

/// At the start of a round.
pub const HEALTH: i32 = 1000;
/// Half the width of a fighter.
pub const GIRTH: i32 = 20;
/// The speeds of walking back, standing and walking forward. Closing in is quick, or two careful
/// players would keep their distance to the end.
const WALK: [i32; 3] = [-1, 0, 4];
const JUMP_SQUAT: i32 = 3;
const JUMP_FRAMES: i32 = 38;
const JUMP_SPEED: i32 = 4;
/// A kick in the air waits for this frame of the jump, so that it can be seen coming.
const EARLIEST_DIVE: i32 = 28;
pub(super) const LANDING: i32 = 3;
/// A press waits this many frames for the fighter to be free.
const BUFFER: i32 = 5;
/// An attack can be cancelled for this many frames after its hitstop.
const CANCEL_WINDOW: i32 = 12;

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Standing, crouching or walking, as the stick says.
    Free,
    /// From the squat to the landing, and perhaps with an [`Attack::Dive`] that begins on that frame.
    Jump(Option<i32>),
    /// On the ground.
    Attack(Attack),
    /// In blockstun, or thrown clear by a tech.
    Block,
    /// In hitstun.
    Hit,
    /// Grabbed, with a few frames to tech.
    Held,
    /// Falling or lying, where nothing can hit it.
    Down,
}

/// A box: left, right, bottom and top.
pub type Area = [i32; 4];

/// A touch of a chain of attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contact {
    /// The round's frame.
    pub frame: i32,
    /// Or else it was blocked.
    pub is_hit: bool,
}

/// One side of a [`Fight`](super::Fight).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighter {
    /// Whose specials it has.
    pub who: Who,
    /// Its middle.
    pub x: i32,
    /// Its feet.
    pub y: i32,
    /// 1 for right and -1 for left. It turns only while it is free or stunned.
    pub facing: i32,
    /// Down to 0.
    pub health: i32,
    /// What it is doing.
    pub action: Action,
    /// The frames since that began, without hitstop.
    pub age: i32,
    /// The frames until it ends.
    pub left: i32,
    /// The age at which this attack touched the foe.
    pub touched_at: Option<i32>,
    /// The first hit of this attack and those that it cancelled, or else their latest touch.
    pub contact: Option<Contact>,
    /// Its player's hands.
    pub stick: Stick,
    /// How many times its damage the latest hit on it did.
    pub combo: i32,
    /// What that hit's damage was divided by: how many combos on it have begun with the same attack as
    /// this one. Without it, a player could win by repeating one attack on a foe who is getting up.
    pub staleness: i32,
    /// The attack of that hit.
    pub(super) hit_by: Option<Attack>,
    /// For each attack, the combos on it that began with that.
    pub(super) opened_by: [u8; Attack::ALL.len()],
    /// The damage that its next touch adds, hit or blocked: 1 for each frame that it has walked in from afar.
    pub momentum: i32,
    /// A press that waits, and the frames that it will.
    pub(super) queued: Option<(Attack, i32)>,
    /// Of a jump, or of a slide that dies away.
    pub(super) speed: i32,
}

impl Fighter {
    pub(super) fn new(who: Who, x: i32, facing: i32) -> Self {
        Self {
            who,
            x,
            y: 0,
            facing,
            health: HEALTH,
            action: Action::Free,
            age: 0,
            left: 0,
            touched_at: None,
            contact: None,
            stick: Stick::default(),
            combo: 1,
            staleness: 1,
            hit_by: None,
            opened_by: [0; Attack::ALL.len()],
            momentum: 0,
            queued: None,
            speed: 0,
        }
    }

    /// Reads the controls, in which 6 is to the right. This goes on in hitstop.
    pub(super) fn listen(&mut self, controls: Controls, foe_x: i32, may_shoot: bool) {
        if !matches!(self.action, Action::Attack(_) | Action::Jump(_)) && foe_x != self.x {
            self.facing = (foe_x - self.x).signum();
        }
        let controls = controls.mirrored_if(self.facing < 0);
        self.stick.read(controls, self.who, may_shoot);
        if let Some(attack) = self.stick.asked {
            self.queued = Some((attack, BUFFER));
        }
    }

    pub(super) fn act(&mut self) {
        self.age += 1;
        self.left = (self.left - 1).max(0);
        if self.action != Action::Free && self.left == 0 {
            self.begin(Action::Free, 0);
        }
        if let Some((attack, frames)) = self.queued.take()
            && !self.try_attack(attack)
            && frames > 1
        {
            self.queued = Some((attack, frames - 1));
        }
        let (x, y) = (i32::from(self.stick.now.x()), self.stick.now.y());
        match self.action {
            Action::Free if y > 0 => {
                self.begin(Action::Jump(None), JUMP_SQUAT + JUMP_FRAMES + LANDING);
                self.speed = x * self.facing * JUMP_SPEED;
            }
            Action::Free => self.x += self.pace(),
            Action::Jump(_) => {
                let flown = (self.age - JUMP_SQUAT).clamp(0, JUMP_FRAMES);
                self.y = flown * (JUMP_FRAMES - flown) * 2 / 5;
                self.x += if self.y > 0 { self.speed } else { 0 };
                return;
            }
            Action::Attack(attack) => {
                if let Trick::Rushes(speed) = attack.data().trick
                    && self.left > attack.data().recovery
                    && self.touched_at.is_none()
                {
                    self.x += speed * self.facing;
                }
            }
            Action::Down => self.y = (self.y - self.age).max(0),
            _ => {}
        }
        if !matches!(self.action, Action::Jump(_)) {
            self.x += self.speed;
            self.speed -= self.speed.signum();
        }
    }

    /// How far to the right it walks in a frame, if it is free.
    pub(super) fn pace(&self) -> i32 {
        match self.stick.now.y() {
            0 => WALK[(self.stick.now.x() + 1) as usize] * self.facing,
            _ => 0,
        }
    }

    fn try_attack(&mut self, next: Attack) -> bool {
        let may_cancel = |touched| self.age - touched <= CANCEL_WINDOW;
        let contact = match self.action {
            Action::Free => None,
            Action::Jump(None) if self.y > 0 => {
                self.action = Action::Jump(Some(self.age.max(EARLIEST_DIVE)));
                return true;
            }
            // So that up may come a moment before the button of a somersault.
            Action::Jump(None) if self.age <= JUMP_SQUAT && next.is_special() => None,
            Action::Attack(attack)
                if attack.cancels_into(next) && self.touched_at.is_some_and(may_cancel) =>
            {
                self.contact
            }
            _ => return false,
        };
        self.begin(Action::Attack(next), next.frames());
        self.contact = contact;
        true
    }

    pub(super) fn begin(&mut self, action: Action, frames: i32) {
        if let Action::Jump(_) = self.action {
            self.speed = 0;
        }
        (self.action, self.age, self.left) = (action, 0, frames);
        (self.touched_at, self.contact) = (None, None);
    }

    /// The attack under way, and its age.
    pub fn attack(&self) -> Option<(Attack, i32)> {
        match self.action {
            Action::Attack(attack) => Some((attack, self.age)),
            Action::Jump(Some(began)) if self.y > 0 && self.age >= began => {
                Some((Attack::Dive, self.age - began))
            }
            _ => None,
        }
    }

    /// The frames that pass before it can act, with the attack that a press has asked for.
    pub fn busy(&self) -> i32 {
        let left = (self.left - 1).max(0);
        match self.queued {
            Some((attack, frames)) if left < frames => left + attack.frames(),
            _ => left,
        }
    }

    /// Whether the foe has it in blockstun, in hitstun, in a hold or on the floor.
    pub fn is_stunned(&self) -> bool {
        use Action::{Block, Down, Held, Hit};
        matches!(self.action, Block | Hit | Held | Down)
    }

    /// Whether it is low, by the stick or by its attack.
    pub fn is_crouching(&self) -> bool {
        match self.action {
            Action::Free | Action::Block | Action::Hit => self.stick.now.y() < 0,
            Action::Attack(attack) => attack.data().guard == Guard::Low,
            _ => false,
        }
    }

    /// The attack that can hit on this frame, and where.
    pub fn hitbox(&self) -> Option<(Attack, Area)> {
        let (attack, age) = self.attack()?;
        let data = attack.data();
        let is_active = (data.startup..data.startup + data.active).contains(&age);
        (is_active && self.touched_at.is_none()).then(|| (attack, self.placed(data.hitbox)))
    }

    /// Where it can be hit. A limb that is out counts, so a miss can be punished.
    pub fn hurtbox(&self) -> Option<Area> {
        let mut front = GIRTH;
        match self.action {
            Action::Down | Action::Held => return None,
            Action::Attack(attack) => match attack.data().trick {
                Trick::Invincible(until) if self.age <= until => return None,
                _ if self.age >= attack.data().startup => front = attack.data().hitbox[1] * 3 / 4,
                _ => {}
            },
            _ => {}
        }
        let top = if self.is_crouching() { 80 } else { 120 };
        let bottom = if self.y > 0 { 20 } else { 0 };
        Some(self.placed([-GIRTH, front, bottom, top]))
    }

    /// Whether it stops an attack now. Back is away from where the foe is, hence cross-ups.
    pub(super) fn blocks(&self, guard: Guard) -> bool {
        let is_guarding = match self.action {
            Action::Free => self.stick.now.x() < 0,
            action => action == Action::Block,
        };
        is_guarding
            && match guard {
                Guard::Mid => true,
                Guard::Low => self.is_crouching(),
                Guard::High => !self.is_crouching(),
                Guard::Tech => false,
            }
    }

    pub(super) fn can_be_thrown(&self) -> bool {
        matches!(self.action, Action::Free | Action::Attack(_))
    }

    fn placed(&self, [near, far, bottom, top]: Area) -> Area {
        let [near, far] = [near, far].map(|ahead| self.x + ahead * self.facing);
        [near.min(far), near.max(far), self.y + bottom, self.y + top]
    }
}
