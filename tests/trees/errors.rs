//! What the builder and the walk say about mistakes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use decision_tree::{DecisionTree, DecisionTreeBuilder, EvalError, tree};

fn refusal(add: impl FnOnce(DecisionTreeBuilder<()>) -> DecisionTreeBuilder<()>) -> String {
    let builder = DecisionTreeBuilder::begin("Root", |()| "Guard").add_node("Guard", |()| "High");
    add(builder).build().unwrap_err().to_string()
}

#[test]
fn build_names_each_mistake() {
    assert_eq!(
        refusal(|b| b.add_leaf("High", |()| ()).add_leaf("High", |()| ())),
        r#""Root/Guard" has two children named "High"; siblings need different names"#
    );
    assert_eq!(
        refusal(|b| b),
        r#"the node "Root/Guard" has no children; add some, or make it a leaf"#
    );
    assert_eq!(
        refusal(|b| b.add_leaf("", |()| ())),
        r#"a child of "Root/Guard" has an empty name"#
    );
    assert_eq!(
        refusal(|b| b
            .add_leaf("High", |()| ())
            .parent()
            .parent()
            .add_leaf("Guard", |()| ())),
        r#"`parent()` was called at the root, "Root"; only `add_node` steps into a child, so only it needs one"#
    );
    let nameless = DecisionTreeBuilder::begin("", |()| "A").add_leaf("A", |()| ());
    assert_eq!(
        nameless.build().unwrap_err().to_string(),
        "the root has an empty name"
    );
}

#[test]
fn a_subtree_is_held_to_the_same_rules() {
    let inner = || tree! { <()> node("Inner", |()| "A") { leaf("A", |()| ()) } };
    assert!(refusal(|b| b.add_subtree("", inner())).contains("empty name"));
    assert!(
        refusal(|b| b.add_subtree("High", inner()).add_leaf("High", |()| ()))
            .contains("two children")
    );
}

/// Answers with whatever the state holds.
fn echo() -> DecisionTree<&'static str> {
    DecisionTreeBuilder::begin("Root", |_| "Attacked")
        .add_node("Attacked", |answer| *answer)
        .add_leaf("Attack", |answer| *answer = "acted")
        .add_leaf("Defend", |answer| *answer = "acted")
        .build()
        .unwrap()
}

fn panic_text(run: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(run))
        .unwrap_err()
        .downcast()
        .unwrap()
}

#[test]
fn a_wrong_answer_reads_the_same_as_an_error_a_panic_and_a_trace() {
    let tree = echo();
    let expected = r#""Root/Attacked" has no child named "Defned"; did you mean "Defend"? Its children are "Attack", "Defend""#;
    let mut state = "Defned";

    assert_eq!(tree.try_evaluate(&state).unwrap_err().to_string(), expected);
    assert_eq!(tree.try_run(&mut state).unwrap_err().to_string(), expected);
    assert_eq!(tree.odds(&state).unwrap_err().to_string(), expected);
    assert_eq!(panic_text(|| _ = tree.evaluate(&state)), expected);
    assert_eq!(panic_text(|| tree.run(&mut state)), expected);
    assert_eq!(state, "Defned");

    let trace = tree.trace(&state);
    assert_eq!(
        trace.to_string(),
        format!("Root -> Attacked\nAttacked -> ?\nerror: {expected}")
    );
    assert_eq!(
        trace.path().map(|node| node.name()).collect::<Vec<_>>(),
        ["Root", "Attacked"]
    );
}

#[test]
fn the_nearest_name_sees_past_case_and_spaces() {
    for typed in ["DEFEND", "defend", " Defend", "Defend\n", "Défend", "Def"] {
        let error = echo().try_evaluate(&typed).unwrap_err();
        assert!(
            matches!(&error, EvalError::UnknownChild { nearest, .. } if nearest == "Defend"),
            "{error}"
        );
        assert!(!error.to_string().contains('\n'));
    }
}

#[test]
fn a_grafted_builder_tree_fails_with_its_new_path() {
    let tree = tree! { <&'static str> node("Outer", |_| "Graft") { subtree("Graft", echo()) } };
    let error = tree.try_run(&mut "").unwrap_err().to_string();
    assert!(
        error.starts_with(r#""Outer/Graft/Attacked" has no child named """#),
        "{error}"
    );
    assert_eq!(panic_text(|| tree.run(&mut "")), error);
}

#[test]
fn a_name_that_is_not_near_is_not_offered() {
    assert_eq!(
        echo().try_evaluate(&"Uppercut").unwrap_err().to_string(),
        r#""Root/Attacked" has no child named "Uppercut". Its children are "Attack", "Defend""#
    );
}
