//! The frame data.

use decision_tree::Notation;

/// The bit of the punch button.
pub const P: u16 = 0b01;
/// The bit of the kick button.
pub const K: u16 = 0b10;
/// The frames for which a charge must be held.
pub const CHARGE: i32 = 30;
/// How the game writes its motions.
pub const NOTATION: Notation = Notation::new(&[("P", P), ("K", K)]).with_charge(CHARGE as u32);

/// One of the two fighters. Their normal attacks are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    /// Her specials are quarter circles.
    Ember,
    /// His fireball and his reversal are charged.
    Flint,
}

impl Who {
    /// In the order of the knob `fighter`.
    pub const ALL: [Self; 2] = [Self::Ember, Self::Flint];

    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        ["ember", "flint"][self as usize]
    }

    /// A fireball, an invincible reversal, and a rush that ends combos.
    pub fn specials(self) -> [Attack; 3] {
        match self {
            Self::Ember => [Attack::Fireball, Attack::Uppercut, Attack::Spin],
            Self::Flint => [Attack::Boom, Attack::Somersault, Attack::Tackle],
        }
    }
}

/// What stops an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// Either block.
    Mid,
    /// Only a crouching block.
    Low,
    /// Only a standing block.
    High,
    /// No block, but a throw of one's own.
    Tech,
}

/// What sets an attack apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    /// Nothing.
    Plain,
    /// Once it touches, a special or a later link of the chain can cut it short.
    Link(i32),
    /// It cannot be hit up to this frame.
    Invincible(i32),
    /// It moves forward at this speed until it touches or its active frames end.
    Rushes(i32),
    /// It lets fly a fireball at this speed.
    Shoots(i32),
}

/// One row of the table. Times are in frames, and a fighter is 40 wide and 120 tall.
#[derive(Clone, Copy, Debug)]
pub struct FrameData {
    /// As a move list writes it.
    pub input: &'static str,
    /// Before it can hit.
    pub startup: i32,
    /// While it can.
    pub active: i32,
    /// After that.
    pub recovery: i32,
    /// Blocked, it does a quarter of this. [A combo](super::Fighter::combo) multiplies it, and
    /// [staleness](super::Fighter::staleness) divides it.
    pub damage: i32,
    /// Or [`KNOCKDOWN`].
    pub hitstun: i32,
    /// How long a blocker cannot act.
    pub blockstun: i32,
    /// What stops it.
    pub guard: Guard,
    /// Its near and far ends, from the fighter's middle, and its bottom and top.
    pub hitbox: [i32; 4],
    /// What sets it apart.
    pub trick: Trick,
}

/// The hitstun of an attack that knocks down.
pub const KNOCKDOWN: i32 = 62;

macro_rules! attacks {
    ($($name:ident $input:literal $startup:literal $active:literal $recovery:literal $damage:literal
       $hitstun:tt $blockstun:literal $guard:ident $hitbox:tt $trick:expr;)*) => {
        /// A row of the frame data.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Attack {
            $(#[doc = concat!("`", $input, "`")] $name,)*
        }

        impl Attack {
            /// In the order of the table.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }

        static TABLE: [FrameData; Attack::ALL.len()] = {
            use Trick::*;
            [$(FrameData {
                input: $input, startup: $startup, active: $active, recovery: $recovery, damage: $damage,
                hitstun: $hitstun, blockstun: $blockstun, guard: Guard::$guard, hitbox: $hitbox, trick: $trick,
            }),*]
        };
    };
}

// A link that can be confirmed has so much blockstun that its latest cancel into a kick leaves no gap.
// A blocker who sees late could not tell a gap from a chance to punish.
attacks! {
    //         input    start active recover damage hitstun block guard hitbox          trick
    Jab        "P"       4     2      9       20    15        12  Mid  [0, 45, 60, 100]   Link(1);
    Low        "2K"      7     3      19      25    27        23  Low  [0, 72, 0, 25]     Link(2);
    Overhead   "6P"      10    3      17      25    27        23  High [0, 72, 40, 120]   Link(2);
    Kick       "K"       10    3      22      40    27        23  Mid  [0, 105, 50, 100]  Link(3);
    Upper      "2P"      6     8      18      70    20        14  Mid  [-10, 65, 70, 190] Plain;
    Sweep      "3K"      10    3      24      50    KNOCKDOWN 13  Low  [0, 95, 0, 25]     Plain;
    Dive       "j.K"     5     10     30      15    15        10  High [-35, 50, -15, 50] Plain;
    Throw      "P+K"     4     2      28      220   KNOCKDOWN 0   Tech [0, 45, 0, 60]     Plain;
    Fireball   "236P"    13    1      34      30    24        18  Mid  [25, 55, 50, 80]   Shoots(6);
    Uppercut   "623P"    3     8      50      60    KNOCKDOWN 16  Mid  [0, 62, 40, 210]   Invincible(9);
    Spin       "214K"    9     6      30      30    KNOCKDOWN 13  Mid  [0, 55, 50, 100]   Rushes(7);
    Boom       "[4]6P"   10    1      36      30    24        18  Mid  [25, 55, 50, 80]   Shoots(5);
    Somersault "[2]8K"   4     7      50      60    KNOCKDOWN 16  Mid  [0, 62, 40, 210]   Invincible(10);
    Tackle     "236K"    9     6      30      30    KNOCKDOWN 13  Mid  [0, 50, 40, 100]   Rushes(7);
}

impl Attack {
    /// Its row.
    pub fn data(self) -> &'static FrameData {
        &TABLE[self as usize]
    }

    /// All of its frames.
    pub fn frames(self) -> i32 {
        self.data().startup + self.data().active + self.data().recovery
    }

    /// Whether it takes a motion.
    pub fn is_special(self) -> bool {
        self >= Self::Fireball
    }

    /// Whether `next` may cut this one short, once it has touched.
    pub fn cancels_into(self, next: Self) -> bool {
        match (self.data().trick, next.data().trick) {
            (Trick::Link(link), Trick::Link(later)) => later > link,
            (Trick::Link(_), _) => next.is_special(),
            _ => false,
        }
    }
}
