//! Nodes, ids and subtrees.

use decision_tree::{DecisionTree, DecisionTreeBuilder, Node, NodeId, tree};

fn guard() -> DecisionTree<u8, u8> {
    tree! { <u8, u8>
        node("Guard", |n| if *n % 2 == 0 { "High" } else { "Low" }) { leaf("High", |_| 1), leaf("Low", |_| 2) }
    }
}

fn fighter() -> DecisionTree<u8, u8> {
    tree! { <u8, u8>
        node("Range", |n| match n { 0..10 => "Near", 10..20 => "Mid", _ => "Far" }) {
            subtree("Near", guard()),
            leaf("Mid", |_| 3),
            subtree("Far", guard()),
        }
    }
}

fn names<'t>(nodes: impl Iterator<Item = Node<'t, u8, u8>>) -> Vec<&'t str> {
    nodes.map(|node| node.name()).collect()
}

#[test]
fn subtrees_are_the_same_both_ways() {
    let built = DecisionTreeBuilder::begin("Range", |n: &u8| {
        ["Near", "Mid", "Far"][usize::from(n / 10)]
    })
    .add_subtree("Near", guard())
    .add_leaf("Mid", |_| 3)
    .add_subtree("Far", guard());
    crate::assert_twins(&fighter(), &built.build().unwrap(), 0..30);
}

#[test]
fn nodes_can_be_walked_in_every_direction() {
    let tree = fighter();
    assert_eq!(
        names(tree.nodes()),
        ["Range", "Near", "High", "Low", "Mid", "Far", "High", "Low"]
    );
    assert_eq!(
        names(tree.leaves().map(|leaf| *leaf)),
        ["High", "Low", "Mid", "High", "Low"]
    );
    assert_eq!(names(tree.root().children()), ["Near", "Mid", "Far"]);

    let leaf = tree.evaluate(&21);
    assert_eq!(names(leaf.path()), ["Range", "Far", "Low"]);
    assert_eq!((leaf.depth(), leaf.children().len()), (2, 0));
    assert_eq!(leaf.parent(), tree.root().child("Far"));
    assert_eq!(format!("{leaf:?}"), r#"Leaf("Range/Far/Low")"#);
    assert_eq!(
        (
            tree.root().parent(),
            tree.root().child("Low"),
            tree.root().as_leaf()
        ),
        (None, None, None)
    );
}

#[test]
fn a_saved_id_replays_its_decision() {
    let id = fighter().evaluate(&21).id();
    assert_eq!(size_of::<NodeId>(), 8);

    let json = serde_json::to_string(&id).unwrap();
    assert_eq!(json, r#"{"index":7,"check":2622696040}"#);
    let bytes = postcard::to_allocvec(&id).unwrap();
    for loaded in [
        serde_json::from_str(&json).unwrap(),
        postcard::from_bytes(&bytes).unwrap(),
    ] {
        assert_eq!(
            fighter()
                .node(loaded)
                .unwrap()
                .as_leaf()
                .unwrap()
                .action(&mut 0),
            2
        );
    }
}

#[test]
fn an_id_from_another_tree_finds_nothing() {
    let (fighter, guard) = (fighter(), guard());
    assert!(fighter.nodes().all(|node| guard.node(node.id()).is_none()));
    assert!(guard.nodes().all(|node| fighter.node(node.id()).is_none()));
}

#[test]
fn a_full_name_finds_its_node_whatever_slashes_it_holds() {
    let tree = decision_tree::DecisionTreeBuilder::begin("Root", |_: &()| "High")
        .add_node("High", |_| "Cut")
        .add_leaf("Cut", |_| ())
        .parent()
        .add_leaf("High/Low", |_| ())
        .add_leaf("High/Cut", |_| ())
        .build()
        .unwrap();
    let place = |name| tree.find(name).map(|node| node.id().index());

    assert_eq!(place("Root"), Some(0));
    assert_eq!(place("Root/High/Low"), Some(3));
    assert_eq!(place("Root/High/Cut"), Some(2), "the first of two");
    for stranger in [
        "",
        "High",
        "Root/",
        "Root/Hig",
        "RootHigh",
        "Root/High/Cut/",
    ] {
        assert_eq!(place(stranger), None, "{stranger:?}");
    }
}
