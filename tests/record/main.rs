//! The recorder, through its public API.

mod behaviors;
mod decisions;
mod duel;
mod files;
mod large;
mod rollback;
mod running;
mod saves;
mod scopes;
mod seen;
mod skirmish;
mod stops;

use decision_tree::{
    DecisionTree,
    record::{self, Recorder},
    tree,
};

/// Goes right for an even number and left for an odd one.
fn sides() -> DecisionTree<u32> {
    tree! { <u32>
        node("Side", |n| if n % 2 == 0 { "Right" } else { "Left" }) {
            leaf("Left", |_| ()),
            leaf("Right", |_| ()),
        }
    }
}

/// Records, for each `(frame, n)`, that the agent "cpu" saw `n` and asked [`sides`].
fn play(recorder: &mut Recorder, frames: impl IntoIterator<Item = (u32, u32)>) {
    let tree = sides();
    for (frame, mut n) in frames {
        recorder.frame(frame, || {
            record::agent("cpu", || {
                record::value("n", &n);
                tree.run(&mut n);
            })
        });
    }
}

fn played(frames: impl IntoIterator<Item = (u32, u32)>) -> Recorder {
    let mut recorder = Recorder::new();
    play(&mut recorder, frames);
    recorder
}

/// The timeline's lines, with single spaces.
fn lines(recorder: &Recorder) -> Vec<String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    recorder.to_string().lines().map(tidy).collect()
}
