/// What a tree reads and acts on. Every sized type is one already.
///
/// Implement it only for a state that borrows, so that one long-lived tree can take a fresh borrow
/// on every call. The implementing type is just a name for the family of views. It must be unsized,
/// which keeps it apart from the blanket implementation; a `[()]` field does that.
///
/// ```
/// use decision_tree::{DecisionTreeBuilder, State};
///
/// struct View<'a> { health: &'a mut u32, danger: &'a bool }
///
/// struct Agent { _unsized: [()] }
/// impl State for Agent {
///     type View<'a> = View<'a>;
/// }
///
/// let tree = DecisionTreeBuilder::<Agent>::begin_borrowing("Safe", |v| if *v.danger { "Hide" } else { "Heal" })
///     .add_leaf("Hide", |_| {})
///     .add_leaf("Heal", |v| *v.health += 1)
///     .build()?;
///
/// let mut health = 5;
/// tree.run(&mut View { health: &mut health, danger: &false });
/// assert_eq!(health, 6);
/// # Ok::<(), decision_tree::BuildError>(())
/// ```
pub trait State {
    /// The value that conditions and actions are given.
    type View<'a>;
}

impl<T> State for T {
    type View<'a> = T;
}
