//! A race and a join, beside the same lanes ticked by hand.

use decision_tree::behavior;

use crate::{contest::Contests, locals::crowd};

pub fn enter(contests: &mut Contests) {
    let tick_race = |agent: &mut Racing| agent.tick(&()).expect("it never ends");
    contests.race(
        "race of two lanes, 10,000 agents",
        vec![
            crowd("ticked by hand", Lanes::default, Lanes::race, Lanes::race),
            crowd("race!", racing, tick_race, tick_race),
        ],
    );
    let tick_join = |agent: &mut Joining| agent.tick(&()).expect("it never ends");
    contests.race(
        "join of two lanes, 10,000 agents",
        vec![
            crowd("ticked by hand", Lanes::default, Lanes::join, Lanes::join),
            crowd("join!", joining, tick_join, tick_join),
        ],
    );
}

behavior!(
    fn legs(_: &()) -> Yields<u8> {
        for step in 0..24 {
            yield step;
        }
    }

    fn arms(_: &()) -> Yields<u8> {
        for _ in 0..12 {
            yield 32;
        }
        for _ in 0..4 {
            yield 64;
        }
    }

    fn racing(_: &()) -> Yields<u8> {
        loop {
            race!(legs(), arms())
                .map_yield(|(step, swing)| step | swing)
                .await;
        }
    }

    fn joining(_: &()) -> Yields<u8> {
        loop {
            join!(legs(), arms())
                .map_yield(|(step, swing)| step.unwrap_or(0) | swing.unwrap_or(0))
                .await;
        }
    }
);

/// Plain Rust that owns the lanes, with no behaviour around them.
struct Lanes(Legs, Arms);

impl Default for Lanes {
    fn default() -> Self {
        Self(legs(), arms())
    }
}

impl Lanes {
    #[inline]
    fn race(&mut self) -> u8 {
        loop {
            if let Some(step) = self.0.tick(&())
                && let Some(swing) = self.1.tick(&())
            {
                return step | swing;
            }
            self.1.cancel(&());
            self.0.cancel(&());
            *self = Self::default();
        }
    }

    #[inline]
    fn join(&mut self) -> u8 {
        loop {
            match (self.0.tick(&()), self.1.tick(&())) {
                (None, None) => *self = Self::default(),
                (step, swing) => return step.unwrap_or(0) | swing.unwrap_or(0),
            }
        }
    }
}
