//! Writes out a checked outline, with a copy of each node under each node that names it.

use alloc::{borrow::Cow, string::String, sync::Arc, vec::Vec};

use super::{
    explain,
    outline::Outline,
    vocabulary::{Deed, Vocabulary},
};
use crate::{
    DecisionTree, State,
    tree::{arena::Code, draft::Draft},
};

/// `code` has an element for each node of the outline, which its copies share. `copied` is told
/// the position of each copy in the tree, and that of its node in the outline.
pub fn graft<S: State + ?Sized + 'static, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    code: &[Code<S, R>],
    mut copied: impl FnMut(usize, usize),
) -> DecisionTree<S, R> {
    let sources = outline
        .nodes
        .iter()
        .map(|node| Some(explain::source(node, node.menu()?)));
    let sources = Vec::from_iter(sources);
    let mut draft = Draft::new();
    let mut enter = |draft: &mut Draft<S, R>, index: usize| {
        let node = &outline.nodes[index];
        copied(
            draft.push(Cow::Owned(node.name.clone()), code[index].clone()),
            index,
        );
        if let Some(source) = &sources[index] {
            draft.set_source(Arc::clone(source));
        }
        (!node.children.is_empty()).then(|| node.children.iter())
    };
    let mut path = Vec::from_iter(outline.root.and_then(|root| enter(&mut draft, root)));
    while let Some(children) = path.last_mut() {
        let Some(child) = children.next() else {
            path.pop();
            if !path.is_empty() {
                draft.step_out();
            }
            continue;
        };
        if let Some(node) = child.node {
            path.extend(enter(&mut draft, node));
            continue;
        }
        let name = Cow::Owned(String::from(&*child.name));
        match &words.deeds[&*child.name] {
            Deed::Action(action) => draft.push(name, Code::Action(Arc::clone(action))),
            Deed::Subtree(tree) => draft.graft(name, tree),
        };
    }
    draft.finish().expect("the outline was checked")
}
