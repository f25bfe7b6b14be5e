//! Trees far larger than real ones, and what a decision allocates.

use std::thread;

use decision_tree::{BuildError, DecisionTree, DecisionTreeBuilder, EvalError, best, chance, tree};

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "needs --features slow")]
fn a_million_levels_need_no_more_than_a_small_stack() {
    const DEPTH: usize = 1_000_000;
    let deep = || {
        let root = DecisionTreeBuilder::begin("n", |_: &u8| "n");
        let tree = (1..DEPTH)
            .fold(root, |b, _| b.add_node("n", |_| "n"))
            .add_leaf("n", |n| *n)
            .build()
            .unwrap();
        let copy = tree.clone();
        drop(tree);
        assert_eq!(copy.run(&mut 7), 7);
        assert_eq!(copy.evaluate(&0).full_name().len(), 2 * DEPTH + 1);
        assert_eq!(copy.trace(&0).path().count(), DEPTH + 1);
        assert_eq!(copy.odds(&0).unwrap().len(), 1);
    };
    thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(deep)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_deep_outline_stops_growing_sideways() {
    let root = DecisionTreeBuilder::begin("n", |()| "n");
    let tree = (1..1000)
        .fold(root, |b, _| b.add_node("n", |()| "n"))
        .add_leaf("n", |()| ())
        .build()
        .unwrap();
    assert_eq!(
        tree.to_string().lines().last().unwrap(),
        format!("{}[1000] n", "  ".repeat(64))
    );
}

fn wide(width: usize) -> DecisionTreeBuilder<String, usize> {
    let root = DecisionTreeBuilder::begin("Wide", String::clone);
    (0..width).fold(root, |builder, n| {
        builder.add_leaf(format!("Move {n}"), move |_| n)
    })
}

#[test]
fn each_of_a_hundred_thousand_children_is_found() {
    let tree = wide(100_000).build().unwrap();
    assert!((0..100_000).all(|n| tree.run(&mut format!("Move {n}")) == n));

    let message = tree
        .try_evaluate(&"Move 54321!".into())
        .unwrap_err()
        .to_string();
    assert!(
        message.contains(r#"did you mean "Move 54321"?"#),
        "{message}"
    );
    assert!(
        message.ends_with(r#""Move 31" and 99968 more"#),
        "{message}"
    );
}

#[test]
fn a_duplicate_is_found_at_any_width() {
    for width in 1..40 {
        for twin in [0, width - 1] {
            let error = wide(width)
                .add_leaf(format!("Move {twin}"), |_| 0)
                .build()
                .unwrap_err();
            assert!(matches!(error, BuildError::DuplicateName { .. }));
        }
    }
}

#[test]
fn very_long_names_get_a_suggestion() {
    let long = |middle: &str| format!("{0}{middle}{0}", "x".repeat(100_000));
    let tree = DecisionTreeBuilder::begin("Root", String::clone)
        .add_leaf(long("attack"), |_| ())
        .add_leaf(long("defend"), |_| ())
        .build()
        .unwrap();
    let error = tree.try_evaluate(&long("defned")).unwrap_err();
    assert!(matches!(error, EvalError::UnknownChild { nearest, .. } if nearest == long("defend")));
}

#[test]
fn deciding_allocates_nothing() {
    let built = DecisionTreeBuilder::begin("Built", |n: &u64| {
        chance([*n], [("Scores", 1), ("Wide", 1)])
    })
    .add_node("Scores", |n| best([("A", *n), ("B", 50)]))
    .add_leaf("A", |_| ())
    .add_leaf("B", |_| ())
    .parent()
    .add_node("Wide", |_| "39");
    let built = (0..40)
        .fold(built, |builder, n| builder.add_leaf(n.to_string(), |_| ()))
        .build()
        .unwrap();
    let checked: DecisionTree<u64> = tree! { <u64>
        node("Checked", |n| chance([*n], [("Leaf", 1), ("Built", 1)])) {
            leaf("Leaf", |_| ()),
            subtree("Built", built.clone()),
        }
    };

    let allocations = allocation_counter::measure(|| {
        for tree in [&built, &checked] {
            for mut n in 0..100 {
                tree.evaluate(&n).action(&mut n);
                tree.run(&mut n);
                tree.try_run(&mut n).unwrap();
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
}
