//! The reaction tree fights a scripted opponent, and each new decision is printed.
//!
//! `cargo run --example reaction`

use std::{
    io::{self, Write},
    process::ExitCode,
};

use examples::reaction::{Activity, Cpu, Order, Sight, reaction_tree};

const REACTION_TIME: u32 = 12;
const REACH: u32 = 40;
/// A cut lands this many frames after it starts.
const CUT_STARTUP: u32 = 18;
const LAST_FRAME: u32 = 190;

/// What the opponent starts, and on which frame.
const SCRIPT: [(u32, Move); 6] = [
    (2, Move::Retreat),
    (40, Move::Advance),
    (64, Move::HeadCut),
    (96, Move::Parry),
    (140, Move::Vault),
    (175, Move::Turn),
];

fn main() -> ExitCode {
    examples::exit_code(play(&mut io::stdout()))
}

fn play(out: &mut impl Write) -> io::Result<()> {
    let tree = reaction_tree();
    writeln!(out, "{tree}\n\nframe  gap  event")?;

    let mut cpu = Cpu::new(REACTION_TIME);
    let mut me = Fighter::new("the CPU", 0, 1);
    let mut foe = Fighter::new("the opponent", 90, -1);
    let mut last_decision = None;

    for frame in 0..=LAST_FRAME {
        let gap = me.gap(&foe);
        let mut report = |event: &str| writeln!(out, "{frame:5}  {gap:3}  {event}");

        if let Some(&(_, scripted)) = SCRIPT.iter().find(|(start, _)| *start == frame) {
            foe.start(scripted);
            report(&format!("{} starts {scripted:?}", foe.name))?;
        }

        cpu.sight = me.sight(&foe, frame);
        let leaf = tree.evaluate(&cpu);
        if last_decision.replace(leaf.id()) != Some(leaf.id()) {
            report(&format!("  {}", leaf.full_name()))?;
        }
        if let Some(order) = leaf.action(&mut cpu) {
            me.start(order.into());
        }

        for (attacker, defender) in [(&me, &foe), (&foe, &me)] {
            if let Some(outcome) = attacker.cut_outcome(defender) {
                report(&format!("{}'s cut {outcome}", attacker.name))?;
            }
        }
        me.step(&foe);
        foe.step(&me);
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Idle,
    Advance,
    Retreat,
    Turn,
    Parry,
    HeadCut,
    /// A leap forwards, over the other fighter.
    Vault,
}

impl Move {
    fn frames(self) -> u32 {
        match self {
            Self::Idle | Self::Turn => 1,
            Self::Vault => 10,
            Self::Parry => 14,
            Self::Advance | Self::Retreat => 20,
            Self::HeadCut => 28,
        }
    }
}

impl From<Order> for Move {
    fn from(order: Order) -> Self {
        match order {
            Order::Idle => Self::Idle,
            Order::Advance => Self::Advance,
            Order::Retreat => Self::Retreat,
            Order::Turn => Self::Turn,
            Order::Parry => Self::Parry,
            Order::HeadCut => Self::HeadCut,
        }
    }
}

struct Fighter {
    name: &'static str,
    x: i32,
    /// 1 for right, -1 for left.
    facing: i32,
    doing: Move,
    /// Frames since `doing` started.
    elapsed: u32,
    moves_started: u32,
}

impl Fighter {
    fn new(name: &'static str, x: i32, facing: i32) -> Self {
        Self {
            name,
            x,
            facing,
            doing: Move::Idle,
            elapsed: 0,
            moves_started: 0,
        }
    }

    fn gap(&self, other: &Self) -> u32 {
        self.x.abs_diff(other.x)
    }

    fn direction_to(&self, other: &Self) -> i32 {
        (other.x - self.x).signum()
    }

    fn faces(&self, other: &Self) -> bool {
        self.facing == self.direction_to(other)
    }

    fn sight(&self, foe: &Self, frame: u32) -> Sight {
        Sight {
            frame,
            in_reach: self.gap(foe) <= REACH,
            facing: self.faces(foe),
            faced: foe.faces(self),
            opponent: match foe.doing {
                Move::HeadCut => Activity::Attacking,
                Move::Advance => Activity::Advancing,
                _ => Activity::Other,
            },
            actions_started: foe.moves_started,
        }
    }

    fn start(&mut self, next: Move) {
        self.doing = next;
        self.elapsed = 0;
        self.moves_started += 1;
    }

    /// How this fighter's cut ends, on the frame it lands.
    fn cut_outcome(&self, defender: &Self) -> Option<&'static str> {
        (self.doing == Move::HeadCut && self.elapsed == CUT_STARTUP).then(|| {
            if self.gap(defender) > REACH || !self.faces(defender) {
                "misses"
            } else if defender.doing == Move::Parry {
                "is parried"
            } else {
                "hits"
            }
        })
    }

    fn step(&mut self, other: &Self) {
        match self.doing {
            Move::Advance => self.x += 2 * self.facing,
            Move::Vault => self.x += 6 * self.facing,
            Move::Retreat => self.x -= self.direction_to(other),
            Move::Turn => self.facing = -self.facing,
            Move::Idle | Move::Parry | Move::HeadCut => {}
        }
        self.elapsed += 1;
        if self.elapsed == self.doing.frames() {
            (self.doing, self.elapsed) = (Move::Idle, 0);
        }
    }
}
