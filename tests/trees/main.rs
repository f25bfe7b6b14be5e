//! Decision trees, through the public API.

mod answers;
mod best;
mod chance;
mod errors;
#[cfg(feature = "slow")]
mod huge;
mod lists;
mod model;
mod navigation;
mod reaction;
mod size;
mod states;

use std::fmt::Debug;

use decision_tree::DecisionTree;
use proptest::test_runner::{Config, RngSeed};

/// Holds a `tree!` equal to its twin from the builder, and its fused `run` equal to its own walk.
fn assert_twins<S, R>(
    checked: &DecisionTree<S, R>,
    built: &DecisionTree<S, R>,
    states: impl IntoIterator<Item = S>,
) where
    S: Clone + PartialEq + Debug,
    R: PartialEq + Debug,
{
    let outline = |tree: &DecisionTree<S, R>| {
        let nodes: Vec<_> = tree
            .nodes()
            .map(|node| (node.id(), node.full_name(), node.is_leaf()))
            .collect();
        (nodes, tree.to_string())
    };
    assert_eq!(outline(checked), outline(built));

    for state in states {
        assert_eq!(checked.evaluate(&state), built.evaluate(&state));
        assert_eq!(
            checked.trace(&state).to_string(),
            built.trace(&state).to_string()
        );
        assert_eq!(checked.trace(&state).leaf(), Ok(checked.evaluate(&state)));
        assert_eq!(checked.odds(&state), built.odds(&state));

        let outcome = |decide: &dyn Fn(&mut S) -> R| {
            let mut state = state.clone();
            (decide(&mut state), state)
        };
        let fused = outcome(&|state| checked.run(state));
        assert_eq!(
            fused,
            outcome(&|state| checked.evaluate(state).action(state))
        );
        assert_eq!(fused, outcome(&|state| built.run(state)));
    }
}

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 128,
        ..Config::default()
    }
}
