//! Three behaviours for a guard in a walled yard.

use decision_tree::behavior;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

behavior!(
    /// Wanders, and runs from enemies.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub fn dude(world: &mut World) -> Yields<Action> {
        loop {
            if world.enemy_in_sight {
                for _ in 0..30 {
                    yield Action::RunAway;
                }
            }
            let direction: Action = world.random_direction();
            for _ in 0..10 {
                yield direction;
                if world.colliding || world.enemy_in_sight {
                    break;
                }
            }
        }
    }

    /// Walks a square with sides of ten steps, for ever.
    pub fn patrol_around_square(_: &World) -> Yields<Action> {
        loop {
            for direction in DIRECTIONS {
                for _ in 0..10 {
                    yield direction;
                }
            }
        }
    }

    /// Patrols, and runs from enemies.
    pub fn patrol_until_attacked(world: &World) -> Yields<Action> {
        loop {
            if world.enemy_in_sight {
                for _ in 0..30 {
                    yield Action::RunAway;
                }
            }
            patrol_around_square().until(|| world.enemy_in_sight).await;
        }
    }
);

/// What an entity does with one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Action {
    North,
    East,
    South,
    West,
    RunAway,
}

/// The ways to walk, clockwise.
pub const DIRECTIONS: [Action; 4] = [Action::North, Action::East, Action::South, Action::West];

/// The world as one entity knows it.
#[derive(Clone, Debug)]
pub struct World {
    /// Whether an enemy is near.
    pub enemy_in_sight: bool,
    /// Whether its last step hit a wall.
    pub colliding: bool,
    random: Pcg32,
}

impl World {
    /// A quiet world, whose random directions follow from `seed` on every platform.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self {
            enemy_in_sight: false,
            colliding: false,
            random: Pcg32::seed_from_u64(seed),
        }
    }

    /// One of [`DIRECTIONS`].
    #[inline]
    pub fn random_direction(&mut self) -> Action {
        DIRECTIONS[self.random.random_range(0..4_u32) as usize]
    }
}
