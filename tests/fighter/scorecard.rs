//! What a player would notice about a CPU, counted from the frames of its rounds.

use std::{collections::BTreeMap, fmt};

use examples::fighter::{Action, Attack, Cpu, Fight, ROUND_FRAMES, Round, Trick, choices};

/// How often something was done, of the times that it could have been.
#[derive(Default)]
pub struct Share {
    done: u32,
    chances: u32,
}

impl Share {
    pub fn count(&mut self, is_done: bool) {
        self.done += u32::from(is_done);
        self.chances += 1;
    }

    pub fn rate(&self) -> f64 {
        f64::from(self.done) / f64::from(self.chances)
    }
}

impl fmt::Debug for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}% of {}", 100.0 * self.rate(), self.chances)
    }
}

/// How often each of some things was done.
#[derive(Default)]
pub struct Mix(BTreeMap<String, u32>);

impl Mix {
    fn count(&mut self, name: impl ToString) {
        *self.0.entry(name.to_string()).or_default() += 1;
    }

    /// Each one's share, the largest first.
    pub fn shares(&self) -> Vec<(&str, f64)> {
        let all = f64::from(self.0.values().sum::<u32>());
        let mut shares: Vec<_> = (self.0.iter())
            .map(|(name, &n)| (&**name, f64::from(n) / all))
            .collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }
}

impl fmt::Debug for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.shares().iter())
            .try_for_each(|(name, share)| write!(f, "{name} {:.0}%  ", 100.0 * share))
    }
}

/// Of the CPU on the left.
#[derive(Debug, Default)]
pub struct Scorecard {
    /// Of the strikes and fireballs that reach it while it is free to block.
    pub blocks: Share,
    /// Of the blocked attacks that leave it 8 frames ahead, those that it hits in their recovery.
    pub punishes: Share,
    /// Of the jumps at it that begin within 200 while it is free, those that it knocks down.
    pub anti_airs: Share,
    /// Of the low kicks that hit, those that it cancels into a special that hits.
    pub confirms: Share,
    /// Of the low kicks that are blocked, those that it cancels into a rush, which is unsafe.
    pub blunders: Share,
    /// What it does to a foe who is down.
    pub mix_ups: Mix,
    pub attacks: Mix,
    pub time_outs: Share,
    pub frames: u64,
}

impl Scorecard {
    pub fn add(&mut self, cpus: [&Cpu; 2], seeds: std::ops::Range<u64>) {
        for seed in seeds {
            let round = Round::play(cpus, seed);
            self.frames += round.len() as u64 - 1;
            self.time_outs.count(round.len() > ROUND_FRAMES as usize);
            for choice in choices(cpus[0], &round, 0)
                .iter()
                .filter(|choice| choice.node == "Mix-up")
            {
                self.mix_ups.count(choice.row);
            }
            for frame in 1..round.len() {
                if round[frame].clock > round[frame - 1].clock {
                    self.add_frame(&round[frame - 1], &round[frame..]);
                }
            }
        }
    }

    fn add_frame(&mut self, before: &Fight, from_now: &[Fight]) {
        let ([was, _], [me, foe]) = (before.fighters, from_now[0].fighters);
        let foe_goes_on_to = |ends: fn(Action) -> bool| {
            let mut actions = from_now.iter().map(|fight| fight.fighters[1].action);
            actions.find(|&action| ends(action))
        };
        if from_now[0].hitstop > 0 && me.is_stunned() && me.age == 0 {
            if was.action == Action::Free {
                self.blocks.count(me.action == Action::Block);
            }
            if me.action == Action::Block
                && foe.touched_at.is_some()
                && foe.y == 0
                && foe.left - me.left >= 8
            {
                let next = foe_goes_on_to(|action| !matches!(action, Action::Attack(_)));
                self.punishes.count(matches!(
                    next,
                    Some(Action::Hit | Action::Held | Action::Down)
                ));
            }
        }
        if (foe.action, foe.age, foe.stick.now.x()) == (Action::Jump(None), 0, 1)
            && me.action == Action::Free
            && (foe.x - me.x).abs() <= 200
        {
            let next = foe_goes_on_to(|action| !matches!(action, Action::Jump(_)));
            self.anti_airs.count(next == Some(Action::Down));
        }
        if let Some((attack, 0)) = me.attack() {
            self.attacks.count(format_args!("{attack:?}"));
        }
        if me.action == Action::Attack(Attack::Low) && me.touched_at == Some(me.age) {
            let string = from_now
                .iter()
                .take_while(|fight| fight.fighters[0].contact.is_some());
            let special = |fight: &Fight| {
                fight.fighters[0]
                    .attack()
                    .filter(|(attack, _)| attack.is_special())
            };
            let mut ender = string.filter_map(|fight| Some((special(fight)?.0, fight.fighters[1])));
            match foe.action {
                Action::Hit => self.confirms.count(
                    ender.any(|(_, now)| now.health < foe.health && now.action != Action::Block),
                ),
                Action::Block => self.blunders.count(
                    ender.any(|(attack, _)| matches!(attack.data().trick, Trick::Rushes(_))),
                ),
                _ => {}
            }
        }
    }
}
