//! Checks what doctests cannot: the manual's links, its TOML and the output that it quotes.

mod files;
mod links;
mod quotes;
mod tutorial;

use std::{fmt::Display, fs, path::Path};

const DOCS: &str = "decision-tree/docs";

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn page(name: &str) -> String {
    read(&root().join(DOCS).join(name))
}

/// The names of the pages in a folder of the repository, sorted.
fn pages_in(folder: &str) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.ends_with(".md"))
        .collect();
    names.sort();
    names
}

/// The text of each code block in `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    let fenced = fenced.filter_map(|block| block.split_once('\n'));
    let wanted = fenced.filter(|(tags, _)| tags.split(',').next() == Some(language));
    wanted.map(|(_, text)| format!("{text}\n")).collect()
}

#[track_caller]
fn assert_quotes(name: &str, output: impl Display) {
    let output = output.to_string();
    let lines = format!("\n{}\n", output.trim_end());
    assert!(page(name).contains(&lines), "{name} should quote:{lines}");
}
