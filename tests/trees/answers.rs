//! The ways a condition can answer.

use std::borrow::Cow;

use decision_tree::{DecisionTreeBuilder, tree};

/// A condition with the children "A" and "B" means in `tree!` what it means as plain Rust.
macro_rules! same_as_plain_rust {
    ($($test:ident: $condition:expr;)*) => {$(
        #[test]
        fn $test() {
            let checked = tree! { <u8, char> node("Root", $condition) { leaf("A", |_| 'a'), leaf("B", |_| 'b') } };
            let built = DecisionTreeBuilder::<u8, char>::begin("Root", $condition)
                .add_leaf("A", |_| 'a')
                .add_leaf("B", |_| 'b');
            crate::assert_twins(&checked, &built.build().unwrap(), 0..20);
        }
    )*};
}

fn give_up() -> ! {
    panic!("gave up")
}

struct Referee;

impl Referee {
    fn stop(&self) -> ! {
        give_up()
    }
}

macro_rules! give_up {
    ($n:expr) => {{ panic!("gave up at {}", $n) }};
}

same_as_plain_rust! {
    else_if_and_let_chains: |n| if *n == 1 { "A" } else if let Some(m) = n.checked_sub(9) && m > 2 { "A" } else { "B" };
    match_with_guards: |&n| match n { 0 | 1 => "A", n if n > 9 => { "A" } _ => "B" };
    early_return: |n| { for i in 0..*n { if i == 7 { return "A"; } } "B" };
    return_from_let_else: |n| { let Some(_) = n.checked_sub(3) else { return "B" }; "A" };
    return_from_a_scrutinee: |n| match if *n == 2 { return "A" } else { *n } { 0 => "B", 1 => "B", _ => "B" };
    labelled_block: |n| 'pick: { if *n > 3 { break 'pick "A"; } "B" };
    loop_with_values: |n| { let mut n = *n; loop { match n { 0 => break "A", 1 => break "B", _ => n -= 2 } } };
    inner_breaks_are_no_answers: |n| 'outer: loop {
        let word = loop { if *n > 9 { break 'outer "A" } else if *n < 99 { break "other" } };
        if word == "other" { break "B" }
    };
    other_strings_are_left_alone: |n| {
        fn label(n: u8) -> &'static str { if n > 4 { return "big"; } "small" }
        let shout = |text: &str| { if text.is_empty() { return "none"; } "some" };
        match (label(*n), shout("x")) { ("big", "some") => "A", _ => "B" }
    };
    diverging_branches: |n| match n {
        0..10 => "A",
        10..20 => "B",
        20 => panic!("no {n}"),
        21 => core::unreachable!(),
        22 => { todo! {} }
        23 => std::process::exit(1),
        24 => give_up(),
        25 => Referee.stop(),
        26 => give_up!(n),
        _ => { give_up(); }
    };
    tails_for_each_build: |n| match n {
        0..9 => { #[cfg(test)] { "A" } #[cfg(not(test))] "B" }
        _ => { #[cfg(not(test))] { "A" } #[cfg(test)] if *n > 12 { "A" } else { "B" } }
    };
    a_borrowed_list: |n| decision_tree::chance([u64::from(*n)], &[("A", 1), ("B", 2)]);
    written_types: |n: &u8| -> &'static str { if *n > 3 { r"A" } else { "\u{42}" } };
    closure_at_the_end_of_a_block: { let limits = Box::new([3]); move |n| if *n > limits[0] { "A" } else { "B" } };
}

#[test]
#[allow(redundant_semicolons)]
fn a_fragment_of_another_macro_keeps_its_precedence() {
    macro_rules! twins {
        ($sum:expr, $either:expr, $range:expr, $statement:stmt) => {
            twins!(
                @ |n| { $statement; if *n > $sum * 2 { "A" } else if !$either { "A" } else { "B" } },
                |n| $sum * *n + $range.sum::<i32>(),
                |_| { assert_eq!($sum * 2, 6); -$sum }
            )
        };
        (@ $condition:expr, $a:expr, $b:expr) => {(
            tree! { <i32, i32> node("Root", $condition) { leaf("A", $a), leaf("B", $b) } },
            DecisionTreeBuilder::<i32, i32>::begin("Root", $condition).add_leaf("A", $a).add_leaf("B", $b),
        )};
    }
    let (checked, built) = twins!(1 + 2, cfg!(not(test)) || cfg!(test), 0..4, let _unused = 1);
    assert_eq!([6, 7].map(|mut n| checked.run(&mut n)), [-3, 27]);
    crate::assert_twins(&checked, &built.build().unwrap(), 0..20);
}

#[test]
fn the_builder_takes_owned_names_and_answers() {
    let tree =
        DecisionTreeBuilder::begin(String::from("Root"), |n: &u8| format!("Child {}", n % 2))
            .add_leaf(format!("Child {}", 0), |_| 0)
            .add_node("Child 1", |_| Cow::Borrowed("Deep"))
            .add_leaf(Cow::Owned("Deep".into()), |_| 1)
            .build()
            .unwrap();
    assert_eq!([4, 5].map(|mut n| tree.run(&mut n)), [0, 1]);
}

#[test]
fn the_builder_takes_names_that_borrow_from_loaded_data() {
    let loaded = ["Root", "Node", "Leaf", "Graft"].map(String::from);
    let inner = DecisionTreeBuilder::begin(&loaded[0], |()| "Leaf").add_leaf(&loaded[2], |()| ());
    let tree = DecisionTreeBuilder::begin(loaded[0].as_str(), |()| "Node")
        .add_node(&loaded[1], |()| "Graft")
        .add_subtree(&loaded[3], inner.build().unwrap())
        .build()
        .unwrap();
    drop(loaded);
    assert_eq!(tree.evaluate(&()).full_name(), "Root/Node/Graft/Leaf");
}

#[test]
fn an_answer_must_match_in_length_and_in_every_byte() {
    for length in 1..40 {
        let name = "a".repeat(length);
        let tree = DecisionTreeBuilder::begin("Root", String::clone)
            .add_leaf(name.clone(), |_| ())
            .build()
            .unwrap();
        assert!(tree.try_evaluate(&name).is_ok());

        let one_byte_off = (0..length).map(|at| format!("{}b{}", &name[..at], &name[at + 1..]));
        for wrong in one_byte_off.chain([name[1..].into(), format!("{name}a"), format!("\0{name}")])
        {
            assert!(
                tree.try_evaluate(&wrong).is_err(),
                "{wrong:?} matched {name:?}"
            );
        }
    }
}

#[test]
fn any_text_is_a_name() {
    let tree = tree! { <u8>
        node("a \"root\"", |n| match n { 0 => "high/low", 1 => "Défense", 2 => "面打ち", _ => "two\nlines\u{1b}[2J" }) {
            leaf("high/low", |_| ()),
            leaf("Défense", |_| ()),
            leaf("面打ち", |_| ()),
            leaf("two\nlines\u{1b}[2J", |_| ()),
        }
    };
    let names = [0, 1, 2, 3].map(|n| tree.evaluate(&n).name());
    assert_eq!(
        names,
        ["high/low", "Défense", "面打ち", "two\nlines\u{1b}[2J"]
    );
    assert_eq!(
        tree.to_string(),
        "a \"root\"\n  high/low\n  Défense\n  面打ち\n  two\\nlines\\u{1b}[2J"
    );
    assert_eq!(
        tree.trace(&3).to_string(),
        "a \"root\" -> two\\nlines\\u{1b}[2J"
    );
}
