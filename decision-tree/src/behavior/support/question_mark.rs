//! The `?` operator spelt out, so that clean-up can run on the way out. The standard library's
//! traits for it are unstable.

use core::{convert::Infallible, ops::ControlFlow};

#[diagnostic::on_unimplemented(
    message = "in a behaviour, `?` applies to a `Result`, an `Option` or a `ControlFlow`, not to `{Self}`"
)]
pub trait Try {
    type Output;
    type Residual;

    fn branch(self) -> Result<Self::Output, Self::Residual>;
}

#[diagnostic::on_unimplemented(
    message = "this `?` cannot leave a behaviour that returns `{Self}`",
    note = "the return type is the `R` of `Yields<Y, R>`"
)]
pub trait FromResidual<Residual> {
    fn from_residual(residual: Residual) -> Self;
}

impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = Result<Infallible, E>;

    #[inline]
    fn branch(self) -> Result<T, Self::Residual> {
        self.map_err(Err)
    }
}

impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Result<T, F> {
    #[inline]
    fn from_residual(Err(error): Result<Infallible, E>) -> Self {
        Err(error.into())
    }
}

impl<T> Try for Option<T> {
    type Output = T;
    type Residual = Option<Infallible>;

    #[inline]
    fn branch(self) -> Result<T, Self::Residual> {
        self.ok_or(None)
    }
}

impl<T> FromResidual<Option<Infallible>> for Option<T> {
    #[inline]
    fn from_residual(_: Option<Infallible>) -> Self {
        None
    }
}

impl<B, C> Try for ControlFlow<B, C> {
    type Output = C;
    type Residual = ControlFlow<B, Infallible>;

    #[inline]
    fn branch(self) -> Result<C, Self::Residual> {
        match self {
            Self::Continue(value) => Ok(value),
            Self::Break(value) => Err(ControlFlow::Break(value)),
        }
    }
}

impl<B, C> FromResidual<ControlFlow<B, Infallible>> for ControlFlow<B, C> {
    #[inline]
    fn from_residual(ControlFlow::Break(value): ControlFlow<B, Infallible>) -> Self {
        Self::Break(value)
    }
}
