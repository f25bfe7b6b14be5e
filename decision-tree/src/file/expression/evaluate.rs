//! The code of a checked expression. Running it cannot fail, and allocates nothing.

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};

use super::syntax::{Binary, Unary};
use crate::{
    State,
    file::fact::{Band, Reading, Type},
};

/// An expression's code, with what it takes to explain it.
pub struct Term<S: State + ?Sized> {
    pub code: Expr<S>,
    pub text: Arc<str>,
    pub kind: Type,
    /// Those that it names, which the code no longer shows.
    pub knobs: Vec<(Arc<str>, i64)>,
}

impl<S: State + ?Sized> Term<S> {
    #[inline]
    pub fn holds(&self, state: &S::View<'_>, witness: &mut impl Witness<S>) -> bool {
        let holds = match &self.code {
            Expr::Test(fact, band) => band.admits(read(fact, state, witness)),
            code => code.work_out(state, witness) != 0,
        };
        witness.worked_out(self, holds.into());
        holds
    }

    #[inline]
    pub fn value(&self, state: &S::View<'_>, witness: &mut impl Witness<S>) -> i64 {
        let value = self.code.value(state, witness);
        witness.worked_out(self, value);
        value
    }

    /// Its value, if it reads no fact.
    pub fn constant(&self) -> Option<i64> {
        match self.code {
            Expr::Constant(value) => Some(value),
            _ => None,
        }
    }
}

/// Knobs are constants here, and whatever is made of constants alone is worked out already.
pub enum Expr<S: State + ?Sized> {
    Constant(i64),
    Fact(Reading<S>),
    /// Most conditions are one of these: `open`, `not open`, `gap <= reach + 20`.
    Test(Reading<S>, Band),
    /// Whether its value is one of these, which are sorted.
    Among(Box<Self>, Vec<i64>),
    /// Whether the values of two choices have one name.
    Alike(Box<[Reading<S>; 2]>),
    Unary(Unary, Box<Self>),
    Chain(Box<Self>, Vec<(Binary, Self)>),
}

/// Is told of each fact as it is read. `()` is the one that costs nothing.
pub trait Witness<S: State + ?Sized> {
    fn saw(&mut self, _fact: &Reading<S>, _value: i64) {}

    /// The facts that were seen since the last call were this term's.
    fn worked_out(&mut self, _term: &Term<S>, _value: i64) {}
}

impl<S: State + ?Sized> Witness<S> for () {}

impl<S: State + ?Sized> Expr<S> {
    pub(super) fn of_fact(fact: Reading<S>) -> Self {
        match fact.kind {
            Type::Number | Type::Choice(_) => Self::Fact(fact),
            Type::Truth => Self::Fact(fact).then(Binary::Equal, Self::Constant(1)),
        }
    }

    /// `operator` applied to this.
    pub(super) fn under(self, operator: Unary) -> Self {
        match (operator, self) {
            (_, Self::Constant(value)) => Self::Constant(operator.apply(value)),
            (Unary::Not, Self::Test(fact, band)) => {
                let inside = !band.inside;
                Self::Test(fact, Band { inside, ..band })
            }
            (_, operand) => Self::Unary(operator, Box::new(operand)),
        }
    }

    /// `operator` applied to this and `right`.
    pub(super) fn then(self, operator: Binary, right: Self) -> Self {
        match (self, right) {
            (Self::Constant(left), Self::Constant(right)) => {
                Self::Constant(operator.apply(left, || right))
            }
            (Self::Fact(fact), Self::Constant(bound)) => match operator.band(bound) {
                Some(band) => Self::Test(fact, band),
                None => Self::Fact(fact).chain(operator, Self::Constant(bound)),
            },
            (left, right) => left.chain(operator, right),
        }
    }

    fn chain(self, operator: Binary, right: Self) -> Self {
        match self {
            Self::Chain(first, mut rest) => {
                rest.push((operator, right));
                Self::Chain(first, rest)
            }
            left => Self::Chain(Box::new(left), vec![(operator, right)]),
        }
    }

    #[inline]
    fn value(&self, state: &S::View<'_>, witness: &mut impl Witness<S>) -> i64 {
        match self {
            Self::Constant(value) => *value,
            Self::Fact(fact) => read(fact, state, witness),
            Self::Test(fact, band) => band.admits(read(fact, state, witness)).into(),
            _ => self.work_out(state, witness),
        }
    }

    fn work_out(&self, state: &S::View<'_>, witness: &mut impl Witness<S>) -> i64 {
        match self {
            Self::Constant(_) | Self::Fact(_) | Self::Test(..) => self.value(state, witness),
            Self::Among(operand, values) => values
                .binary_search(&operand.value(state, witness))
                .is_ok()
                .into(),
            Self::Alike(choices) => {
                let [left, right] = choices
                    .each_ref()
                    .map(|fact| fact.name_of(read(fact, state, witness)));
                (left.is_some() && left == right).into()
            }
            Self::Unary(operator, operand) => operator.apply(operand.value(state, witness)),
            Self::Chain(first, rest) => {
                let first = first.value(state, witness);
                rest.iter().fold(first, |left, (operator, right)| {
                    operator.apply(left, || right.value(state, witness))
                })
            }
        }
    }
}

#[inline]
fn read<S: State + ?Sized>(
    fact: &Reading<S>,
    state: &S::View<'_>,
    witness: &mut impl Witness<S>,
) -> i64 {
    let value = fact.read.value(state);
    witness.saw(fact, value);
    value
}

impl Unary {
    fn apply(self, value: i64) -> i64 {
        match self {
            Self::Negate => value.saturating_neg(),
            Self::Not => (value == 0).into(),
            Self::Abs => value.saturating_abs(),
        }
    }
}

impl Binary {
    #[inline]
    fn apply(self, left: i64, right: impl FnOnce() -> i64) -> i64 {
        let right = match (self, left) {
            (Self::Or, 1) | (Self::And, 0) => return left,
            _ => right(),
        };
        match self {
            Self::Or | Self::And => right,
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide | Self::Remainder if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Remainder => left.wrapping_rem(right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::In | Self::NotIn => unreachable!("a list becomes an `Among`"),
        }
    }

    /// This with `bound` on its right, if it is a comparison.
    fn band(self, bound: i64) -> Option<Band> {
        let (least, most, inside) = match self {
            Self::Equal | Self::Unequal => (bound, bound, self == Self::Equal),
            Self::AtMost | Self::Greater => (i64::MIN, bound, self == Self::AtMost),
            Self::AtLeast | Self::Less => (bound, i64::MAX, self == Self::AtLeast),
            _ => return None,
        };
        let width = most.abs_diff(least);
        Some(Band {
            least,
            width,
            inside,
        })
    }
}
