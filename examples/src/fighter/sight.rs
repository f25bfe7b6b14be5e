//! What a player can know: itself at once, and its foe late.

use super::{Action, Attack, Fight, Fighter, GIRTH, STAGE, Shot, Trick, Who};

/// What a fighter looks to be doing. `Walking` is forwards, and from `Blocking` on, it is stunned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Pose {
    Standing,
    Walking,
    Crouching,
    Jumping,
    Attacking,
    Shooting,
    Blocking,
    Hit,
    Down,
}

impl Pose {
    /// In the order of the variants.
    pub const NAMES: [&str; 9] = [
        "Standing",
        "Walking",
        "Crouching",
        "Jumping",
        "Attacking",
        "Shooting",
        "Blocking",
        "Hit",
        "Down",
    ];

    fn of(fighter: &Fighter) -> Self {
        match fighter.action {
            Action::Free if fighter.is_crouching() => Self::Crouching,
            Action::Free if fighter.stick.now.x() > 0 => Self::Walking,
            Action::Free => Self::Standing,
            Action::Jump(_) => Self::Jumping,
            Action::Attack(attack) => match attack.data().trick {
                Trick::Shoots(_) => Self::Shooting,
                _ => Self::Attacking,
            },
            Action::Block => Self::Blocking,
            Action::Hit | Action::Held => Self::Hit,
            Action::Down => Self::Down,
        }
    }
}

/// What could be seen of a fighter on one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glimpse {
    /// Its middle.
    pub x: i32,
    /// Its feet.
    pub y: i32,
    /// What it was doing.
    pub pose: Pose,
    /// What it kept doing, as a place in [`Deed::NAMES`](super::Deed::NAMES).
    pub habit: u8,
    /// The clock when its pose ends, as one who knows the frame data can tell.
    free_at: i32,
    /// The clock when its overhead lands, or 0.
    overhead_at: i32,
    /// Its fireball's speed, or 0, and where that would have been with the clock at 0.
    shot: [i32; 2],
}

impl Glimpse {
    pub(super) fn of(fighter: &Fighter, shot: Option<Shot>, clock: i32) -> Self {
        let course = |Shot { area, speed, .. }| [speed, (area[0] + area[1]) / 2 - speed * clock];
        Self {
            x: fighter.x,
            y: fighter.y,
            pose: Pose::of(fighter),
            habit: fighter.conduct.habit,
            free_at: clock + fighter.left - 1,
            overhead_at: match fighter.action {
                Action::Attack(attack @ Attack::Overhead) => {
                    clock + attack.data().startup - fighter.age
                }
                _ => 0,
            },
            shot: shot.map_or([0; 2], course),
        }
    }
}

/// One side's view of a [`Fight`]. It holds nothing of the foe that is newer than the delay.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// How many frames late the foe is seen.
    pub delay: i32,
    /// The foe, that long ago.
    pub foe: Glimpse,
    /// Whether its pose differed a frame before that.
    pub foe_changed: bool,
    /// Who it is.
    pub foe_is: Who,
    /// One's own place.
    pub x: i32,
    /// One's own pose.
    pub pose: Pose,
    /// The frames before one can act.
    pub busy: i32,
    /// Whether one's attack has touched, which hitstop gives away.
    pub touched: bool,
    /// Whether it hit or was blocked, once that can be seen.
    pub is_hit: Option<bool>,
    /// Whether each of one's specials is ready: charged, and with no fireball out for another.
    pub can: [bool; 3],
    /// Whether the foe seems to be on the left. A cross-up makes this wrong.
    pub faces_left: bool,
    clock: i32,
}

/// [`Sight::fireball_in`] when none is coming.
pub const NEVER: i32 = 999;

/// Whether a fighter at `x` has its back near a wall.
pub(super) fn is_corner(x: i32) -> bool {
    x.min(STAGE - x) < 3 * GIRTH
}

impl Sight {
    pub(super) fn of(fight: &Fight, side: usize) -> Self {
        let (me, delay) = (&fight.fighters[side], fight.delays[side]);
        let ago = |frames: i32| &fight.past.ago(frames as u32)[1 - side];
        let foe = *ago(delay);
        let seen_contact = me
            .contact
            .filter(|contact| fight.frame - contact.frame >= delay);
        let [back, down] = match me.who {
            Who::Ember => [true; 2],
            Who::Flint => me.stick.charges(),
        };
        Self {
            delay,
            foe,
            foe_changed: foe.pose != ago(delay + 1).pose,
            foe_is: fight.fighters[1 - side].who,
            x: me.x,
            pose: Pose::of(me),
            busy: me.busy(),
            touched: me.touched_at.is_some(),
            is_hit: seen_contact.map(|contact| contact.is_hit),
            can: [back && fight.shots[side].is_none(), down, back],
            faces_left: match me.action {
                Action::Attack(_) => me.facing < 0,
                _ if foe.x == me.x => me.facing < 0,
                _ => foe.x < me.x,
            },
            clock: fight.clock,
        }
    }

    /// From middle to middle.
    pub fn gap(&self) -> i32 {
        (self.foe.x - self.x).abs()
    }

    /// Whether the foe's overhead has been seen, and has yet to land.
    pub fn overhead_coming(&self) -> bool {
        self.foe.overhead_at > self.clock
    }

    /// How many frames sooner one can act than the foe, if it has done nothing since it was seen.
    pub fn advantage(&self) -> i32 {
        (self.foe.free_at - self.clock).max(0) - self.busy
    }

    /// The frames until the foe's fireball arrives, by its course when it was seen.
    pub fn fireball_in(&self) -> i32 {
        let [speed, start] = self.foe.shot;
        let ahead = (self.x - start - speed * self.clock) * speed.signum();
        if speed == 0 || ahead < GIRTH {
            return NEVER;
        }
        (ahead - 2 * GIRTH).max(0) / speed.abs()
    }
}
