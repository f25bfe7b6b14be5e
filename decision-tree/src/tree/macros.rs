/// Makes a [`DecisionTree`](crate::DecisionTree) whose names the compiler has checked.
///
/// Needs the `macros` feature, which is on by default.
///
/// ```
/// use decision_tree::{DecisionTree, chance, tree};
///
/// struct Fight { gap: u32, seed: u64, exchange: u64 }
/// #[derive(Debug, PartialEq)]
/// enum Move { Low, Throw, Advance }
///
/// let tactics: DecisionTree<Fight, Move> = tree! { <Fight, Move>
///     node("In reach", |s| if s.gap < 40 { "Mix-up" } else { "Advance" }) {
///         node("Mix-up", |s| chance([s.seed, s.exchange], [("Low", 3), ("Throw", 1)])) {
///             leaf("Low", |_| Move::Low),
///             leaf("Throw", |_| Move::Throw),
///         },
///         leaf("Advance", |s| { s.gap -= 2; Move::Advance }),
///     }
/// };
///
/// assert_eq!(tactics.run(&mut Fight { gap: 90, seed: 7, exchange: 0 }), Move::Advance);
/// ```
///
/// # Syntax
///
/// `<State, Result>`, or `<State>` for a result of `()`, and then one `node`.
///
/// | Entry | Meaning |
/// |---|---|
/// | `node("Name", condition) { entry, .. }` | `condition` is a closure that reads `&State` and answers |
/// | `leaf("Name", action)` | `action` is a closure or function from `&mut State` to `Result` |
/// | `subtree("Name", tree)` | another tree, with a new name for its root |
///
/// # What is checked
///
/// Every answer a condition can give, through `if`, `match`, blocks, `break` and `return`, is one of:
///
/// - a string literal that names one of its children;
/// - [`chance`](crate::chance) or [`best`](crate::best), with an array of such literals written in
///   the call;
/// - something that never returns, such as `unreachable!()` or a call of a `fn give_up() -> !`.
///
/// Its branches may give different kinds. Every child is named by some answer, every node has
/// children, and siblings have different, non-empty names. So the tree cannot fail at run time,
/// except inside a `subtree` that came from the builder.
///
/// Brackets may nest 256 deep, those of the nodes and of their closures together.
#[macro_export]
macro_rules! tree {
    ($($input:tt)*) => {
        $crate::__private::tree! { $crate $($input)* }
    };
}
