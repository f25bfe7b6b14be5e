//! How long the library and its macros take to compile, in a scratch crate and a debug build.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

const RUNS: usize = 3;

fn main() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let scratch = Scratch::new("user", &workspace);
    let baseline = Scratch::new("baseline", &without_code(&workspace));
    let clean_build = |scratch: &Scratch| scratch.median(|| scratch.cargo(&["clean"]));
    report(
        "clean build",
        ("its dependencies", clean_build(&baseline)),
        ("the library too", clean_build(&scratch)),
    );

    let time = |source: String| scratch.median(|| write(&scratch.0.join("src/lib.rs"), &source));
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

/// A copy of the library with its manifests and no code, which builds just its dependencies.
fn without_code(workspace: &Path) -> PathBuf {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("empty");
    let crates = ["decision-tree", "decision-tree-macros"];
    for name in crates {
        write(&copy.join(name).join("src/lib.rs"), "//! Empty.");
        copy_file(workspace, &copy, &format!("{name}/Cargo.toml"));
    }
    copy_file(workspace, &copy, "Cargo.toml");
    copy_file(workspace, &copy, "Cargo.lock");
    copy
}

fn copy_file(from: &Path, to: &Path, file: &str) {
    write(
        &to.join(file),
        &fs::read_to_string(from.join(file)).expect("a file of the workspace"),
    );
}

fn write(file: &Path, text: &str) {
    fs::create_dir_all(file.parent().expect("a folder")).expect("a scratch folder");
    fs::write(file, text).expect("a scratch file");
}

/// A crate that depends on the library.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str, workspace: &Path) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let library = workspace.join("decision-tree");
        let manifest = format!(
            "[workspace]\n[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\ndecision-tree.path = {library:?}"
        );
        write(&folder.join("Cargo.toml"), &manifest);
        write(&folder.join("src/lib.rs"), "");
        copy_file(workspace, &folder, "Cargo.lock");
        Self(folder)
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
