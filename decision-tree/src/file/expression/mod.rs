//! The language of `if`, `weight`, `score` and `key`. docs/files.md has its grammar.
//!
//! Text becomes tokens (`lexer`) and then syntax (`parser`) when a file is read. When a tree is
//! built, `check` gives the names their meanings and makes the code that `evaluate` runs.

mod check;
mod evaluate;
mod lexer;
mod parser;

use alloc::{boxed::Box, sync::Arc, vec::Vec};

pub use self::{
    check::Scope,
    evaluate::{Expr, Witness},
    lexer::{is_name, too_large},
};
use super::mistakes::{Fault, Span};

/// An expression of a file.
#[derive(Clone)]
pub struct Formula {
    pub text: Arc<str>,
    /// Its spans are of `text`.
    pub syntax: Syntax,
    place: Place,
}

/// Where an expression's text is in the file.
#[derive(Clone)]
pub enum Place {
    /// It stands there letter for letter, from this offset.
    From(usize),
    /// It is written with escapes, so only the whole can be underlined.
    Within(Span),
}

impl Formula {
    pub fn parse(text: &str, place: Place) -> Result<Self, Fault> {
        match lexer::tokens(text).and_then(|tokens| parser::parse(text, &tokens)) {
            Ok(syntax) => Ok(Self {
                text: text.into(),
                syntax,
                place,
            }),
            Err(mut fault) => {
                fault.span = fault.span.map(|span| place.locate(&span));
                Err(fault)
            }
        }
    }
}

impl Place {
    fn locate(&self, span: &Span) -> Span {
        match self {
            Self::From(start) => start + span.start..start + span.end,
            Self::Within(whole) => whole.clone(),
        }
    }
}

#[derive(Clone)]
pub struct Syntax {
    pub form: Form,
    span: Span,
}

#[derive(Clone)]
pub enum Form {
    Number(i64),
    Truth(bool),
    /// Its letters are in the text, at this span.
    Name(Span),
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
}
