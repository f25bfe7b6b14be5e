//! Different behaviours in one list of entities, each asked for one action a tick.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use decision_tree::Behavior;
use examples::patrol::{Action, World, dude, patrol_around_square, patrol_until_attacked};

const WIDTH: i32 = 48;
const HEIGHT: i32 = 15;
const SIGHT: i32 = 4;
const ENEMY: Spot = (33, 6);
const TICKS_PER_MAP: u32 = 20;

/// A column and a row, from the north-west corner.
type Spot = (i32, i32);

struct Entity {
    letter: char,
    spot: Spot,
    world: World,
    behavior: Box<dyn Behavior<World, Yield = Action, Return = ()>>,
    /// Where it has stood since the last map, and what it did there.
    trail: Vec<(Spot, Action)>,
}

impl Entity {
    fn new(
        letter: char,
        spot: Spot,
        behavior: impl Behavior<World, Yield = Action, Return = ()> + 'static,
    ) -> Self {
        Self {
            letter,
            spot,
            world: World::new(letter.into()),
            behavior: Box::new(behavior),
            trail: Vec::new(),
        }
    }

    fn tick(&mut self) {
        self.world.enemy_in_sight = steps_between(self.spot, ENEMY) <= SIGHT;
        let Some(action) = self.behavior.tick(&mut self.world) else {
            return;
        };
        let (x, y) = self.spot;
        let next = match action {
            Action::North => (x, y - 1),
            Action::East => (x + 1, y),
            Action::South => (x, y + 1),
            Action::West => (x - 1, y),
            Action::RunAway => escape_from(self.spot),
        };
        self.trail.push((self.spot, action));
        self.world.colliding = is_wall(next);
        if !self.world.colliding {
            self.spot = next;
        }
    }
}

fn main() -> ExitCode {
    examples::exit_code(play(&mut io::stdout()))
}

fn play(out: &mut impl Write) -> io::Result<()> {
    let mut entities = [
        Entity::new('D', (38, 9), dude()),
        Entity::new('S', (3, 12), patrol_around_square()),
        Entity::new('P', (20, 12), patrol_until_attacked()),
    ];
    writeln!(
        out,
        "X is the enemy. A trail is . where walked and ! where run."
    )?;
    for tick in 1..=4 * TICKS_PER_MAP {
        entities.iter_mut().for_each(Entity::tick);
        if tick % TICKS_PER_MAP == 0 {
            writeln!(out, "\nTick {tick}")?;
            draw(out, &entities)?;
            entities.iter_mut().for_each(|entity| entity.trail.clear());
        }
    }
    Ok(())
}

fn is_wall((x, y): Spot) -> bool {
    x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1
}

fn steps_between(a: Spot, b: Spot) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}

/// The free spot within one step that is furthest from the enemy.
fn escape_from((x, y): Spot) -> Spot {
    let free = [(x, y), (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        .into_iter()
        .filter(|&spot| !is_wall(spot));
    free.max_by_key(|&spot| steps_between(spot, ENEMY))
        .unwrap_or((x, y))
}

fn draw(out: &mut impl Write, entities: &[Entity]) -> io::Result<()> {
    for y in 0..HEIGHT {
        writeln!(
            out,
            "{}",
            (0..WIDTH)
                .map(|x| symbol((x, y), entities))
                .collect::<String>()
        )?;
    }
    for Entity {
        letter,
        behavior,
        trail,
        ..
    } in entities
    {
        let names: Vec<_> = behavior
            .backtrace()
            .frames()
            .iter()
            .map(|frame| frame.name())
            .collect();
        if let Some((_, action)) = trail.last() {
            writeln!(
                out,
                "{letter}  {:8} {}",
                format!("{action:?}"),
                names.join(" > ")
            )?;
        }
    }
    Ok(())
}

fn symbol(spot: Spot, entities: &[Entity]) -> char {
    let standing = entities.iter().find(|entity| entity.spot == spot);
    let passed = entities
        .iter()
        .flat_map(|entity| &entity.trail)
        .rfind(|(visited, _)| *visited == spot);
    match (standing, passed) {
        _ if is_wall(spot) => '#',
        (Some(entity), _) => entity.letter,
        _ if spot == ENEMY => 'X',
        (_, Some((_, Action::RunAway))) => '!',
        (_, Some(_)) => '.',
        _ => ' ',
    }
}
