//! The manual: a tutorial, guides of one task each, and references. It holds no code to import.
//!
//! | Start here | For |
//! |---|---|
//! | [Where to start](overview) | three ways to write a CPU, and which tool answers which question |
//! | [Tutorial](tutorial) | from your own game to a trained CPU with levels, under rollback |
//!
//! | Guide | For |
//! |---|---|
//! | [Characters](characters) | a whole CPU in a text file, for a designer |
//! | [Training](training) | find its odds, its holes and its levels, or imitate a player |
//! | [Sparring](sparring) | measure any CPU, tune it, and find the loop that beats it |
//! | [Rollback](rollback) | keep a CPU in step online, with ggrs |
//! | [Recording](recording) | learn why it did that, and where two peers parted |
//! | [Coverage and diagrams](coverage) | see what it usually does, and what it never does |
//! | [Delayed perception](perception) | make it see its opponent late |
//! | [Habits](habits) | make it adapt to its opponent during a match |
//! | [Motions](motions) | play `236P` and `[4]6P` one frame at a time |
//! | [Trees](trees) | choose in Rust, with `tree!` or the builder |
//! | [Chance and scores](chance) | choose by weight or by score |
//! | [Behaviours](behaviors) | act over many frames in Rust, with `yield` |
//! | [Composing](composing) | do two things at once, and keep moves as values |
//! | [A CPU in Rust](cpu) | put trees and behaviours together |
//!
//! | Reference | For |
//! |---|---|
//! | [Files](files) | nodes, expressions, knobs, includes and reloading |
//! | [Character reference](characters_reference) | steps, playheads, `learn` nodes, weights and ghosts |
//! | [Sparring reference](sparring_reference) | series, tuning, scripts, training, and many machines |
//! | [Behaviour reference](behaviors_reference) | what `behavior!` supports, and what it refuses |
//! | [Saves](saves) | the saved forms, and what survives a patch |
//! | [The fighter](fighter) | a fighting game whose CPUs are trained files: keys, rules and results |
//! | [The duel](duel) | a sword fight against a CPU in Rust: keys, rules and options |
//! | [Performance](performance) | measured figures, and their methods |
//! | [Architecture](architecture) | a map of the code |
//!
//! These pages are the crate's `docs/`. Their commands run in a checkout of the repository.

macro_rules! pages {
    ($($module:ident $file:literal)*) => {$(
        #[doc = include_str!(concat!("../../docs/", $file))]
        #[doc = concat!("\n<script>\n", include_str!("links.js"), "</script>")]
        pub mod $module {}
    )*};
}

pages! {
    architecture "architecture.md"
    behaviors "behaviors.md"
    behaviors_reference "behaviors-reference.md"
    chance "chance.md"
    characters "characters.md"
    characters_reference "characters-reference.md"
    composing "composing.md"
    coverage "coverage.md"
    cpu "cpu.md"
    duel "duel.md"
    fighter "fighter.md"
    files "files.md"
    habits "habits.md"
    motions "motions.md"
    overview "overview.md"
    perception "perception.md"
    performance "performance.md"
    recording "recording.md"
    rollback "rollback.md"
    saves "saves.md"
    sparring "sparring.md"
    sparring_reference "sparring-reference.md"
    training "training.md"
    trees "trees.md"
    tutorial "tutorial.md"
}
