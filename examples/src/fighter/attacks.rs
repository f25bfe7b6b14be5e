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
    /// His are charged.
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
    /// Once it touches, a special or a later attack of the table that cancels can cut it short.
    Cancels,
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
    /// Blocked, it does an eighth of this.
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
pub const KNOCKDOWN: i32 = 50;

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

attacks! {
    //         input    start active recover damage hitstun block guard hitbox          trick
    Jab        "P"       4     2      9       40    15        11  Mid  [0, 52, 60, 100]   Cancels;
    Low        "2K"      7     3      15      85    21        14  Low  [0, 72, 0, 25]     Cancels;
    Upper      "2P"      6     5      18      100   20        14  Mid  [-10, 50, 70, 190] Plain;
    Kick       "K"       10    3      17      125   21        16  Mid  [0, 105, 50, 100]  Plain;
    Sweep      "3K"      10    3      24      140   KNOCKDOWN 13  Low  [0, 95, 0, 25]     Plain;
    Overhead   "6P"      17    3      10      155   20        14  High [0, 70, 40, 120]   Plain;
    Dive       "j.K"     5     10     30      110   22        15  High [-35, 50, -15, 50] Plain;
    Throw      "P+K"     4     2      24      170   KNOCKDOWN 0   Tech [0, 52, 0, 60]     Plain;
    Fireball   "236P"    13    1      32      100   24        18  Mid  [25, 55, 50, 80]   Shoots(6);
    Uppercut   "623P"    3     8      36      125   KNOCKDOWN 16  Mid  [0, 55, 40, 210]   Invincible(9);
    Spin       "214K"    9     6      21      170   KNOCKDOWN 13  Mid  [0, 55, 50, 100]   Rushes(6);
    Boom       "[4]6P"   10    1      31      100   24        18  Mid  [25, 55, 50, 80]   Shoots(5);
    Somersault "[2]8K"   4     7      38      140   KNOCKDOWN 16  Mid  [0, 70, 40, 210]   Invincible(10);
    Tackle     "[4]6K"   9     6      21      180   KNOCKDOWN 13  Mid  [0, 50, 40, 100]   Rushes(7);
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
        let cancels = |attack: Self| attack.data().trick == Trick::Cancels;
        cancels(self) && (next.is_special() || cancels(next) && next > self)
    }
}
