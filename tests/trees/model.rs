//! Random builder trees against a plain recursive model.

use decision_tree::{DecisionTree, DecisionTreeBuilder, EvalError, Node};
use proptest::{collection::vec, prelude::*};

/// A condition at depth `d` answers with the child that `state[d]` picks, or wrongly for 255.
type Picks = Vec<u8>;

#[derive(Clone, Debug)]
enum Model {
    Leaf(u32),
    Node {
        children: Vec<(String, Model)>,
        grafted: bool,
    },
}

fn children(
    child: impl Strategy<Value = Model> + 'static,
) -> impl Strategy<Value = Vec<(String, Model)>> {
    // Few letters, so that cousins share names; some nodes wide enough to be indexed.
    let name =
        vec(prop::sample::select(&['a', 'b', '/', 'é'][..]), 1..4).prop_map(String::from_iter);
    let entry = (name, child).boxed();
    prop_oneof![4 => vec(entry.clone(), 1..4), 1 => vec(entry, 15..40)].prop_map(|mut children| {
        let mut seen = std::collections::HashSet::new();
        children.retain(|(name, _)| seen.insert(name.clone()));
        children
    })
}

fn model() -> impl Strategy<Value = Model> {
    any::<u32>()
        .prop_map(Model::Leaf)
        .prop_recursive(3, 40, 3, |inner| {
            (children(inner), any::<bool>())
                .prop_map(|(children, grafted)| Model::Node { children, grafted })
        })
}

fn condition(children: &[(String, Model)], depth: usize) -> impl Fn(&Picks) -> String + use<> {
    let names: Vec<_> = children.iter().map(|(name, _)| name.clone()).collect();
    move |picks| match picks[depth] {
        255 => "wrong".into(),
        pick => names[usize::from(pick) % names.len()].clone(),
    }
}

fn build(children: &[(String, Model)], depth: usize) -> DecisionTree<Picks, u32> {
    add(
        DecisionTreeBuilder::begin("root", condition(children, depth)),
        children,
        depth + 1,
    )
    .build()
    .unwrap()
}

fn add(
    builder: DecisionTreeBuilder<Picks, u32>,
    children: &[(String, Model)],
    depth: usize,
) -> DecisionTreeBuilder<Picks, u32> {
    children
        .iter()
        .cloned()
        .fold(builder, |builder, (name, child)| match child {
            Model::Leaf(value) => builder.add_leaf(name, move |_| value),
            Model::Node {
                children,
                grafted: true,
            } => builder.add_subtree(name, build(&children, depth)),
            Model::Node {
                children,
                grafted: false,
            } => add(
                builder.add_node(name, condition(&children, depth)),
                &children,
                depth + 1,
            )
            .parent(),
        })
}

impl Model {
    /// The path taken, and the leaf's value unless an answer was wrong.
    fn decide(&self, path: String, picks: &[u8]) -> (String, Option<u32>) {
        match self {
            Self::Leaf(value) => (path, Some(*value)),
            Self::Node { .. } if picks[0] == 255 => (path, None),
            Self::Node { children, .. } => {
                let (name, child) = &children[usize::from(picks[0]) % children.len()];
                child.decide(format!("{path}/{name}"), &picks[1..])
            }
        }
    }

    fn children(&self) -> &[(String, Model)] {
        match self {
            Self::Leaf(_) => &[],
            Self::Node { children, .. } => children,
        }
    }

    fn outline(&self, name: &str, depth: usize) -> String {
        let below = self
            .children()
            .iter()
            .map(|(name, child)| format!("\n{}", child.outline(name, depth + 1)));
        format!("{}{name}{}", "  ".repeat(depth), below.collect::<String>())
    }

    fn assert_matches(&self, node: Node<'_, Picks, u32>) {
        assert_eq!(node.children().len(), self.children().len());
        for (child, (name, model)) in node.children().zip(self.children()) {
            assert_eq!(
                (child.name(), child.parent(), node.child(name)),
                (&**name, Some(node), Some(child))
            );
            model.assert_matches(child);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_built_tree_agrees_with_the_model(
        children in children(model()),
        states in vec(vec(prop_oneof![9 => any::<u8>(), 1 => Just(255)], 5), 16),
    ) {
        let tree = build(&children, 0);
        let model = Model::Node { children, grafted: false };
        prop_assert_eq!(tree.to_string(), model.outline("root", 0));
        model.assert_matches(tree.root());
        for (index, node) in tree.nodes().enumerate() {
            prop_assert_eq!((node.id().index(), tree.node(node.id())), (index, Some(node)));
        }

        for mut picks in states {
            let decided = match tree.try_evaluate(&picks) {
                Ok(leaf) => (leaf.full_name(), Some(leaf.action(&mut picks))),
                Err(EvalError::UnknownChild { path, .. }) => (path, None),
                Err(other) => panic!("{other}"),
            };
            prop_assert_eq!(&decided, &model.decide("root".into(), &picks));
            prop_assert_eq!(tree.trace(&picks).path().last().unwrap().full_name(), decided.0);
        }
    }
}
