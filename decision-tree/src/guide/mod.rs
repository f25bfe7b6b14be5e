//! The manual: a guide to read in order, and a reference. It holds no code to import.
//!
//! | Guide | For |
//! |---|---|
//! | [Characters](characters) | a whole CPU in a text file, for a designer |
//! | [Trees](trees) | the builder, `tree!`, states that borrow, errors |
//! | [Chance and scores](chance) | `chance`, `best`, `roll`, `odds`, and the algorithm |
//! | [Behaviours](behaviors) | from one `yield` up to interrupts and saves |
//! | [Composing](composing) | races, joins, moves as values, input tables |
//! | [Motions](motions) | `236P` and `[4]6P`, played one frame at a time |
//! | [Delayed perception](perception) | a CPU that sees its opponent late |
//! | [Habits](habits) | a CPU that learns its opponent |
//! | [Building a CPU](cpu) | all the parts together |
//! | [Rollback](rollback) | the recipe, with ggrs |
//! | [Recording](recording) | why it did that: timelines, desyncs, and the page |
//! | [Coverage and diagrams](coverage) | what it usually does, and what it never does |
//! | [Files](files) | trees and knobs in TOML, reloaded while the game runs |
//! | [Sparring](sparring) | measure a CPU, find the loop that beats it, mend it and tune it |
//!
//! | Reference | For |
//! |---|---|
//! | [Character reference](characters_reference) | steps, playheads, `learn` nodes, weights and ghosts |
//! | [Behaviour reference](behaviors_reference) | what is supported, what is refused |
//! | [Saves](saves) | the saved form, formats, and what survives a patch |
//! | [Sparring reference](sparring_reference) | series, comparisons, scripts, and many machines |
//! | [The duel](duel) | keys, rules, options and win rates |
//! | [Performance](performance) | figures beside hand-written code and other crates |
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
    files "files.md"
    habits "habits.md"
    motions "motions.md"
    perception "perception.md"
    performance "performance.md"
    recording "recording.md"
    rollback "rollback.md"
    saves "saves.md"
    sparring "sparring.md"
    sparring_reference "sparring-reference.md"
    trees "trees.md"
}
