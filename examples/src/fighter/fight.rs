//! One round: what happens when the fighters touch.

use decision_tree::{Controls, History};

use super::{
    Action, Area, Attack, Contact, Fighter, GIRTH, Glimpse, Guard, KNOCKDOWN, Trick, Who,
    eye::{MISJUDGED_FOR, Misjudgement},
};

/// From wall to wall.
pub const STAGE: i32 = 380;
/// A round ends on time after 60 seconds.
pub const ROUND_FRAMES: i32 = 60 * 60;
/// Everything stands still for this many frames when an attack touches.
pub const HITSTOP: i32 = 10;
/// No CPU sees its foe sooner than this many frames late.
pub const LEAST_DELAY: i32 = 12;
/// Nor later than this.
pub const MOST_DELAY: i32 = 40;
const START_GAP: i32 = 160;
/// The frames in which a throw can be teched.
const TECH_WINDOW: i32 = 7;
const TECH_STUN: i32 = 14;
/// The speeds at which slides start. Each loses 1 a frame.
const PUSHBACK: i32 = 7;
const FLUNG: i32 = 13;
/// Fighters pass each other when their feet are further apart than this.
const CLEARANCE: i32 = 70;

/// A fireball in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    /// What threw it.
    pub attack: Attack,
    /// Where it is.
    pub area: Area,
    /// To the right.
    pub speed: i32,
}

/// One round. It is plain data, and nothing in its rules is random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fight {
    /// Side 0 starts on the left.
    pub fighters: [Fighter; 2],
    /// Each side has at most one.
    pub shots: [Option<Shot>; 2],
    /// The frames played.
    pub frame: i32,
    /// The frames played outside hitstop.
    pub clock: i32,
    /// The frames of hitstop that remain.
    pub hitstop: i32,
    seed: u64,
    pub(super) errors: [Misjudgement; 2],
    pub(super) delays: [i32; 2],
    pub(super) past: History<[Glimpse; 2], { MOST_DELAY as usize + 1 }>,
}

impl Fight {
    /// Each side sees the other as many frames late as its delay, within the game's limits. The seed
    /// decides how they misjudge what they see.
    pub fn new(who: [Who; 2], delays: [i32; 2], seed: u64) -> Self {
        let fighters = [(who[0], 1), (who[1], -1)]
            .map(|(who, facing)| Fighter::new(who, (STAGE - facing * START_GAP) / 2, facing));
        Self {
            fighters,
            shots: [None; 2],
            frame: 0,
            clock: 0,
            hitstop: 0,
            seed,
            errors: Default::default(),
            delays: delays.map(|delay| delay.clamp(LEAST_DELAY, MOST_DELAY)),
            past: History::new(fighters.map(|fighter| Glimpse::of(&fighter, None, 0))),
        }
    }

    /// Changes a side's delay from now on.
    pub fn set_delay(&mut self, side: usize, delay: i32) {
        self.delays[side] = delay.clamp(LEAST_DELAY, MOST_DELAY);
    }

    /// From middle to middle.
    pub(super) fn gap(&self) -> i32 {
        (self.fighters[0].x - self.fighters[1].x).abs()
    }

    /// Plays a frame. In the controls, 6 is to the right.
    pub(super) fn step(&mut self, controls: [Controls; 2]) {
        if self.frame % MISJUDGED_FOR == 0 {
            self.errors = [0, 1].map(|side| Misjudgement::roll(self.seed, self.frame, side));
        }
        self.frame += 1;
        for side in [0, 1] {
            let (foe_x, may_shoot) = (self.fighters[1 - side].x, self.shots[side].is_none());
            self.fighters[side].listen(controls[side], foe_x, may_shoot);
        }
        if self.hitstop > 0 {
            self.hitstop -= 1;
        } else {
            self.clock += 1;
            self.finish_throws();
            self.fighters.iter_mut().for_each(Fighter::act);
            self.keep_apart();
            let gap = self.gap();
            (self.fighters.iter_mut()).for_each(|fighter| fighter.build_momentum(gap));
            self.fly();
            self.trade_blows();
        }
        let glimpse = |side: usize| Glimpse::of(&self.fighters[side], self.shots[side], self.clock);
        self.past.push([glimpse(0), glimpse(1)]);
    }

    fn finish_throws(&mut self) {
        for side in [0, 1] {
            let victim = &mut self.fighters[1 - side];
            if victim.action != Action::Held {
                continue;
            }
            if matches!(victim.queued, Some((Attack::Throw, _))) {
                self.tech();
            } else if victim.left == 1 {
                self.wound(side, Attack::Throw, false);
            }
        }
    }

    fn tech(&mut self) {
        for fighter in &mut self.fighters {
            fighter.begin(Action::Block, TECH_STUN);
            (fighter.queued, fighter.speed) = (None, -fighter.facing * (PUSHBACK + 1));
        }
    }

    fn keep_apart(&mut self) {
        let [a, b] = &mut self.fighters;
        for fighter in [&mut *a, &mut *b] {
            fighter.x = fighter.x.clamp(GIRTH, STAGE - GIRTH);
        }
        if (a.x - b.x).abs() >= 2 * GIRTH || (a.y - b.y).abs() > CLEARANCE {
            return;
        }
        // On one spot, the lower keeps its back where it was, so nobody jumps into a taken corner.
        let a_is_left = match b.x - a.x {
            0 if a.y <= b.y => a.facing > 0,
            0 => b.facing < 0,
            gap => gap > 0,
        };
        let (left, right) = if a_is_left { (a, b) } else { (b, a) };
        let push = (2 * GIRTH - (right.x - left.x) + 1) / 2;
        (left.x, right.x) = (left.x - push, right.x + push);
        let off_the_wall = (GIRTH - left.x).max(0) + (STAGE - GIRTH - right.x).min(0);
        (left.x, right.x) = (left.x + off_the_wall, right.x + off_the_wall);
    }

    fn fly(&mut self) {
        for (slot, fighter) in self.shots.iter_mut().zip(&self.fighters) {
            if let Some(shot) = slot {
                shot.area[0] += shot.speed;
                shot.area[1] += shot.speed;
                if shot.area[1] < 0 || shot.area[0] > STAGE {
                    *slot = None;
                }
            } else if let Some((attack, area)) = fighter.hitbox()
                && let Trick::Shoots(speed) = attack.data().trick
            {
                let speed = speed * fighter.facing;
                *slot = Some(Shot {
                    attack,
                    area,
                    speed,
                });
            }
        }
        if let [Some(a), Some(b)] = &self.shots
            && overlap(a.area, b.area)
        {
            self.shots = [None; 2];
        }
    }

    /// Both sides are judged before either is hurt, so neither has the edge in a trade.
    fn trade_blows(&mut self) {
        let blows = [self.blow(0), self.blow(1)];
        for side in [0, 1] {
            let Some((attack, is_blocked)) = blows[side] else {
                continue;
            };
            match (attack, self.fighters[1 - side].action) {
                (Attack::Throw, _) if blows[1 - side].is_some_and(|(a, _)| a != attack) => {}
                (Attack::Throw, Action::Block) => {}
                (Attack::Throw, Action::Attack(Attack::Throw))
                    if self.fighters[1 - side].age < TECH_WINDOW =>
                {
                    self.tech();
                }
                (Attack::Throw, Action::Free) => {
                    self.fighters[side].touched_at = Some(self.fighters[side].age);
                    self.fighters[1 - side].begin(Action::Held, TECH_WINDOW);
                }
                _ => self.wound(side, attack, is_blocked),
            }
        }
    }

    /// The attack of `side` that touches the foe now, and whether it is blocked.
    fn blow(&self, side: usize) -> Option<(Attack, bool)> {
        let foe = &self.fighters[1 - side];
        let limb = self.fighters[side].hitbox();
        let limb = limb.filter(|(attack, _)| !matches!(attack.data().trick, Trick::Shoots(_)));
        let shot = self.shots[side].map(|shot| (shot.attack, shot.area));
        let touches = |&(attack, area): &(Attack, Area)| {
            foe.hurtbox().is_some_and(|body| overlap(area, body))
                && (attack.data().guard != Guard::Tech || foe.can_be_thrown())
        };
        let (attack, _) = limb.filter(touches).or(shot.filter(touches))?;
        Some((attack, foe.blocks(attack.data().guard)))
    }

    fn wound(&mut self, side: usize, attack: Attack, is_blocked: bool) {
        let (data, corner) = (attack.data(), 2 * GIRTH);
        let [attacker, victim] = self.fighters.get_disjoint_mut([side, 1 - side]).unwrap();
        victim.suffer(attacker, attack, is_blocked);
        let (action, frames, slide) = if is_blocked {
            (Action::Block, data.blockstun, PUSHBACK)
        } else if data.hitstun == KNOCKDOWN || victim.y > 0 {
            (Action::Down, KNOCKDOWN, FLUNG)
        } else {
            (Action::Hit, data.hitstun, PUSHBACK)
        };
        let away = match victim.x - attacker.x {
            0 => attacker.facing,
            gap => gap.signum(),
        };
        victim.begin(action, frames);
        (victim.queued, victim.speed) = (None, away * slide);
        self.hitstop = HITSTOP;
        if let Trick::Shoots(_) = data.trick {
            self.shots[side] = None;
        } else if attacker.attack().is_some() {
            attacker.touched_at = Some(attacker.age);
            let (frame, is_hit) = (self.frame, !is_blocked);
            let first_hit = attacker.contact.filter(|contact| contact.is_hit);
            attacker.contact = first_hit.or(Some(Contact { frame, is_hit }));
            // A wall gives the push back, which ends pressure in the corner.
            if !(corner..=STAGE - corner).contains(&victim.x) && attacker.y == 0 {
                attacker.speed = -away * slide;
            }
        }
    }
}

fn overlap(a: Area, b: Area) -> bool {
    a[0] < b[1] && b[0] < a[1] && a[2] < b[3] && b[2] < a[3]
}
