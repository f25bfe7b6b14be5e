//! Refuses `cx.plus(cut().await)` where `plus` copies the context, which Rust would do before the wait.
//!
//! Generated code gives every type a method of that name that takes `self` and returns
//! [`ByReference`]. Lookup prefers it to a method that takes a reference, but not to the type's own
//! that takes `self`.

pub struct ByReference;

#[diagnostic::on_unimplemented(
    message = "this method copies the context before the suspension in its arguments, so the copy would have to be saved",
    label = "move the suspension into a `let` of its own, or copy the context to a typed local"
)]
pub trait IsByReference {}

#[diagnostic::do_not_recommend]
impl IsByReference for ByReference {}

// With one implementation the compiler would report a mismatch in its own words.
#[diagnostic::do_not_recommend]
impl IsByReference for Context<'_, ByReference> {}

pub fn require(_: impl IsByReference) {}

/// Gives a copy of the context if it is `Copy`. Otherwise method lookup goes on to [`NotCopy`].
pub struct Context<'a, T: ?Sized>(pub &'a T);

impl<T: Copy> Context<'_, T> {
    pub fn __copy(self) -> T {
        *self.0
    }
}

pub trait NotCopy: Sized {
    fn __copy(self) -> ByReference {
        ByReference
    }
}

impl<T: ?Sized> NotCopy for Context<'_, T> {}
