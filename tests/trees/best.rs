//! `best`.

use decision_tree::{DecisionTreeBuilder, EvalError, Score, best, tree};

fn winner<V: Score + Copy + 'static>(scores: [V; 3]) -> &'static str {
    let checked = tree! { <[V; 3], usize>
        node("Root", |s| best([("A", s[0]), ("B", s[1]), ("C", s[2])])) {
            leaf("C", |_| 2),
            leaf("A", |_| 0),
            leaf("B", |_| 1),
        }
    };
    let built = DecisionTreeBuilder::begin("Root", |s: &[V; 3]| {
        best(vec![("A", s[0]), ("B", s[1]), ("C", s[2])])
    });
    let built = built
        .add_leaf("C", |_| 2)
        .add_leaf("A", |_| 0)
        .add_leaf("B", |_| 1)
        .build()
        .unwrap();

    let leaf = checked.evaluate(&scores);
    assert_eq!(built.evaluate(&scores), leaf);
    assert_eq!(checked.run(&mut { scores }), leaf.action(&mut { scores }));
    assert_eq!(
        checked.trace(&scores).to_string(),
        built.trace(&scores).to_string()
    );
    assert_eq!(checked.odds(&scores).unwrap(), [(leaf, 1.0)]);
    ["A", "B", "C"][leaf.action(&mut { scores })]
}

#[test]
fn the_highest_wins_and_the_first_listed_among_equals() {
    assert_eq!(winner([-3, -1, -2]), "B");
    assert_eq!(winner([1_u8, 2, 2]), "B");
    assert_eq!(winner([-0.0, 0.0, 0.0]), "A");
    assert_eq!(winner([u64::MAX - 1, u64::MAX - 1, u64::MAX]), "C");
}

#[test]
fn nan_never_beats_a_number() {
    assert_eq!(winner([f32::NAN, f32::NEG_INFINITY, f32::NAN]), "B");
    assert_eq!(winner([1.0, f64::NAN, 2.0]), "C");
    assert_eq!(winner([2.0, f64::NAN, 1.0]), "A");
    assert_eq!(winner([f64::NAN; 3]), "A");
}

#[test]
fn a_wrong_name_or_an_empty_list_is_an_error_whatever_the_scores() {
    let tree =
        DecisionTreeBuilder::begin("Root", |list: &Vec<(&'static str, i32)>| best(list.clone()))
            .add_leaf("Poke", |_| ())
            .build()
            .unwrap();
    let wrong = tree.try_evaluate(&vec![("Poke", 9), ("Pkoe", 0)]);
    assert!(matches!(wrong, Err(EvalError::UnknownChild { answer, .. }) if answer == "Pkoe"));
    assert_eq!(
        tree.trace(&vec![]).to_string(),
        "Root -> ? (best)\nerror: \"Root\" answered with an empty list. Its children are \"Poke\""
    );
}

#[test]
fn a_cloned_trace_gives_weights_and_scores_as_numbers() {
    let tree = decision_tree::tree! { <f32>
        node("Root", |s| best([("Rest", 0.25), ("Mix", *s)])) {
            leaf("Rest", |_| ()),
            node("Mix", |_| decision_tree::chance([1], [("Low", 3), ("Throw", 0)])) {
                leaf("Low", |_| ()),
                leaf("Throw", |_| ()),
            },
        }
    };
    let [root, mix] = ["Root", "Root/Mix"].map(|name| tree.find(name).unwrap().id());

    let trace = tree.trace(&0.5).clone();
    assert_eq!(trace.scores(root), Some(vec![("Rest", 0.25), ("Mix", 0.5)]));
    assert_eq!(trace.weights(mix), Some(vec![("Low", 3), ("Throw", 0)]));
    assert_eq!((trace.weights(root), trace.scores(mix)), (None, None));
    assert_eq!(tree.trace(&0.0).weights(mix), None, "off the path");
}
