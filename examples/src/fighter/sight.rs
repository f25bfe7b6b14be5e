//! What a player can know: itself at once, and its foe late.

use super::{
    Action, Fight, Fighter, GIRTH, MOST_DELAY, STAGE, Shot, Trick, Who, body::LANDING,
    eye::Misjudgement,
};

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

    pub(super) fn of(fighter: &Fighter) -> Self {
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

/// A walk is taken to go on for this many frames after it was seen.
const LONGEST_WALK: i32 = 15;

/// What could be seen of a fighter on one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glimpse {
    /// Its middle.
    pub x: i32,
    /// Its feet.
    pub y: i32,
    /// What it was doing.
    pub pose: Pose,
    /// The clock when its pose ends, as one who knows the frame data can tell.
    free_at: i32,
    /// The clock when it was seen.
    seen_at: i32,
    /// Its speed, and the frames that it looks to keep that up.
    course: (i32, i32),
    /// Its fireball's speed, or 0, and where that would have been with the clock at 0.
    shot: [i32; 2],
}

impl Glimpse {
    pub(super) fn of(fighter: &Fighter, shot: Option<Shot>, clock: i32) -> Self {
        let flight = |Shot { area, speed, .. }| [speed, (area[0] + area[1]) / 2 - speed * clock];
        Self {
            x: fighter.x,
            y: fighter.y,
            pose: Pose::of(fighter),
            free_at: clock + fighter.left - 1,
            seen_at: clock,
            course: match fighter.action {
                Action::Free => (fighter.pace(), LONGEST_WALK),
                Action::Jump(_) => (fighter.speed, fighter.left - LANDING),
                Action::Attack(_) => (0, 0),
                _ => (fighter.speed, fighter.speed.abs() / 2),
            },
            shot: shot.map_or([0; 2], flight),
        }
    }

    /// Where it is by now, if it has gone on as it was. Only a jump can have passed `my_x`.
    fn reckon(&self, clock: i32, my_x: i32) -> i32 {
        let (speed, frames) = self.course;
        let moved = speed * (clock - self.seen_at).min(frames).max(0);
        let x = (self.x + moved).clamp(GIRTH, STAGE - GIRTH);
        match self.pose {
            Pose::Jumping => x,
            _ if self.x < my_x => x.min(my_x - 2 * GIRTH),
            _ if self.x > my_x => x.max(my_x + 2 * GIRTH),
            _ => my_x,
        }
    }
}

/// One side's view of a [`Fight`]. It holds nothing of the foe that is newer than the delay.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// How many frames late the foe is seen just now.
    pub delay: i32,
    /// The foe, that long ago.
    pub foe: Glimpse,
    /// Whether it had just begun a jump or an attack.
    pub foe_begins: bool,
    /// Who it is.
    pub foe_is: Who,
    /// One's own place.
    pub x: i32,
    /// One's own pose.
    pub pose: Pose,
    /// The frames before one can act.
    pub busy: i32,
    /// The frames of stun that remain. Unlike `busy`, it does not count a press that waits for them.
    pub stun: i32,
    /// Whether one's attack has touched, which hitstop gives away.
    pub touched: bool,
    /// Whether one's chain has hit or its latest touch was blocked, once that can be seen.
    pub is_hit: Option<bool>,
    /// Whether one's fireball is charged, if it must be, and the last one is gone.
    pub can_shoot: bool,
    /// Whether one's reversal is charged, if it must be.
    pub can_reverse: bool,
    /// Whether `6P` would be an overhead, and not a charged fireball.
    pub can_overhead: bool,
    /// Whether the foe seems to be on the left.
    pub faces_left: bool,
    /// Where the foe seems to be by now.
    foe_x: i32,
    error: Misjudgement,
    clock: i32,
}

/// [`Sight::fireball_in`] when none is coming.
pub const NEVER: i32 = 999;

impl Sight {
    pub(super) fn of(fight: &Fight, side: usize) -> Self {
        let (mut me, error) = (&fight.fighters[side], fight.errors[side]);
        let delay = (fight.delays[side] + error.lapse).min(MOST_DELAY);
        // A grab is the foe's doing. To feel it at once would be to tech it on reaction.
        let unaware;
        if me.action == Action::Held {
            unaware = Fighter {
                action: Action::Free,
                left: 0,
                ..*me
            };
            me = &unaware;
        }
        let ago = |frames: i32| &fight.past.ago(frames as u32)[1 - side];
        let foe = *ago(delay);
        let foe_x = foe.reckon(fight.clock, me.x);
        let seen_contact = me
            .contact
            .filter(|contact| fight.frame - contact.frame >= delay);
        let [back, down] = match me.who {
            Who::Ember => [true; 2],
            Who::Flint => me.stick.charges(),
        };
        let can_shoot = back && fight.shots[side].is_none();
        Self {
            delay,
            foe,
            foe_begins: matches!(foe.pose, Pose::Jumping | Pose::Attacking | Pose::Shooting)
                && foe.pose != ago(delay + 1).pose,
            foe_is: fight.fighters[1 - side].who,
            x: me.x,
            pose: Pose::of(me),
            busy: me.busy(),
            stun: if me.is_stunned() { me.left - 1 } else { 0 },
            touched: me.touched_at.is_some(),
            is_hit: seen_contact.map(|contact| contact.is_hit),
            can_shoot,
            can_reverse: down,
            can_overhead: me.who == Who::Ember || !can_shoot,
            faces_left: match me.action {
                Action::Attack(_) => me.facing < 0,
                _ if foe_x == me.x => me.facing < 0,
                _ => foe_x < me.x,
            },
            foe_x,
            error,
            clock: fight.clock,
        }
    }

    /// From middle to middle, by eye, if the foe has gone on as it was seen to.
    pub fn gap(&self) -> i32 {
        ((self.foe_x - self.x).abs() + self.error.gap).max(0)
    }

    /// Whether one's back is near a wall.
    pub fn is_cornered(&self) -> bool {
        self.x.min(STAGE - self.x) < 3 * GIRTH
    }

    /// How many frames sooner one can act than the foe, by eye, if it has done nothing since it was seen.
    pub fn advantage(&self) -> i32 {
        (self.foe.free_at + self.error.frames - self.clock).max(0) - self.busy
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
