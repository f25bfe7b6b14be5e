//! The fuzzers' checks, on what they found and on every way to cut a file short.

#[path = "../fuzz/promises.rs"]
#[allow(dead_code, reason = "the suite for characters uses the rest")]
mod promises;

use crate::fixtures::TACTICS;

#[test]
fn a_file_cut_off_anywhere_loads_or_is_refused() {
    (0..=TACTICS.len()).for_each(|end| promises::file(&TACTICS[..end]));
}

#[test]
fn an_expression_cut_off_anywhere_loads_or_is_refused() {
    let text = "!(cornered == true || -gap >= 1_0) and max(abs(gap), 2) % 3 != 0";
    for cut in 0..=text.len() {
        promises::expression(&text[..cut]);
        promises::expression(&text[cut..]);
    }
}

#[test]
fn presets_are_written_into_awkward_files() {
    for text in [
        "",
        "#",
        "knobs.a = 1\npresets = { easy.a = 1 }",
        "knobs.a = 1\npresets = { easy = { # why\n}, # and why\n}",
        "[presets.easy]\n[knobs]\na = 1\n[presets.z] # no newline",
        "knobs.'' = 1\nknobs.root = 3\nknobs.value = 1\npresets.easy.value = 2",
        // Mixed line endings are made alike, which must not rename anything.
        "root = 'A'\n[[nodes.A.first]]\ndo = '''a\nb'''\r\n[knobs]\na = 1",
    ] {
        promises::file(text);
    }
}
