//! An expression as it is parsed.

use alloc::{boxed::Box, vec::Vec};

use crate::file::mistakes::Span;

#[derive(Clone)]
pub struct Syntax {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone)]
pub enum Form {
    Number(i64),
    Truth(bool),
    /// Its letters are in the text, at this span.
    Name(Span),
    /// The name of a choice's value, at this span, without its quotes.
    Text(Span),
    /// What follows `in`.
    List(Vec<Syntax>),
    Unary(Unary, Box<Syntax>),
    /// Operators applied from left to right. It is flat, so that a long sum is not a deep one.
    Chain(Box<Syntax>, Vec<(Binary, Syntax)>),
}

// Fingerprints hash these numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Unary {
    Negate = 0,
    Not = 1,
    Abs = 2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Binary {
    Or = 0,
    And = 1,
    Equal = 2,
    Unequal = 3,
    Less = 4,
    AtMost = 5,
    Greater = 6,
    AtLeast = 7,
    Add = 8,
    Subtract = 9,
    Multiply = 10,
    Divide = 11,
    Remainder = 12,
    Min = 13,
    Max = 14,
    In = 15,
    NotIn = 16,
}
