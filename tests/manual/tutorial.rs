//! The tutorial's commands print what the page says. `UPDATE_MANUAL=1` writes their output into it.

use std::{env, fs, path::Path, process::Command};

use super::{DOCS, blocks, page, read, root};

fn output_of(command: &str, folder: &Path) -> String {
    if let Some(grep) = command.strip_prefix("grep '") {
        let (wanted, file) = grep.split_once("' ").unwrap();
        let text = read(&folder.join(file));
        let lines = text.split_inclusive('\n');
        return lines.filter(|line| line.contains(wanted)).collect();
    }
    let step = command.strip_prefix("cargo run --release -- ").unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_tutorial"));
    let output = program.arg(step).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "slow"]
fn the_tutorial_prints_what_it_quotes() {
    let (old, folder) = (page("tutorial.md"), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("boxer.toml"), &blocks(&old, "toml")[0]).unwrap();

    let mut new = old.clone();
    for quoted in blocks(&old, "console") {
        let commands = quoted.lines().filter_map(|line| line.strip_prefix("$ "));
        let printed = commands.map(|line| format!("$ {line}\n{}", output_of(line, folder.path())));
        new = new.replace(&quoted, &String::from_iter(printed));
    }
    if env::var_os("UPDATE_MANUAL").is_some() {
        return fs::write(root().join(DOCS).join("tutorial.md"), new).unwrap();
    }
    let printed = blocks(&new, "console").concat();
    assert!(
        new == old,
        "run this again with UPDATE_MANUAL=1, and read the page. It now prints:\n{printed}"
    );
}
