//! Macro trees far larger than real ones, which are slow to compile.

use decision_tree::tree;

/// A `tree!` that doubles for each bit listed, which its level of nodes reads from the state.
macro_rules! binary {
    ([] $($entry:tt)*) => { tree! { <u32, u32> node("Root", |_| "0") { $($entry)* } } };
    ([$bit:literal $($bits:literal)*] $kind:ident("0", $($code:tt)*) $({ $($children:tt)* })?) => {
        binary!([$($bits)*] node("0", |n| if n & (1 << $bit) == 0 { "0" } else { "1" }) {
            $kind("0", $($code)*) $({ $($children)* })?,
            $kind("1", $($code)*) $({ $($children)* })?,
        })
    };
}

#[test]
fn a_macro_tree_of_two_thousand_nodes_compiles_and_runs() {
    let tree = binary!([0 1 2 3 4 5 6 7 8 9] leaf("0", |n| *n + 1));
    assert_eq!(tree.nodes().len(), 2048);
    for mut n in 0..1024 {
        assert_eq!(
            tree.evaluate(&n).full_name().replace('/', ""),
            format!("Root0{n:010b}")
        );
        assert_eq!(tree.run(&mut n), n + 1);
    }
}

/// A `tree!` with two levels of nodes for each token.
macro_rules! chain {
    ([] $($entry:tt)*) => { tree! { <(), u8> $($entry)* } };
    ([$_:tt $($levels:tt)*] $($entry:tt)*) => {
        chain!([$($levels)*] node("n", |()| "n") { node("n", |()| "n") { $($entry)* } })
    };
}

#[test]
fn a_macro_tree_nests_a_hundred_levels() {
    let tree = chain!([
        0 1 2 3 4 5 6 7 8 9  0 1 2 3 4 5 6 7 8 9  0 1 2 3 4 5 6 7 8 9  0 1 2 3 4 5 6 7 8 9  0 1 2 3 4 5 6 7 8 9
    ] leaf("n", |()| 7));
    assert_eq!((tree.evaluate(&()).depth(), tree.run(&mut ())), (100, 7));
}
