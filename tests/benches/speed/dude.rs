//! The patrol example's `dude`, for a crowd, six ways.

use std::{
    cell::{Cell, RefCell},
    hint::black_box,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use bonsai_bt::{BT, Behavior, Event, RUNNING, Status, UpdateArgs};
use corosensei::{Coroutine, stack::DefaultStack};
use decision_tree::roll;
use examples::patrol::{Action, World, dude};
use genawaiter::{GeneratorState, rc::Gen};

use crate::contest::{Contestant, Contests, contestant, digest};

pub const AGENTS: usize = 10_000;

/// Coroutines cannot be lent a borrow on each call, so they share the world.
type SharedWorld = Rc<RefCell<World>>;

pub fn enter(contests: &mut Contests) {
    contests.race(
        "dude, 10,000 agents",
        vec![
            lending("hand-written", AGENTS, || ByHand::Deciding, ByHand::tick),
            ours("behavior!", AGENTS),
            boxed_async(),
            with_genawaiter(),
            with_corosensei(),
            with_bonsai(),
        ],
    );

    let (agents, mut snapshot) = (vec![dude(); AGENTS], vec![dude(); AGENTS]);
    let (bytes, mut copy) = (
        vec![1_u8; size_of_val(&agents[..])],
        vec![0; size_of_val(&agents[..])],
    );
    contests.compare(
        "snapshot of a dude",
        vec![
            contestant("copying its bytes", AGENTS, move || {
                black_box(&mut copy).copy_from_slice(&bytes);
                0
            }),
            contestant("clone", AGENTS, move || {
                black_box(&mut snapshot).clone_from(&agents);
                0
            }),
        ],
    );
}

pub fn ours(name: &'static str, count: usize) -> Contestant {
    lending(name, count, dude, |agent, world| {
        agent.tick(world).expect("it never ends")
    })
}

/// Agents that are lent the world on each tick.
fn lending<A: 'static>(
    name: &'static str,
    count: usize,
    new: impl Fn() -> A,
    mut tick: impl FnMut(&mut A, &mut World) -> Action + 'static,
) -> Contestant {
    let mut world = World::new(1);
    crowd(
        name,
        (0..count).map(|_| new()).collect(),
        move |agent, senses| {
            (world.enemy_in_sight, world.colliding) = senses;
            tick(agent, &mut world)
        },
    )
}

/// Agents that hold on to the world.
fn sharing<A: 'static>(
    name: &'static str,
    new: impl Fn(&SharedWorld) -> A,
    mut tick: impl FnMut(&mut A) -> Action + 'static,
) -> Contestant {
    let world = Rc::new(RefCell::new(World::new(1)));
    crowd(
        name,
        (0..AGENTS).map(|_| new(&world)).collect(),
        move |agent, senses| {
            {
                let world = &mut *world.borrow_mut();
                (world.enemy_in_sight, world.colliding) = senses;
            }
            tick(agent)
        },
    )
}

/// A round ticks each agent once. An agent sees an enemy on 1% of its ticks and collides on 5%.
fn crowd<A: 'static>(
    name: &'static str,
    mut agents: Vec<A>,
    mut tick: impl FnMut(&mut A, (bool, bool)) -> Action + 'static,
) -> Contestant {
    const OFFSETS: usize = 997;
    let sense = |n| (roll([n, 0], 100) < 1, roll([n, 1], 100) < 5);
    let senses: Vec<_> = (0..(agents.len() + OFFSETS) as u64).map(sense).collect();
    let mut offset = 0;
    contestant(name, agents.len(), move || {
        offset = (offset + 101) % OFFSETS;
        let ticks = agents.iter_mut().zip(&senses[offset..]);
        digest(ticks.map(|(agent, &senses)| tick(agent, senses) as u64))
    })
}

enum ByHand {
    Deciding,
    Running { left: u8 },
    Walking { direction: Action, left: u8 },
}

impl ByHand {
    #[inline]
    fn tick(&mut self, world: &mut World) -> Action {
        match self {
            Self::Running { left: left @ 1.. } => {
                *left -= 1;
                Action::RunAway
            }
            Self::Walking {
                direction,
                left: left @ 1..,
            } if !(world.colliding || world.enemy_in_sight) => {
                *left -= 1;
                *direction
            }
            Self::Deciding | Self::Walking { .. } if world.enemy_in_sight => {
                *self = Self::Running { left: 29 };
                Action::RunAway
            }
            _ => {
                let direction = world.random_direction();
                *self = Self::Walking { direction, left: 9 };
                direction
            }
        }
    }
}

/// `dude` for a coroutine, where `$yield` suspends with `$action`.
macro_rules! dude_body {
    ($world:ident, |$action:ident| $yield:expr) => {
        loop {
            if $world.borrow().enemy_in_sight {
                for _ in 0..30 {
                    let $action = Action::RunAway;
                    $yield;
                }
            }
            let $action = $world.borrow_mut().random_direction();
            for _ in 0..10 {
                $yield;
                let world = $world.borrow();
                if world.colliding || world.enemy_in_sight {
                    break;
                }
            }
        }
    };
}

fn boxed_async() -> Contestant {
    async fn next_frame() {
        let mut waited = false;
        std::future::poll_fn(|_| {
            if std::mem::replace(&mut waited, true) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }
    async fn dude(world: SharedWorld, out: Rc<Cell<Action>>) {
        dude_body!(world, |action| {
            out.set(action);
            next_frame().await
        })
    }
    let out = Rc::new(Cell::new(Action::North));
    let for_agents = out.clone();
    sharing(
        "boxed async fn",
        |world| -> Pin<Box<dyn Future<Output = ()>>> {
            Box::pin(dude(world.clone(), for_agents.clone()))
        },
        move |agent| {
            _ = agent.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            out.get()
        },
    )
}

fn with_genawaiter() -> Contestant {
    let new = |world: &SharedWorld| {
        let world = world.clone();
        Gen::new(|co| async move { dude_body!(world, |action| co.yield_(action).await) })
    };
    sharing("genawaiter", new, |agent| match agent.resume() {
        GeneratorState::Yielded(action) => action,
        GeneratorState::Complete(()) => unreachable!("it never ends"),
    })
}

fn with_corosensei() -> Contestant {
    let new = |world: &SharedWorld| -> Coroutine<(), Action, ()> {
        let (world, stack) = (
            world.clone(),
            DefaultStack::new(32 * 1024).expect("memory for a stack"),
        );
        Coroutine::with_stack(stack, move |yielder, ()| {
            dude_body!(world, |action| yielder.suspend(action))
        })
    };
    sharing("corosensei", new, |agent| {
        agent.resume(()).as_yield().expect("it never ends")
    })
}

/// Running and walking are long-running actions, which count their frames on the blackboard.
fn with_bonsai() -> Contestant {
    #[derive(Clone, Copy)]
    enum Step {
        SeesEnemy,
        Run,
        Turn,
        Walk,
    }
    let [sees_enemy, run, turn, walk] =
        [Step::SeesEnemy, Step::Run, Step::Turn, Step::Walk].map(Behavior::Action);
    let flee = Behavior::AlwaysSucceed(Box::new(Behavior::Sequence(vec![sees_enemy, run])));
    let tree = Behavior::While(Box::new(Behavior::WaitForever), vec![flee, turn, walk]);

    let frame: Event = UpdateArgs { dt: 1.0 }.into();
    let tick = move |agent: &mut BT<Step, (Action, u8)>, world: &mut World| {
        agent.tick(&frame, &mut |args, (action, frames)| {
            let is_over = match args.action {
                Step::SeesEnemy if !world.enemy_in_sight => return (Status::Failure, args.dt),
                Step::SeesEnemy => {
                    *action = Action::RunAway;
                    true
                }
                Step::Turn => {
                    *action = world.random_direction();
                    true
                }
                Step::Run => *frames == 30,
                Step::Walk => {
                    *frames == 10 || *frames > 0 && (world.colliding || world.enemy_in_sight)
                }
            };
            *frames = if is_over { 0 } else { *frames + 1 };
            if is_over {
                (Status::Success, args.dt)
            } else {
                RUNNING
            }
        });
        agent.blackboard().0
    };
    lending(
        "bonsai-bt",
        AGENTS,
        || BT::new(tree.clone(), (Action::North, 0)),
        tick,
    )
}
