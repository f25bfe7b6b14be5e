//! What the pages show is what a reader gets.

use super::{DOCS, assert_quotes, blocks, page, pages_in, read, root};

/// rustdoc hides a line that starts with `# `, but a git host shows it.
#[test]
fn no_example_has_a_hidden_line() {
    let pages = pages_in(DOCS).into_iter().map(|name| (page(&name), name));
    let readme = (read(&root().join("README.md")), "README.md".into());
    let mut hidden = Vec::new();
    for (text, name) in pages.chain([readme]) {
        let code = blocks(&text, "rust").concat();
        let lines = code
            .lines()
            .filter(|line| line.split_whitespace().next() == Some("#"));
        hidden.extend(lines.map(|line| format!("{name}: {line}")));
    }
    assert!(
        hidden.is_empty(),
        "write these out, in a `fn main`: {hidden:#?}"
    );
}

#[test]
fn the_duels_screen_is_its_snapshot() {
    let snapshot = read(&root().join("tests/snapshots/duel_screen.snap"));
    let rows = snapshot
        .lines()
        .filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
    let rows = Vec::from_iter(rows);
    assert_eq!(rows.len(), 24);
    assert_quotes("duel.md", rows.join("\n"));
}
