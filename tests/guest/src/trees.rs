//! `tree!` as a guest.

use ai::{DecisionTree, best, chance, tree};

/// Every kind of entry and answer.
#[must_use]
pub fn every_form(limit: u8) -> DecisionTree<u8, u8> {
    tree! { <u8, u8>
        /// Entries may be documented.
        node("Root", move |n| -> &'static str {
            if *n > limit {
                return "Graft";
            }
            match n {
                0 => "Chance",
                1 => "Best",
                2 => unreachable!(),
                4 => give_up(),
                _ => "Only",
            }
        }) {
            node("Chance", |n| chance([u64::from(*n)], [("Never", 0), ("Always", 1)])) {
                leaf("Never", |_| 0),
                leaf("Always", |_| 1),
            },
            node("Best", |n| best([("Own", *n), ("Two", 2)])) {
                leaf("Own", |n| *n),
                leaf("Two", |_| 2),
            },
            node("Only", |_| "Child") { leaf("Child", |_| 3) },
            subtree("Graft", no_prelude::parity()),
        }
    }
}

fn give_up() -> ! {
    panic!("gave up")
}

/// A tree whose actions return nothing.
#[must_use]
pub fn unit_result() -> DecisionTree<u8> {
    tree! { <u8> node("Root", |n| if *n == 0 { "Up" } else { "Down" }) { leaf("Up", |n| *n += 1), leaf("Down", |n| *n -= 1) } }
}

#[no_implicit_prelude]
mod no_prelude {
    pub fn parity() -> ::ai::DecisionTree<u8, u8> {
        ::ai::tree! { <u8, u8>
            node("Parity", |n| ::ai::best([("Even", 1 - *n % 2), ("Odd", *n % 2)])) {
                leaf("Even", |_| 10),
                leaf("Odd", |_| 11),
            }
        }
    }
}

macro_rules! either {
    ($state:ty, $name:literal, |$s:ident| $test:expr, $yes:expr => $action:expr, $($rest:tt)*) => {
        tree! { <$state, u8>
            node($name, |$s| if $test { $yes } else { "No" }) { leaf($yes, $action), $($rest)* }
        }
    };
}

macro_rules! with_condition {
    ($condition:expr, $($name:literal => $value:expr),*) => {
        tree! { <u8, u8> node("Root", $condition) { $(leaf($name, |_| $value)),* } }
    };
}

/// Trees put together from the fragments of other macros.
#[must_use]
pub fn from_fragments() -> [DecisionTree<u8, u8>; 2] {
    [
        either!(u8, "Big", |n| *n > 9, "Yes" => |n| *n, leaf("No", |_| 0)),
        with_condition!(|n| if *n > 9 { "Yes" } else { "No" }, "Yes" => 10, "No" => 0),
    ]
}

/// The user's variables may have the names of the macro's own.
#[must_use]
pub fn same_names(assembly: u8, entry0: u8, state: u8) -> DecisionTree<u8, u8> {
    tree! { <u8, u8>
        node("Root", move |tree| if *tree == assembly { "A" } else { "B" }) {
            leaf("A", move |_| entry0),
            leaf("B", move |_| state),
        }
    }
}

#[test]
fn the_trees_run() {
    assert_eq!(
        [0, 1, 3, 10, 11].map(|mut n| every_form(9).run(&mut n)),
        [1, 2, 3, 10, 11]
    );
    assert_eq!(unit_result().evaluate(&0).name(), "Up");
    for tree in from_fragments() {
        assert_eq!([9, 10].map(|mut n| tree.run(&mut n)), [0, 10]);
    }
    assert_eq!([1, 0].map(|mut n| same_names(1, 2, 3).run(&mut n)), [2, 3]);
}
