//! `chance`, `roll` and `odds`.

use std::collections::HashMap;

use decision_tree::{DecisionTree, DecisionTreeBuilder, EvalError, best, chance, roll, tree};
use proptest::{collection::vec, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Fight {
    key: u64,
    greed: u32,
}

fn height() -> DecisionTree<Fight, u8> {
    tree! { <Fight, u8>
        node("Height", |s| chance([7, s.key], [("High", 1), ("Low", 1)])) { leaf("High", |_| 0), leaf("Low", |_| 1) }
    }
}

/// Every `chance` in it has the same key.
fn mix_up() -> DecisionTree<Fight, u8> {
    tree! { <Fight, u8>
        node("Footsies", |s| best([("Mix-up", 0.5), ("Back off", f64::from(s.greed) / 100.0)])) {
            node("Mix-up", |s| chance([7, s.key], [("Throw", s.greed), ("Cut", 3), ("Feint", 2)])) {
                subtree("Cut", height()),
                node("Feint", |s| chance([7, s.key], [("Wait", 1), ("Cut", 3)])) {
                    leaf("Wait", |_| 2),
                    subtree("Cut", height()),
                },
                leaf("Throw", |_| 3),
            },
            leaf("Back off", |_| 4),
        }
    }
}

#[test]
fn the_macro_and_the_builder_pick_alike() {
    let built = DecisionTreeBuilder::begin("Footsies", |s: &Fight| {
        best([("Mix-up", 0.5), ("Back off", f64::from(s.greed) / 100.0)])
    })
    .add_node("Mix-up", |s| {
        chance(
            [7, s.key],
            vec![("Throw", s.greed), ("Cut", 3), ("Feint", 2)],
        )
    })
    .add_subtree("Cut", height())
    .add_node("Feint", |s| {
        chance([7, s.key], [("Wait".to_owned(), 1), ("Cut".to_owned(), 3)])
    })
    .add_leaf("Wait", |_| 2)
    .add_node("Cut", |s| chance([7, s.key], [("High", 1), ("Low", 1)]))
    .add_leaf("High", |_| 0)
    .add_leaf("Low", |_| 1)
    .parent()
    .parent()
    .add_leaf("Throw", |_| 3)
    .parent()
    .add_leaf("Back off", |_| 4);
    let fights = (0..200).flat_map(|key| [0, 3, 99].map(|greed| Fight { key, greed }));
    crate::assert_twins(&mix_up(), &built.build().unwrap(), fights);
}

#[test]
fn odds_and_traces() {
    let (tree, fight) = (mix_up(), Fight { key: 1, greed: 3 });
    let odds = tree.odds(&fight).unwrap();
    let odds: String = odds
        .iter()
        .map(|(leaf, p)| format!("{p:.5} {}\n", leaf.full_name()))
        .collect();
    tests::snapshot!(
        "chance_odds_and_trace",
        format!("{odds}\n{}", tree.trace(&fight))
    );
}

/// Fails if `count` of `trials` is over four standard deviations from the probability `p`.
#[track_caller]
fn assert_frequency(count: u32, trials: u32, p: f64) {
    let expected = f64::from(trials) * p;
    let deviation = (expected * (1.0 - p)).sqrt();
    assert!(
        (f64::from(count) - expected).abs() <= 4.0 * deviation,
        "{count} where {expected} was expected"
    );
}

/// The odds multiply the weights along a path, so this holds only if nested nodes are independent.
#[test]
fn frequencies_match_the_odds_of_nested_nodes_on_one_key() {
    let tree = mix_up();
    let mut counts = HashMap::new();
    for key in 0..40_000 {
        *counts
            .entry(tree.evaluate(&Fight { key, greed: 3 }))
            .or_insert(0) += 1;
    }
    let odds = tree.odds(&Fight { key: 0, greed: 3 }).unwrap();
    assert_eq!(counts.len(), odds.len());
    for (leaf, probability) in odds {
        assert_frequency(counts[&leaf], 40_000, probability);
    }
}

#[test]
fn consecutive_keys_show_no_pattern() {
    let tree = height();
    let sources: [&dyn Fn(u64) -> u32; 4] = [
        &|key| tree.run(&mut Fight { key, greed: 0 }).into(),
        &|key| roll([key], 2),
        &|key| roll([key << 32, 1], 2),
        &|key| roll([key, key], 2),
    ];
    for flip in sources {
        let flips: Vec<_> = (0..32_000).map(flip).collect();

        let mut runs_of_four = [0; 16];
        for run in flips.chunks(4) {
            runs_of_four[run.iter().fold(0, |bits, flip| bits * 2 + flip) as usize] += 1;
        }
        runs_of_four
            .into_iter()
            .for_each(|count| assert_frequency(count, 8_000, 1.0 / 16.0));

        for lag in [1, 2, 3, 8, 60, 256] {
            let repeats = (0..30_000).filter(|&n| flips[n] == flips[n + lag]).count();
            assert_frequency(repeats as u32, 30_000, 0.5);
        }
    }
}

type Draw = (u64, Vec<(&'static str, u32)>);

/// Takes its key and list from the state.
fn weighted() -> DecisionTree<Draw, char> {
    let root =
        DecisionTreeBuilder::begin("Pick", |(key, list): &Draw| chance([*key], list.clone()));
    "ABC"
        .chars()
        .fold(root, |builder, c| {
            builder.add_leaf(c.to_string(), move |_| c)
        })
        .build()
        .unwrap()
}

fn draw(key: u64, [a, b, c]: [u32; 3]) -> Draw {
    (key, vec![("A", a), ("B", b), ("C", c)])
}

fn picks(weights: [u32; 3], keys: u64) -> String {
    let tree = weighted();
    (0..keys)
        .map(|key| tree.run(&mut draw(key, weights)))
        .collect()
}

/// Computed by a separate program from the description in decision-tree/docs/chance.md. Replays depend on them.
#[test]
fn golden_values() {
    assert_eq!(picks([1, 2, 3], 32), "CCBCBCCACCCBAACAACBACBACCBCACCBB");
    assert_eq!(picks([u32::MAX; 3], 32), "BBACBBCABBBAAACAABAACAACCBBACCAB");
    assert_eq!(
        [
            roll([], u32::MAX),
            roll([0], u32::MAX),
            roll([1, u64::MAX], u32::MAX)
        ],
        [3793791032, 2802244910, 1389303178]
    );

    let nested = tree! { <u64, char>
        node("In reach", |_| "Défense à distance") {
            node("Défense à distance", |key| chance([7, *key], [("A", 1), ("B", 1)])) {
                leaf("A", |_| 'A'),
                leaf("B", |_| 'B'),
            },
        }
    };
    assert_eq!(
        (0..32)
            .map(|mut key| nested.run(&mut key))
            .collect::<String>(),
        "ABBBBBBBBAAABABAAABBBBBABABAABBB"
    );
}

#[test]
fn the_largest_weights_do_not_overflow() {
    let picks = picks([u32::MAX; 3], 9_000);
    for name in ['A', 'B', 'C'] {
        assert_frequency(picks.matches(name).count() as u32, 9_000, 1.0 / 3.0);
    }
}

#[test]
fn a_zero_weight_is_never_picked_unless_all_are_zero() {
    assert_eq!(picks([0, 1, 0], 500), "B".repeat(500));
    assert_eq!(picks([0, 0, 0], 500), "A".repeat(500));

    let tree = weighted();
    let odds = tree.odds(&(0, vec![("C", 0), ("A", 0)])).unwrap();
    assert_eq!((odds.len(), odds[0].0.name(), odds[0].1), (1, "C", 1.0));
}

#[test]
fn a_drifting_weight_does_not_roll_again() {
    let tree = weighted();
    for key in 0..100 {
        let picks: Vec<_> = (0..100)
            .map(|greed| tree.run(&mut draw(key, [30, greed, 0])))
            .collect();
        assert!(picks.is_sorted(), "the pick went back and forth: {picks:?}");
    }
}

#[test]
fn a_wrong_name_or_an_empty_list_is_an_error_whatever_the_roll() {
    let tree = weighted();
    for key in 0..50 {
        let wrong = tree.try_evaluate(&(key, vec![("A", 1), ("D", 0)]));
        assert!(matches!(wrong, Err(EvalError::UnknownChild { answer, .. }) if answer == "D"));
        assert!(matches!(
            tree.try_evaluate(&(key, vec![])),
            Err(EvalError::EmptyList { .. })
        ));
    }
    assert!(tree.odds(&(0, vec![("A", 1), ("D", 0)])).is_err());
    assert!(tree.odds(&(0, vec![])).is_err());
}

#[test]
fn odds_ask_only_the_conditions_that_a_roll_can_reach() {
    let tree = DecisionTreeBuilder::begin("Root", |rare: &u32| {
        chance([0], [("Usual", u32::MAX), ("Rare", *rare)])
    })
    .add_leaf("Usual", |_| ())
    .add_node("Rare", |_| "Wrong")
    .add_leaf("Right", |_| ())
    .build()
    .unwrap();
    assert!(tree.odds(&0).is_ok());
    assert!(tree.try_evaluate(&1).is_ok() && tree.odds(&1).is_err());
}

#[test]
fn lists_in_one_macro_condition_may_differ_in_length() {
    let tree = tree! { <u64, u8>
        node("Root", |n| if *n == 0 { chance([*n], [("B", 1)]) } else { chance([*n], [("B", 0), ("A", 1)]) }) {
            leaf("A", |_| 1),
            leaf("B", |_| 2),
        }
    };
    assert_eq!([0, 1].map(|mut n| tree.run(&mut n)), [2, 1]);
}

#[test]
fn roll_is_even_over_its_range() {
    let mut counts = [0; 6];
    (0..12_000).for_each(|key| counts[roll([9, key], 6) as usize] += 1);
    counts
        .into_iter()
        .for_each(|count| assert_frequency(count, 12_000, 1.0 / 6.0));
    assert_eq!([roll([5], 0), roll([5], 1)], [0, 0]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn odds_list_each_leaf_once_sum_to_one_and_include_the_pick(
        key in any::<u64>(),
        list in vec((prop::sample::select(&["A", "B", "C"][..]), prop_oneof![0..3_u32, any::<u32>()]), 1..7),
    ) {
        let (tree, state) = (weighted(), (key, list));
        let odds = tree.odds(&state).unwrap();
        prop_assert!(odds.is_sorted_by(|a, b| a.0.id() < b.0.id()));
        prop_assert!((odds.iter().map(|(_, p)| p).sum::<f64>() - 1.0).abs() < 1e-12);
        prop_assert!(odds.iter().any(|&(leaf, p)| leaf == tree.evaluate(&state) && p > 0.0));
    }
}

#[test]
fn one_condition_gives_a_name_a_chance_or_a_best() {
    let mixed = decision_tree::tree! { <(u8, u64)>
        node("Root", |&(kind, key)| match kind {
            0 => "Only by name",
            1 => chance([key], [("Low", 3), ("High", 1)]),
            _ => decision_tree::best([("High", key), ("Low", 5)]),
        }) {
            leaf("High", |_| ()),
            leaf("Low", |_| ()),
            leaf("Only by name", |_| ()),
        }
    };
    let unmixed = decision_tree::tree! { <u64>
        node("Root", |key| chance([*key], [("Low", 3), ("High", 1)])) {
            leaf("High", |_| ()),
            leaf("Low", |_| ()),
        }
    };
    let odds = |state| -> Vec<_> {
        let odds = mixed.odds(&state).unwrap();
        odds.iter().map(|(leaf, p)| (leaf.name(), *p)).collect()
    };

    assert_eq!(odds((0, 0)), [("Only by name", 1.0)]);
    assert_eq!(odds((1, 0)), [("High", 0.25), ("Low", 0.75)]);
    assert_eq!(odds((2, 9)), [("High", 1.0)]);
    for key in 0..100 {
        assert_eq!(mixed.evaluate(&(1, key)).id(), unmixed.evaluate(&key).id());
    }
}
