//! Each rule fails on a planted fault, however the import is spelt.

use crate::{imports::Crate, rules};

const DRAWING: &str = "2 │ above │ high │\n1 │ below │ low │";

/// The faults of a sound crate, once `file` holds `text`.
fn faults(file: &str, text: &str) -> Vec<String> {
    let mut code = Crate::default();
    let files = [
        ("lib.rs", "pub use high::{Roof as Top}; pub use low::Base;"),
        ("low/mod.rs", "pub use self::b::B; pub struct Base;"),
        ("low/a.rs", "use super::Base; use std::fmt;"),
        ("low/b.rs", "use super::a::A;"),
        ("high.rs", "pub struct Roof;"),
        (file, text),
    ];
    for (file, text) in files {
        code.add(file.as_ref(), text);
    }
    let faults = rules::floors(&code, DRAWING).into_iter();
    faults.chain(rules::circles(&code)).collect()
}

#[test]
fn reaching_up_is_a_fault() {
    for text in [
        "use crate::high::Roof;",
        "use crate::{low::Base, high::{self as up}};",
        "use crate::high::*;",
        "use crate::Top;",
        "use super::super::high;",
        "use crate as root; type T = root::Top;",
        "#[cfg(feature = \"x\")] fn f() { assert!(crate::high::is_on()) }",
        "fn f() { Vec::<crate::Top>::new(); }",
    ] {
        let expected = "`low::a` on floor 1 uses `high` on floor 2";
        assert_eq!(faults("low/a.rs", text), [expected], "{text}");
    }
}

#[test]
fn a_circle_is_a_fault_even_through_a_re_export_or_a_folder() {
    let circle = "a circle: low::a uses low::b; low::b uses low::a";
    assert_eq!(faults("low/a.rs", "use super::b::B;"), [circle]);
    assert_eq!(faults("low/a.rs", "use crate::low::B;"), [circle]);
    assert_eq!(
        faults("low/a/part.rs", "use crate::low::B;"),
        ["a circle: low::a::part uses low::b; low::b uses low::a"]
    );
}

#[test]
fn a_module_on_no_floor_is_a_fault() {
    let expected = "`shed` must be both a module and on a floor in architecture.md";
    assert_eq!(faults("shed.rs", ""), [expected]);
}

#[test]
fn reaching_down_is_none_nor_are_docs_tests_and_code_for_the_user() {
    assert_eq!(faults("high.rs", "use crate::Base;"), [""; 0]);
    let text = "/// [`crate::Top`]
        macro_rules! top { () => { $crate::Top } }
        mod tests { use crate::Top; }";
    assert_eq!(faults("low/a.rs", text), [""; 0]);
}
