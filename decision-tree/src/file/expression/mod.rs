//! The language of `if`, `weight`, `until` and the rest. docs/files.md has its grammar.
//!
//! Text becomes tokens (`lexer`) and then syntax (`parser`) when a file is read. When a tree is
//! built, `check` gives the names their meanings and makes the code that `evaluate` runs.

mod check;
mod evaluate;
mod lexer;
mod parser;
mod purpose;
mod syntax;

use alloc::{sync::Arc, vec, vec::Vec};

pub use self::{
    check::Scope,
    evaluate::{Expr, Term, Witness},
    lexer::{is_name, too_large},
    purpose::Purpose,
    syntax::{Form, Syntax},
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

    /// Where it is in the file.
    pub fn span(&self) -> Span {
        self.place.locate(&self.syntax.span)
    }

    /// The facts and knobs that it names, each with its place in the file.
    pub fn names(&self) -> Vec<(&str, Span)> {
        let (mut names, mut pending) = (Vec::new(), vec![&self.syntax]);
        while let Some(syntax) = pending.pop() {
            match &syntax.form {
                Form::Name(span) => names.push((&self.text[span.clone()], self.place.locate(span))),
                Form::List(items) => pending.extend(items),
                Form::Unary(_, operand) => pending.push(operand),
                Form::Chain(first, rest) => {
                    pending.push(first);
                    pending.extend(rest.iter().map(|(_, right)| right));
                }
                Form::Number(_) | Form::Truth(_) | Form::Text(_) => {}
            }
        }
        names
    }
}

impl Place {
    pub fn locate(&self, span: &Span) -> Span {
        match self {
            Self::From(start) => start + span.start..start + span.end,
            Self::Within(whole) => whole.clone(),
        }
    }
}
