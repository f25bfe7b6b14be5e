//! Holds each node's answers against its children.

use proc_macro2::TokenTree;

use super::{Entry, Kind, Tree, answers, children::Children};
use crate::diagnostics::Diagnostics;

pub fn check(tree: &mut Tree, diagnostics: &mut Diagnostics) {
    if let Some(root) = &mut tree.root {
        check_entry(root, "", &tree.runtime, diagnostics);
    }
}

fn check_entry(entry: &mut Entry, above: &str, runtime: &TokenTree, diagnostics: &mut Diagnostics) {
    let name = entry.name.value();
    if name.is_empty() {
        diagnostics.error(&entry.name, "a name cannot be empty");
    }
    let Kind::Node(node) = &mut entry.kind else {
        return;
    };

    let path = format!("{above}{name}");
    if node.children.is_empty() && !node.lost_a_child {
        let message = format!("the node {path:?} has no children; add some, or make it a `leaf`");
        diagnostics.error(&entry.name, message);
    }

    let mut children = Children::new(node, &path, diagnostics);
    let saw_every_answer =
        answers::resolve(&mut node.condition, &mut children, runtime, diagnostics);
    if saw_every_answer {
        children.report_unnamed(&node.children, diagnostics);
    }

    let above = format!("{path}/");
    for child in &mut node.children {
        check_entry(child, &above, runtime, diagnostics);
    }
}
