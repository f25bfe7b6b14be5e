//! The README and the pages under decision-tree/docs/ lead where they say, on a git host and in `cargo doc`.

use std::path::{Path, PathBuf};

use super::{DOCS, pages_in, read, root};

/// The text outside code blocks.
fn prose(page: &str) -> String {
    page.split("\n```").step_by(2).collect()
}

fn links(prose: &str) -> impl Iterator<Item = &str> {
    let outside_code = prose.split('`').step_by(2);
    outside_code.flat_map(|text| {
        text.split("](")
            .skip(1)
            .filter_map(|to| to.split(')').next())
    })
}

/// A heading's anchor, which GitHub and rustdoc make alike.
fn anchor_of(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
    let is_kept = |c: &char| c.is_alphanumeric() || "-_".contains(*c);
    let title = title.to_lowercase().replace(' ', "-");
    Some(title.chars().filter(is_kept).collect())
}

fn arrives(from: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => from.to_owned(),
        _ => from.with_file_name("").join(file),
    };
    let is_the_heading = |line| anchor_of(line).is_some_and(|found| found == anchor);
    target.exists() && (anchor.is_empty() || prose(&read(&target)).lines().any(is_the_heading))
}

/// The rows of the tables of pages, such as `| [Trees](decision-tree/docs/trees.md) | the builder |`.
fn contents(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| line.trim_start_matches("//! "));
    lines.filter(|line| line.starts_with("| [")).collect()
}

fn module_of(page: &str) -> String {
    page.trim_end_matches(".md").replace('-', "_")
}

#[test]
fn every_link_and_anchor_exists() {
    let pages = pages_in(DOCS).into_iter();
    let pages = pages.map(|name| PathBuf::from(DOCS).join(name));
    let mut broken = Vec::new();
    for page in pages.chain(["README.md".into()]) {
        let path = root().join(&page);
        for link in links(&prose(&read(&path))) {
            if !link.starts_with("https://") && !arrives(&path, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_and_cargo_doc_list_every_page_alike() {
    let mut readme = contents(&read(&root().join("README.md"))).join("\n");
    for page in pages_in(DOCS) {
        let link = format!("({DOCS}/{page})");
        assert!(readme.contains(&link), "the README should list {page}");
        readme = readme.replace(&link, &format!("({})", module_of(&page)));
    }
    let guide = read(&root().join("decision-tree/src/guide/mod.rs"));
    assert_eq!(contents(&guide), readme.lines().collect::<Vec<_>>());
}

#[test]
fn every_page_is_a_module_of_the_crate() {
    let guide = read(&root().join("decision-tree/src/guide/mod.rs"));
    for page in pages_in(DOCS) {
        let entry = format!(" {} {page:?}\n", module_of(&page));
        assert!(guide.contains(&entry), "`pages!` should have{entry}");
    }
}
