//! Random trees, written both as a file and with the builder.

use decision_tree::{DecisionTree, DecisionTreeBuilder, best, chance};
use proptest::{collection::vec, option, prelude::*, sample::select};

use crate::{
    expressions::{Facts, KNOB, Term, facts, number, truth, vocabulary},
    fixtures::seeded,
};

const ACTIONS: [&str; 3] = ["Cut", "a/b", "待つ"];

#[derive(Clone, Debug)]
struct Node {
    kind: &'static str,
    key: Vec<Term>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    /// Counts the nodes after this one and then the actions, so there is no cycle.
    target: usize,
    guard: Option<Term>,
    amount: Term,
}

fn node() -> impl Strategy<Value = Node> {
    let row = (0..99usize, option::of(truth(1)), number(1))
        .prop_map(|(target, guard, amount)| Row {
            target,
            guard,
            amount,
        })
        .boxed();
    let rows = prop_oneof![9 => vec(row.clone(), 1..5), 1 => vec(row, 30..40)];
    let kind = select(&["first", "chance", "best"][..]);
    (kind, vec(number(0), 1..6), rows, 0..99usize).prop_map(|(kind, key, mut rows, open)| {
        let mut open = open % rows.len();
        if kind == "first" {
            open = rows.len() - 1;
            for row in &mut rows {
                row.guard.get_or_insert(Term::Word("p"));
            }
        }
        rows[open].guard = None;
        Node { kind, key, rows }
    })
}

/// The name that a row of `nodes[index]` does, and its node if it is one.
fn target(nodes: &[Node], index: usize, row: &Row) -> (String, Option<usize>) {
    let later = nodes.len() - index - 1;
    match row.target % (later + ACTIONS.len()) {
        step if step < later => (format!("Node {}", index + 1 + step), Some(index + 1 + step)),
        step => (ACTIONS[step - later].into(), None),
    }
}

/// The tables come last to first, which must not matter.
fn file(nodes: &[Node]) -> String {
    let mut text = String::from("root = 'Node 0'\n");
    for (index, node) in nodes.iter().enumerate().rev() {
        text += &format!("[nodes.'Node {index}']\n{} = [\n", node.kind);
        for row in &node.rows {
            text += &format!("{{ do = '{}'", target(nodes, index, row).0);
            if let Some(guard) = &row.guard {
                text += &format!(", if = '{}'", guard.text());
            }
            text += &match node.kind {
                "chance" => format!(", weight = '{}' }},\n", row.amount.text()),
                "best" => format!(", score = '{}' }},\n", row.amount.text()),
                _ => " },\n".into(),
            };
        }
        text += "]\n";
        if node.kind == "chance" {
            text += &format!(
                "key = {:?}\n",
                Vec::from_iter(node.key.iter().map(Term::text))
            );
        }
    }
    text + &format!("[knobs]\nknob = {KNOB}")
}

fn built(nodes: &[Node], index: usize) -> DecisionTree<Facts> {
    let Node { kind, key, rows } = nodes[index].clone();
    let targets: Vec<_> = rows.iter().map(|row| target(nodes, index, row)).collect();
    let named: Vec<_> = targets
        .iter()
        .map(|(name, _)| name.clone())
        .zip(rows)
        .collect();
    let offers = move |facts: &Facts| -> Vec<(String, i64)> {
        let applies = |row: &Row| {
            row.guard
                .as_ref()
                .is_none_or(|guard| guard.value(facts) == 1)
        };
        let rows = named.iter().filter(|(_, row)| applies(row));
        rows.map(|(name, row)| (name.clone(), row.amount.value(facts)))
            .collect()
    };
    let mut builder = match kind {
        "first" => DecisionTreeBuilder::begin("Node 0", move |facts| offers(facts).remove(0).0),
        "best" => DecisionTreeBuilder::begin("Node 0", move |facts| best(offers(facts))),
        _ => DecisionTreeBuilder::begin("Node 0", move |facts| {
            let key = Vec::from_iter(key.iter().map(|part| part.value(facts) as u64));
            let clamp =
                |(name, weight): (_, i64)| (name, weight.max(0).try_into().unwrap_or(u32::MAX));
            chance(key, Vec::from_iter(offers(facts).into_iter().map(clamp)))
        }),
    };
    for (position, child) in targets.iter().enumerate() {
        builder = match child {
            _ if targets[..position].contains(child) => builder,
            (name, Some(node)) => builder.add_subtree(name, built(nodes, *node)),
            (name, None) => builder.add_leaf(name, |_| ()),
        };
    }
    builder.build().unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_file_and_the_builder_agree(nodes in vec(node(), 1..7), states in vec(facts(), 10)) {
        let words = ACTIONS.iter().fold(vocabulary(), |words, &name| words.action(name, |_| ()));
        let trees = [words.load(&file(&nodes)).unwrap(), built(&nodes, 0)];

        let [loaded, built] = trees.each_ref().map(|tree| {
            let ids = Vec::from_iter(tree.nodes().map(|node| (node.id(), node.full_name())));
            let decisions = Vec::from_iter(states.iter().map(|facts| {
                let odds = tree.odds(facts).unwrap().into_iter().map(|(leaf, p)| (leaf.id(), p));
                let traced = tree.trace(facts).leaf().unwrap().id();
                (tree.evaluate(facts).id(), traced, Vec::from_iter(odds))
            }));
            (ids, decisions)
        });
        prop_assert_eq!(loaded, built);
    }
}
