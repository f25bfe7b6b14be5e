//! Bodies far longer than real ones, which are slow to compile.

use decision_tree::behavior;

use crate::fixtures::{World, actions};

/// Five hundred yields, each with a join after it.
macro_rules! long_body {
    ([$($tens:literal)*] $units:tt) => { long_body!(@ $($tens $units)*); };
    (@ $($tens:literal [$($unit:literal)*])*) => {
        behavior!(
            fn long(cx: &World, base: u32) -> Yields<u32> {
                $($(if !cx.alarm { yield base + $tens * 20 + $unit; })*)*
            }
        );
    };
}

#[allow(clippy::identity_op, clippy::erasing_op)]
#[test]
fn a_body_with_500_yields_runs() {
    long_body!(
        [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24]
        [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19]
    );
    assert_eq!(actions(long(7)), (7..507).collect::<Vec<_>>());
}

#[test]
fn a_chain_of_else_ifs_may_be_long() {
    macro_rules! chain {
        ([] $($link:tt)*) => {
            behavior!(
                fn run(_: &World, mut n: u32) -> Yields<u32> {
                    let start = n;
                    if false {} $(else if { n -= 1; n == $link } { yield start; yield n; })*
                }
            );
        };
        ([$first:tt $($doublings:tt)*] $($link:tt)*) => { chain!([$($doublings)*] $($link)* $($link)*); };
    }
    chain!([. . . . . . . .] 0 0 0);
    assert_eq!(actions(run(768)), [768, 0]);
    assert!(actions(run(769)).is_empty());
}
