//! Lists that a condition borrows from the state.

use decision_tree::{DecisionTreeBuilder, State, best, chance};

struct Fight {
    seed: u64,
    weights: Vec<(String, u32)>,
}

#[test]
fn a_borrowed_list_picks_as_its_clone_does_and_allocates_nothing() {
    let [borrowed, cloned] = [
        DecisionTreeBuilder::<Fight>::begin_chance("Mix-up", |s| chance([s.seed], &s.weights)),
        DecisionTreeBuilder::begin("Mix-up", |s: &Fight| chance([s.seed], s.weights.clone())),
    ]
    .map(|builder| {
        builder
            .add_leaf("Low", |_| ())
            .add_leaf("Throw", |_| ())
            .build()
            .unwrap()
    });

    let weights = vec![("Low".into(), 3), ("Throw".into(), 2)];
    let mut fight = Fight { seed: 0, weights };
    for seed in 0..50 {
        fight.seed = seed;
        let expected = cloned.evaluate(&fight).id();
        let heap =
            allocation_counter::measure(|| assert_eq!(borrowed.evaluate(&fight).id(), expected));
        assert_eq!(heap.count_total, 0);
    }
}

#[test]
fn a_state_that_borrows_lends_its_scores() {
    struct Scores {
        _unsized: [()],
    }
    impl State for Scores {
        type View<'a> = &'a [(&'static str, f32)];
    }

    let tree = DecisionTreeBuilder::<Scores, _>::begin_best("Root", |scores| best(&scores[..1]))
        .add_best("Footsies", |scores| best(&scores[1..]))
        .add_leaf("Poke", |_| "poke")
        .add_leaf("Wait", |_| "wait")
        .build()
        .unwrap();
    let scores = [("Footsies", 0.0), ("Poke", 0.2), ("Wait", 0.7)];
    assert_eq!(tree.run(&mut &scores[..]), "wait");
}
