//! 100,000 grazing animals in Bevy's ECS. Each has a behaviour as a component, all share one tree,
//! and a parallel query leaves them exactly as one thread does.
//!
//! `cargo run --example crowd --features bevy` (Bevy needs Rust 1.95)

use std::{
    io::{self, Write},
    process::ExitCode,
    sync::LazyLock,
};

use bevy_ecs::{prelude::*, query::QueryItem, system::ScheduleSystem};
use bevy_tasks::{ComputeTaskPool, TaskPool};
use decision_tree::{DecisionTree, State, behavior, chance, roll, tree};

const ANIMALS: u32 = 100_000;
const FRAMES: u32 = 60;
const FIELD: u32 = 1_000;

#[derive(Component, Clone, Copy, PartialEq)]
struct Id(u32);

#[derive(Component, Clone, Copy, PartialEq)]
struct Position(i32);

#[derive(Component, Clone, Copy, PartialEq)]
struct Hunger(u32);

#[derive(Resource, Default)]
struct Field {
    frame: u64,
    wolf: i32,
}

/// One animal's components, borrowed for one frame.
struct View<'a> {
    id: &'a Id,
    position: &'a Position,
    hunger: &'a mut Hunger,
    field: &'a Field,
}

impl View<'_> {
    fn sees_the_wolf(&self) -> bool {
        self.position.0.abs_diff(self.field.wolf) < 40
    }

    /// Made of the animal and the frame alone, so a roll is the same on any thread, in any order.
    fn key(&self) -> [u64; 2] {
        [self.id.0.into(), self.field.frame]
    }
}

/// Stands for a [`View`] of any lifetime, so that one tree outlives them all.
struct Animal {
    _unsized: [()],
}

impl State for Animal {
    type View<'a> = View<'a>;
}

enum Urge {
    Run(i32),
    Graze,
    Stroll(i32),
}

static INSTINCT: LazyLock<DecisionTree<Animal, Urge>> = LazyLock::new(|| {
    tree! { <Animal, Urge>
        node("Wolf near?", |v| if v.sees_the_wolf() { "Run" } else { "At ease" }) {
            leaf("Run", |v| Urge::Run(if v.position.0 < v.field.wolf { -4 } else { 4 })),
            node("At ease", |v| chance(v.key(), [("Graze", v.hunger.0), ("Left", 10), ("Right", 10)])) {
                leaf("Graze", |_| Urge::Graze),
                leaf("Left", |_| Urge::Stroll(-1)),
                leaf("Right", |_| Urge::Stroll(1)),
            },
        }
    }
});

behavior!(
    /// Yields how far the animal moves on each frame.
    #[derive(Component, Copy, PartialEq)]
    fn live(view: &mut View<'_>) -> Yields<i32> {
        loop {
            match INSTINCT.run(view) {
                Urge::Run(speed) => walk(speed).await,
                Urge::Graze => _ = graze().until(|| view.sees_the_wolf()).await,
                Urge::Stroll(speed) => _ = walk(speed).until(|| view.sees_the_wolf()).await,
            }
        }
    }

    #[derive(Copy, PartialEq)]
    fn walk(view: &mut View<'_>, speed: i32) -> Yields<i32> {
        for _ in 0..5 + roll(view.key(), 10) {
            view.hunger.0 += 1;
            yield speed;
        }
    }

    #[derive(Copy, PartialEq)]
    fn graze(view: &mut View<'_>) -> Yields<i32> {
        while view.hunger.0 > 0 {
            view.hunger.0 -= 1;
            yield 0;
        }
    }
);

type Parts = (
    &'static Id,
    &'static mut Position,
    &'static mut Hunger,
    &'static mut Live,
);

fn tick((id, mut position, mut hunger, mut live): QueryItem<Parts>, field: &Field) {
    let mut view = View {
        id,
        position: &position,
        hunger: &mut hunger,
        field,
    };
    if let Some(step) = live.tick(&mut view) {
        position.0 += step;
    }
}

fn in_parallel(mut animals: Query<Parts>, field: Res<Field>) {
    animals
        .par_iter_mut()
        .for_each(|animal| tick(animal, &field));
}

fn on_one_thread(mut animals: Query<Parts>, field: Res<Field>) {
    animals.iter_mut().for_each(|animal| tick(animal, &field));
}

fn prowl(mut field: ResMut<Field>) {
    field.frame += 1;
    field.wolf += 3;
}

/// Every animal's components after [`FRAMES`] runs of `system`.
fn simulate<M>(
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> Vec<(Position, Hunger, Live)> {
    let mut world = World::new();
    world.init_resource::<Field>();
    let spawn = |id| {
        (
            Id(id),
            Position((id % FIELD) as i32),
            Hunger(id % 7),
            live(),
        )
    };
    let animals: Vec<Entity> = world.spawn_batch((0..ANIMALS).map(spawn)).collect();

    let mut schedule = Schedule::default();
    schedule.add_systems((prowl, system).chain());
    (0..FRAMES).for_each(|_| schedule.run(&mut world));

    let mut query = world.query::<(&Position, &Hunger, &Live)>();
    let parts = animals
        .into_iter()
        .map(|animal| query.get(&world, animal).expect("no animal is removed"));
    parts
        .map(|(position, hunger, live)| (*position, *hunger, *live))
        .collect()
}

fn main() -> ExitCode {
    examples::exit_code(play(&mut io::stdout()))
}

fn play(out: &mut impl Write) -> io::Result<()> {
    let threads = ComputeTaskPool::get_or_init(TaskPool::new).thread_num();
    let crowd = simulate(in_parallel);
    assert!(
        crowd == simulate(on_one_thread),
        "the threads changed the result"
    );

    let is_grazing = |live: &Live| {
        live.backtrace()
            .frames()
            .iter()
            .any(|frame| frame.name() == "graze")
    };
    let grazing = crowd.iter().filter(|(_, _, live)| is_grazing(live)).count();
    writeln!(
        out,
        "{} animals, each with {} bytes of behaviour",
        crowd.len(),
        size_of::<Live>()
    )?;
    writeln!(out, "after {FRAMES} frames, {grazing} are grazing")?;
    writeln!(out, "the result on {threads} threads is the same as on one")
}
