//! How long the library and its macros take to compile, in a scratch crate and a debug build.

use std::{
    env, fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

const RUNS: usize = 3;

fn main() {
    let scratch = Scratch::new();

    let whole = scratch.median(|| scratch.cargo(&["clean"]));
    let ours = scratch
        .median(|| scratch.cargo(&["clean", "-p", "decision-tree", "-p", "decision-tree-macros"]));
    // The dependencies alone take no less than this difference, so the ratio errs against us.
    report(
        "clean build",
        ("its dependencies", whole.saturating_sub(ours)),
        ("the library too", whole),
    );

    let time = |source: String| scratch.median(|| scratch.write("src/lib.rs", &source));
    report(
        "tree!",
        ("200 nodes", time(tree(200))),
        ("2,000 nodes", time(tree(2000))),
    );
    report(
        "behavior!",
        ("50 yields", time(behavior(50))),
        ("500 yields", time(behavior(500))),
    );
}

fn report(title: &str, (first, base): (&str, Duration), (second, time): (&str, Duration)) {
    println!(
        "{title}: {first} {base:.2?}, {second} {time:.2?}, ratio {:.2}",
        time.div_duration_f64(base)
    );
}

/// A root, and conditions of nine leaves each.
fn tree(nodes: usize) -> String {
    let node = |name: &str, children: Vec<(String, String)>| {
        let arms: String = children
            .iter()
            .enumerate()
            .map(|(n, (child, _))| format!("{n} => {child:?},"))
            .collect();
        let entries: String = children
            .iter()
            .map(|(_, entry)| format!("{entry},\n"))
            .collect();
        format!("node({name:?}, |s| match *s {{ {arms} _ => unreachable!() }}) {{ {entries} }}")
    };
    let leaf = |n| {
        (
            format!("Leaf {n}"),
            format!("leaf(\"Leaf {n}\", |s| *s + {n})"),
        )
    };
    let branch = |n| {
        (
            format!("Node {n}"),
            node(&format!("Node {n}"), (0..9).map(leaf).collect()),
        )
    };
    let root = node("Root", (0..nodes / 10).map(branch).collect());
    format!(
        "pub fn make() -> decision_tree::DecisionTree<u32, u32> {{ decision_tree::tree! {{ <u32, u32> {root} }} }}"
    )
}

/// Each yield has a branch around it and a saved local in it.
fn behavior(yields: usize) -> String {
    let body: String = (0..yields)
        .map(|n| format!("if *cx != {n} {{ total += 1; yield total; }}\n"))
        .collect();
    format!(
        "decision_tree::behavior!(pub fn long(cx: &u32) -> Yields<u32> {{ let mut total: u32 = 0; {body} }});
         pub fn tick(agent: &mut Long) -> Option<u32> {{ agent.tick(&1) }}"
    )
}

struct Scratch(Box<Path>);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(
            Path::new(env!("CARGO_TARGET_TMPDIR"))
                .join("compile_times")
                .into(),
        );
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let library = workspace.join("decision-tree");
        fs::create_dir_all(scratch.0.join("src")).expect("a scratch folder");
        fs::copy(workspace.join("Cargo.lock"), scratch.0.join("Cargo.lock"))
            .expect("the lock file");
        scratch.write("src/lib.rs", "");
        scratch.write(
            "Cargo.toml",
            &format!("[workspace]\n[package]\nname = 'scratch'\nedition = '2024'\n[dependencies]\ndecision-tree.path = {library:?}"),
        );
        scratch
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.join(file), text).expect("a scratch file");
    }

    fn cargo(&self, arguments: &[&str]) {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(arguments)
            .args(["--quiet", "--target-dir", "target"])
            .env("CARGO_INCREMENTAL", "0");
        assert!(
            command
                .current_dir(&self.0)
                .status()
                .expect("cargo runs")
                .success()
        );
    }

    /// The time of a build that follows `prepare`.
    fn median(&self, prepare: impl Fn()) -> Duration {
        let mut times = [(); RUNS].map(|()| {
            prepare();
            let start = Instant::now();
            self.cargo(&["build"]);
            start.elapsed()
        });
        times.sort();
        times[RUNS / 2]
    }
}
