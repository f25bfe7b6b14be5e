//! Workloads without a context, which diapause can express too: nested loops, and a large local.

use decision_tree::{Behavior, behavior, roll};
use diapause::{Coroutine, CoroutineState};

use crate::{
    contest::{Contestant, Contests, contestant, digest},
    dude::AGENTS,
};

pub fn enter(contests: &mut Contests) {
    contests.race(
        "square patrol, 10,000 agents",
        vec![
            crowd(
                "hand-written",
                SquareByHand::default,
                SquareByHand::tick,
                SquareByHand::tick,
            ),
            resumable(SquareByHand::default, SquareByHand::tick),
            crowd("behavior!", square, tick, tick),
            crowd("diapause", diapause_square, start, resume),
        ],
    );
    contests.race(
        "256-byte local, 10,000 agents",
        vec![
            crowd(
                "hand-written",
                TallyByHand::new,
                TallyByHand::tick,
                TallyByHand::tick,
            ),
            resumable(TallyByHand::new, TallyByHand::tick),
            crowd("behavior!", tally, tick, tick),
            crowd("diapause", diapause_tally, start, resume),
        ],
    );
}

/// The agents start out of step.
pub fn crowd<A: 'static>(
    name: &'static str,
    new: impl Fn() -> A,
    first_tick: impl Fn(&mut A) -> u8,
    mut tick: impl FnMut(&mut A) -> u8 + 'static,
) -> Contestant {
    let agent = |number| {
        let mut agent = new();
        first_tick(&mut agent);
        (0..roll([number as u64], 40)).for_each(|_| _ = tick(&mut agent));
        agent
    };
    let mut agents: Vec<_> = (0..AGENTS).map(agent).collect();
    contestant(name, AGENTS, move || {
        digest(agents.iter_mut().map(|agent| tick(agent).into()))
    })
}

/// Hand-written code with the one thing that no coroutine can do without: a point to resume from.
fn resumable<A: 'static>(
    new: impl Fn() -> A + Copy + 'static,
    tick: impl Fn(&mut A) -> u8 + Copy + 'static,
) -> Contestant {
    let resume = move |agent: &mut Option<A>| tick(agent.get_or_insert_with(new));
    crowd("hand-written, resumable", || None, resume, resume)
}

behavior!(
    fn square(_: &()) -> Yields<u8> {
        loop {
            for side in 0..4 {
                for _ in 0..10 {
                    yield side;
                }
            }
        }
    }

    fn tally(_: &()) -> Yields<u8> {
        let mut table: [u8; 256] = [0; 256];
        let mut at: u8 = 0;
        loop {
            at = at.wrapping_add(7);
            table[usize::from(at)] = table[usize::from(at)].wrapping_add(at);
            yield table[usize::from(at)];
        }
    }
);

#[derive(Default)]
struct SquareByHand {
    side: u8,
    steps: u8,
}

impl SquareByHand {
    #[inline]
    fn tick(&mut self) -> u8 {
        if self.steps == 10 {
            *self = Self {
                side: (self.side + 1) % 4,
                steps: 0,
            };
        }
        self.steps += 1;
        self.side
    }
}

struct TallyByHand {
    table: [u8; 256],
    at: u8,
}

impl TallyByHand {
    fn new() -> Self {
        Self {
            table: [0; 256],
            at: 0,
        }
    }

    #[inline]
    fn tick(&mut self) -> u8 {
        self.at = self.at.wrapping_add(7);
        let entry = &mut self.table[usize::from(self.at)];
        *entry = entry.wrapping_add(self.at);
        *entry
    }
}

#[diapause::coroutine(yield = u8)]
fn diapause_square() {
    loop {
        for side in 0u8..4u8 {
            for _step in 0u8..10u8 {
                yield_!(side);
            }
        }
    }
}

#[diapause::coroutine(yield = u8)]
fn diapause_tally() {
    let mut table: [u8; 256] = [0; 256];
    let mut at: u8 = 0;
    loop {
        at = at.wrapping_add(7);
        table[usize::from(at)] = table[usize::from(at)].wrapping_add(at);
        yield_!(table[usize::from(at)]);
    }
}

fn tick(agent: &mut impl Behavior<(), Yield = u8>) -> u8 {
    agent.tick(&mut ()).expect("it never ends")
}

fn start(agent: &mut impl Coroutine<(), Yield = u8>) -> u8 {
    yielded(agent.start())
}

fn resume(agent: &mut impl Coroutine<(), Yield = u8>) -> u8 {
    yielded(agent.resume(()))
}

fn yielded<R>(state: CoroutineState<u8, R>) -> u8 {
    match state {
        CoroutineState::Yielded(action) => action,
        CoroutineState::Complete(_) => unreachable!("it never ends"),
    }
}
