//! How long the library and its macros take to compile, in a scratch crate and a debug build.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

const RUNS: usize = 5;

fn main() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let scratch = Scratch::new("user", &workspace);
    let baseline = Scratch::new("baseline", &without_code(&workspace));
    let clean = |scratch: &Scratch| {
        scratch.cargo("clean");
        scratch.cargo("build")
    };
    compare(
        "clean build",
        [
            ("its dependencies", &baseline),
            ("the library too", &scratch),
        ],
        clean,
    );

    let build = |source: &str| {
        write(&scratch.0.join("src/lib.rs"), source);
        scratch.cargo("build")
    };
    compare(
        "tree!",
        [("200 nodes", &*tree(200)), ("2,000 nodes", &tree(2000))],
        build,
    );
    compare(
        "behavior!",
        [
            ("50 yields", &*behavior(50)),
            ("500 yields", &behavior(500)),
        ],
        build,
    );
}

/// Prints the median times of two jobs, which take turns so that both meet the same machine.
fn compare<T: ?Sized>(title: &str, jobs: [(&str, &T); 2], time: impl Fn(&T) -> Duration) {
    let runs = [(); RUNS].map(|()| jobs.map(|(_, job)| time(job)));
    let [base, other] = [0, 1].map(|job| {
        let mut times = runs.map(|run| run[job]);
        times.sort();
        times[RUNS / 2]
    });
    let ([first, second], ratio) = (jobs.map(|(name, _)| name), other.div_duration_f64(base));
    println!("{title}: {first} {base:.2?}, {second} {other:.2?}, ratio {ratio:.2}");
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

    /// Runs a cargo command here, and says how long it took.
    fn cargo(&self, subcommand: &str) -> Duration {
        let mut command = Command::new(env!("CARGO"));
        command.args([subcommand, "--quiet", "--target-dir", "target"]);
        command.env("CARGO_INCREMENTAL", "0").current_dir(&self.0);
        let start = Instant::now();
        assert!(command.status().expect("cargo runs").success());
        start.elapsed()
    }
}
