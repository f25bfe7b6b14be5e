//! A round with its CPUs, and what a recording shows of it.

use decision_tree::{Controls, file::Playhead, record, spar::Game};

use super::{Area, Cpu, Fight, GIRTH, HEALTH, NOTATION, Pose, STAGE, Who};

/// The agents' names in a recording.
pub const SIDES: [&str; 2] = ["left", "right"];

/// All that changes during a round, so a copy is all that rewinding takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    /// The game's part.
    pub fight: Fight,
    /// The CPUs' part.
    pub playheads: [Playhead; 2],
}

/// Who plays a side on one frame.
#[derive(Clone, Copy)]
pub enum Player<'a> {
    /// With these controls, in which 6 is to the right.
    Human(Controls),
    /// By its file.
    Cpu(&'a Cpu),
}

/// The length of a full bar in a recording. Two must fit on the stage.
const HEALTH_BAR: i32 = 170;
const _: () = assert!(2 * HEALTH_BAR <= STAGE);

/// How late a human is taken to see, when their ghost is made.
const HUMAN_DELAY: i32 = 14;

/// Whose specials a character has.
pub fn who_is(cpu: &Cpu) -> Who {
    Who::ALL[cpu.knobs()["fighter"] as usize]
}

impl Round {
    /// The seed decides the CPUs' rolls and misjudgements.
    pub fn new(who: [Who; 2], seed: u64) -> Self {
        Self {
            fight: Fight::new(who, [HUMAN_DELAY; 2], seed),
            playheads: [0, 1].map(|side| Playhead::new(seed.wrapping_mul(2) + side)),
        }
    }

    /// The fight before each frame of a round between CPUs, and after the last.
    pub fn play(cpus: [&Cpu; 2], seed: u64) -> Vec<Fight> {
        let mut round = Self::new(cpus.map(who_is), seed);
        let mut frames = vec![round.fight];
        while !round.fight.is_over() {
            round.advance(cpus.map(Player::Cpu));
            frames.push(round.fight);
        }
        frames
    }

    /// Plays a frame.
    pub fn advance(&mut self, players: [Player<'_>; 2]) {
        record::rectangle("floor", [0, -4, STAGE, 4]);
        let inputs = [0, 1].map(|side| {
            record::agent(SIDES[side], || {
                let input = match players[side] {
                    Player::Human(controls) => controls,
                    Player::Cpu(cpu) => {
                        // On every frame, since its file may have been edited.
                        self.fight.set_delay(side, cpu.knobs()["delay"] as i32);
                        cpu.tick(&mut self.playheads[side], &mut self.fight.sight(side))
                    }
                };
                if record::is_listening() {
                    self.report(side, players[side]);
                }
                input
            })
        });
        self.fight.advance(inputs);
    }

    fn report(&self, side: usize, player: Player<'_>) {
        let fighter = &self.fight.fighters[side];
        record::value("health", &fighter.health);
        record::value("momentum", &fighter.momentum);
        record::value("staleness", &fighter.staleness);
        record::value("action", &fighter.action);
        record::value("gap", &self.fight.gap());
        let draw = |name, area: Option<Area>| {
            if let Some([left, right, bottom, top]) = area {
                record::rectangle(name, [left, bottom, right - left, top - bottom]);
            }
        };
        let sight = self.fight.sight(side);
        let body = if fighter.is_stunned() {
            "stunned"
        } else {
            "body"
        };
        draw(body, Some(outline(fighter.x, fighter.y, sight.pose)));
        draw("hurtbox", fighter.hurtbox());
        draw("hitbox", fighter.hitbox().map(|(_, area)| area));
        draw("fireball", self.fight.shots[side].map(|shot| shot.area));
        let (wall, length) = (side as i32 * STAGE, fighter.health * HEALTH_BAR / HEALTH);
        let end = wall + [length, -length][side];
        draw("health", Some([wall.min(end), wall.max(end), 280, 290]));
        match player {
            Player::Human(controls) => {
                record::input(NOTATION.spell(controls.mirrored_if(fighter.facing < 0)));
            }
            Player::Cpu(_) => record::late(sight.delay as u32, || {
                draw(
                    "body",
                    Some(outline(sight.foe.x, sight.foe.y, sight.foe.pose)),
                );
            }),
        }
    }
}

fn outline(x: i32, y: i32, pose: Pose) -> Area {
    let height = match pose {
        Pose::Down => 30,
        Pose::Crouching => 80,
        _ => 120,
    };
    [x - GIRTH, x + GIRTH, y, y + height]
}
