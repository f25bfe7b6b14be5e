//! One small game, and short ways to load and play its characters.

use decision_tree::{
    Controls, Notation,
    file::{Character, FileError, Playhead, TreeFile, Vocabulary},
    roll, tree,
};

pub const RYU: &str = include_str!("../golden/ryu.toml");
pub const SHOTO: &str = include_str!("../golden/shoto.toml");
/// `T` is what the action `Taunt` presses, and `G` is for `Throw`.
pub const NOTATION: Notation<'static> = Notation::new(&[("P", 1), ("K", 2), ("T", 4), ("G", 8)]);
pub const FOES: [&str; 3] = ["Idle", "Attacking", "Down"];

pub type Cpu = Character<Sight, Controls>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sight {
    pub gap: i32,
    /// A position in [`FOES`], or past them.
    pub foe: usize,
    pub hit: bool,
    pub stunned: bool,
    pub cornered: bool,
    pub faces_left: bool,
    /// What the action `Taunt` changes.
    pub taunts: u32,
}

impl Sight {
    pub fn at(gap: i32) -> Self {
        Self {
            gap,
            ..Self::default()
        }
    }

    pub fn numbered(number: u64) -> Self {
        let die = |field, sides| roll([number, field], sides);
        Self {
            gap: die(0, 200) as i32,
            foe: die(1, 4) as usize,
            hit: die(2, 3) == 0,
            stunned: die(3, 12) == 0,
            cornered: die(4, 2) == 0,
            faces_left: die(5, 2) == 0,
            taunts: 0,
        }
    }

    /// `h` for a hit, `s` when stunned, `b` for both, a digit for the gap, and `.` for nothing.
    pub fn sketched(sign: char) -> Self {
        Self {
            hit: matches!(sign, 'h' | 'b'),
            stunned: matches!(sign, 's' | 'b'),
            ..Self::at(sign.to_digit(10).unwrap_or(0) as i32)
        }
    }
}

pub fn sights() -> impl Iterator<Item = Sight> {
    (0..400).map(Sight::numbered)
}

pub fn words() -> Vocabulary<Sight, Controls> {
    words_with_foes(FOES)
}

pub fn words_with_foes(
    foes: impl IntoIterator<Item = impl AsRef<str>>,
) -> Vocabulary<Sight, Controls> {
    let poke = tree! { <Sight, Controls>
        node("Poke", |s| if s.gap < 5 { "Near" } else { "Far" }) {
            leaf("Near", |_| Controls::new(7, 0)),
            leaf("Far", |_| Controls::new(9, 0)),
        }
    };
    Vocabulary::<Sight, Controls>::new()
        .fact("gap", |s| s.gap)
        .fact("hit", |s| s.hit)
        .fact("stunned", |s| s.stunned)
        .fact("cornered", |s| s.cornered)
        .choice("foe", foes, |s| s.foe)
        .action("Taunt", |s| {
            s.taunts += 1;
            Controls::new(5, 4)
        })
        .action("Throw", |_| Controls::new(5, 8))
        .subtree("Poke", poke)
        .motions(NOTATION, |s, pad| pad.mirrored_if(s.faces_left))
}

/// The first of `files`, which may include the others.
pub fn read(files: &[(&str, &str)]) -> Result<TreeFile, FileError> {
    TreeFile::read_with(files[0].0, |path| {
        files
            .iter()
            .find(|(name, _)| *name == path)
            .map(|(_, text)| text)
    })
}

pub fn make(file: &TreeFile) -> Cpu {
    file.character(&words(), &file.knobs()).unwrap()
}

pub fn load(text: &str) -> Result<Cpu, FileError> {
    let file: TreeFile = text.parse()?;
    file.character(&words(), &file.knobs())
}

/// `text` may include `ryu.toml` and `shoto.toml`.
pub fn beside_ryu(text: &str) -> TreeFile {
    read(&[
        ("mine.toml", text),
        ("ryu.toml", RYU),
        ("shoto.toml", SHOTO),
    ])
    .unwrap()
}

pub fn ryu() -> Cpu {
    make(&beside_ryu(RYU))
}

/// A file whose root is the move `A`. More lines may follow its step.
pub fn moves(a: &str) -> String {
    format!("root = 'A'\n[moves]\nA = {a}\n")
}

/// A file whose root is the node `N`, which has `settings` and learns to press P, K or T.
pub fn learner(settings: &str) -> String {
    format!(
        "root = 'N'\n[moves]\nJab = 'P'\nKick = 'K'\n[nodes.N]\nlearn = ['Jab', 'Kick', 'Taunt']\n{settings}\n"
    )
}

/// The odds of the rows of `N`, in percent.
pub fn percents(cpu: &Cpu, sight: Sight) -> Vec<u32> {
    let odds = cpu.odds("N", &sight).unwrap().into_iter();
    odds.map(|(_, odds)| (odds * 100.0).round() as u32)
        .collect()
}

/// The inputs for a [sketch](Sight::sketched) of each frame, as in `2K 2 3 6P`.
pub fn play_on(cpu: &Cpu, playhead: &mut Playhead, sketch: &str) -> String {
    let inputs = sketch
        .chars()
        .map(|sign| cpu.tick(playhead, &mut Sight::sketched(sign)));
    Vec::from_iter(inputs.map(|input| NOTATION.spell(input).to_string())).join(" ")
}

pub fn play(cpu: &Cpu, sketch: &str) -> String {
    play_on(cpu, &mut Playhead::new(1), sketch)
}

/// What it does with sights of every kind.
pub fn bout(cpu: &Cpu, seed: u64) -> Vec<Controls> {
    let mut playhead = Playhead::new(seed);
    sights()
        .map(|mut sight| cpu.tick(&mut playhead, &mut sight))
        .collect()
}

#[track_caller]
pub fn only_message(error: &FileError) -> &str {
    assert_eq!(error.mistakes().len(), 1, "{error}");
    error.mistakes()[0].message()
}
