//! The examples' files, as editors on Windows save them.

use std::{fs, path::Path};

use decision_tree::file::{FileError, TreeFile};

use crate::fixtures::only_message;

/// Each of them, with all that it includes saved by `save`.
fn read_all(save: fn(&str) -> Vec<u8>) -> Vec<Result<TreeFile, FileError>> {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("examples");
    let folders = ["duel", "src/duel", "fighter/characters"];
    let entries = folders
        .iter()
        .flat_map(|folder| fs::read_dir(examples.join(folder)).unwrap());
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension() == Some("toml".as_ref()) && !path.ends_with("Cargo.toml"));
    paths.sort();
    assert!(paths.len() >= 9, "{paths:?}");
    let supply = |path: &str| Some(save(&fs::read_to_string(path).ok()?));
    paths
        .iter()
        .map(|path| TreeFile::read_with(path.to_str().unwrap(), supply))
        .collect()
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let fingerprints = |save| {
        let files = read_all(save).into_iter().map(Result::unwrap);
        Vec::from_iter(files.map(|file| file.fingerprint(&file.knobs())))
    };
    let from_notepad =
        |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', " \r\n")).into();
    assert_eq!(fingerprints(from_notepad), fingerprints(|text| text.into()));
}

#[test]
fn utf_16_and_a_code_page_are_refused_by_name() {
    let utf_16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let code_page = |text: &str| [b"# D\xe9fense\r\n", text.as_bytes()].concat();
    for file in read_all(utf_16).into_iter().chain(read_all(code_page)) {
        assert_eq!(
            only_message(&file.unwrap_err()),
            "the file is not UTF-8 text"
        );
    }
}
