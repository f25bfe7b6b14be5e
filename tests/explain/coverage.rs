use std::thread;

use decision_tree::{Coverage, CoverageError, DecisionTreeBuilder};
use tests::snapshot;

use crate::fixtures::{Fight, comb, each_leaf_once, fighter, flat, played};

#[test]
fn each_node_counts_the_decisions_that_passed_through_it() {
    let (tree, coverage) = (fighter(), played(0..1000));
    assert_eq!(coverage.total(), 1000);
    for node in tree.nodes() {
        let passes = |&frame: &u64| tree.evaluate(&Fight::on(frame)).path().any(|on| on == node);
        let expected = (0..1000).filter(passes).count() as u64;
        assert_eq!(coverage.count(node.id()), Some(expected), "{node:?}");
    }
}

#[test]
fn unreached_leaves_are_listed_by_full_name_until_they_are_reached() {
    assert_eq!(played([]).unreached().len(), fighter().leaves().count());

    let mut coverage = played(0..1000);
    assert_eq!(
        format!("{:?}", coverage.unreached()),
        r#"[Leaf("In reach/Attacked/Defend/Parry low")]"#
    );
    let low_cut = Fight {
        high: false,
        ..Fight::on(0)
    };
    coverage.record(fighter().evaluate(&low_cut).id()).unwrap();
    assert_eq!(coverage.unreached(), []);
}

#[test]
fn counts_merged_from_threads_equal_those_of_one_thread() {
    let threads = [0, 250, 500, 750].map(|start| thread::spawn(move || played(start..start + 250)));
    let mut merged = played([]);
    for thread in threads.into_iter().rev() {
        assert_ne!(merged, played(0..1000));
        merged.merge(&thread.join().unwrap()).unwrap();
    }
    assert_eq!(merged, played(0..1000));
}

#[test]
fn an_id_from_another_tree_is_refused_and_changes_nothing() {
    let mut coverage = each_leaf_once(&flat("Mix-up", ["Low", "Throw"]));
    let before = coverage.clone();
    for other in [
        flat("Other root", ["Low", "Throw"]),
        flat("Mix-up", ["Throw", "Low"]),
        flat("Mix-up", ["a", "b", "past", "the", "end"]),
    ] {
        for leaf in other.leaves() {
            assert_eq!(
                coverage.record(leaf.id()).unwrap_err().to_string(),
                "the tree \"Mix-up\" has no node with this id; \
                 it is from another tree, or another version of this one"
            );
            assert_eq!(coverage.count(leaf.id()), None);
        }
    }
    assert_eq!(coverage, before);
}

#[test]
fn the_id_of_a_condition_is_refused() {
    let mut coverage = played([]);
    let attacked = fighter().root().child("Attacked").unwrap().id();
    assert_eq!(
        coverage.record(attacked).unwrap_err().to_string(),
        "\"In reach/Attacked\" is not a leaf; record the id of the leaf that a decision reached"
    );
    assert_eq!(coverage.total(), 0);
}

#[test]
fn counts_of_a_tree_that_differs_anywhere_are_not_merged_at_all() {
    let tree = flat("R", ["a", "b"]);
    let nested = DecisionTreeBuilder::begin("R", |_: &usize| "a")
        .add_node("a", |_| "b")
        .add_leaf("b", |_| ());
    for (other, first_difference) in [
        (flat("Q", ["a", "b"]), "R"),
        (flat("R", ["a", "c"]), "R/b"),
        (flat("R", ["a"]), "R/b"),
        (flat("R", ["a", "b", "c"]), "R/c"),
        (nested.build().unwrap(), "R/b"),
    ] {
        let mut coverage = each_leaf_once(&tree);
        let error = coverage.merge(&each_leaf_once(&other)).unwrap_err();
        assert!(matches!(error, CoverageError::DifferentTrees { .. }));
        assert_eq!(
            error.to_string(),
            format!(
                "cannot merge the counts of different trees; they first differ at {first_difference:?}"
            )
        );
        assert_eq!(coverage, each_leaf_once(&tree));
        assert_ne!(Coverage::new(&tree), Coverage::new(&other));
    }
}

#[test]
fn counts_stop_at_the_largest_number() {
    let tree = flat("R", ["a", "b"]);
    let mut coverage = each_leaf_once(&tree);
    for _ in 0..70 {
        coverage.merge(&coverage.clone()).unwrap();
    }
    coverage.record(tree.evaluate(&0).id()).unwrap();
    assert_eq!(coverage.total(), u64::MAX);
    assert_eq!(coverage.unreached(), []);
    assert_eq!(
        coverage.to_string().matches(&u64::MAX.to_string()).count(),
        3
    );
}

#[test]
fn recording_never_allocates() {
    let (tree, mut coverage) = (fighter(), played([]));
    let id = tree.evaluate(&Fight::on(0)).id();
    let allocations = allocation_counter::measure(|| coverage.record(id).unwrap());
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn the_report_has_counts_and_shares() {
    snapshot!("coverage_report", played(0..1000));
    snapshot!("coverage_report_of_nothing", played([]));
}

#[test]
fn the_report_tells_rarely_from_never_and_keeps_each_name_on_its_line() {
    let tree = flat("守る", ["nearly\nalways", "\u{1b}[31mrarely", "never"]);
    let mut coverage = Coverage::new(&tree);
    let (common, rare) = (tree.evaluate(&0).id(), tree.evaluate(&1).id());
    (0..123_456).for_each(|_| coverage.record(common).unwrap());
    coverage.record(rare).unwrap();
    snapshot!("coverage_report_extremes", coverage);
}

#[test]
fn very_deep_and_very_wide_trees_are_counted_in_linear_space() {
    for tree in [comb(50_000), flat("wide", 0..100_000)] {
        let mut coverage = each_leaf_once(&tree);
        coverage.merge(&coverage.clone()).unwrap();
        let decisions = 2 * tree.leaves().count() as u64;
        assert_eq!(coverage.count(tree.root().id()), Some(decisions));

        let report = coverage.to_string();
        assert_eq!(report.lines().count(), tree.nodes().len() + 2);
        assert!(report.lines().all(|line| line.len() < 200));
    }
}

#[test]
fn a_roll_counted_once_has_the_share_of_its_weight() {
    let tree = decision_tree::tree! { <u64>
        node("Wake up", |knockdown| decision_tree::chance([*knockdown], [("Reversal", 40), ("Block", 60)])) {
            leaf("Reversal", |_| ()),
            leaf("Block", |_| ()),
        }
    };
    let reversal = tree.find("Wake up/Reversal").unwrap().id();
    // A reversal commits the fighter, while a block lasts a frame and is chosen again.
    let count = |knockdowns: std::ops::Range<u64>| {
        let [mut every, mut once] = [(); 2].map(|()| Coverage::new(&tree));
        for knockdown in knockdowns {
            let leaf = tree.evaluate(&knockdown).id();
            for _ in 0..if leaf == reversal { 1 } else { 8 } {
                every.record(leaf).unwrap();
                once.record_once(leaf, [knockdown]).unwrap();
            }
        }
        [every, once]
    };
    let percent = |of: &Coverage<u64>| 100 * of.count(reversal).unwrap() / of.total();

    let [every, once] = count(0..10_000);
    assert_eq!(once.total(), 10_000);
    assert!((38..42).contains(&percent(&once)), "{once}");
    assert!((7..9).contains(&percent(&every)), "{every}");

    let ([_, mut early], [_, late]) = (count(0..6000), count(4000..10_000));
    early.merge(&late).unwrap();
    assert_eq!(early, once, "events that both saw count once");
    assert!(early.record_once(tree.root().id(), [0]).is_err());
}
