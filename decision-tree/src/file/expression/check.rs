//! Gives an expression's names their meanings, checks its types, and makes its code.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::{cell::OnceCell, iter};

use super::{Binary::*, Expr, Form, Formula, Syntax, Unary, lexer::word};
use crate::{
    Knobs, State,
    file::{
        fact::{Reading, Type},
        mistakes::{Fault, Mistakes, Span},
    },
    text::Quoted,
};

/// What names mean in an expression.
pub struct Scope<'a, S: State + ?Sized> {
    facts: &'a BTreeMap<String, Reading<S>>,
    knobs: &'a Knobs,
    /// Listed only if a message needs them.
    names: OnceCell<Vec<String>>,
}

impl<'a, S: State + ?Sized> Scope<'a, S> {
    pub fn new(facts: &'a BTreeMap<String, Reading<S>>, knobs: &'a Knobs) -> Self {
        let names = OnceCell::new();
        Self {
            facts,
            knobs,
            names,
        }
    }

    /// The code of `formula`, which means nothing if a mistake was added.
    pub fn compile(&self, formula: &Formula, wanted: Type, mistakes: &mut Mistakes) -> Expr<S> {
        let mut checker = Checker {
            scope: self,
            formula,
            mistakes,
        };
        checker.expect(&formula.syntax, wanted)
    }

    fn names(&self) -> &[String] {
        self.names.get_or_init(|| {
            let knobs = self.knobs.iter().map(|knob| knob.name().into());
            self.facts.keys().cloned().chain(knobs).collect()
        })
    }
}

struct Checker<'a, S: State + ?Sized> {
    scope: &'a Scope<'a, S>,
    formula: &'a Formula,
    mistakes: &'a mut Mistakes,
}

impl<'a, S: State + ?Sized> Checker<'a, S> {
    fn expect(&mut self, syntax: &Syntax, wanted: Type) -> Expr<S> {
        let (code, found) = self.infer(syntax);
        self.compare(&syntax.span, found, wanted);
        code
    }

    /// An unknown name has no type, so that it causes no second mistake.
    fn infer(&mut self, syntax: &Syntax) -> (Expr<S>, Option<Type>) {
        match &syntax.form {
            Form::Number(number) => (Expr::Constant(*number), Some(Type::Number)),
            Form::Truth(truth) => (Expr::Constant((*truth).into()), Some(Type::Truth)),
            Form::Name(span) => self.name(&self.formula.text[span.clone()], span),
            Form::Unary(operator, operand) => {
                let kind = match operator {
                    Unary::Not => Type::Truth,
                    Unary::Negate | Unary::Abs => Type::Number,
                };
                (self.expect(operand, kind).under(*operator), Some(kind))
            }
            Form::Chain(first, rest) => {
                let (mut code, mut found) = self.infer(first);
                let mut span = first.span.clone();
                for (operator, right) in rest {
                    let (takes, gives) = match operator {
                        Or | And => (Some(Type::Truth), Type::Truth),
                        Equal | Unequal => (found, Type::Truth),
                        Less | AtMost | Greater | AtLeast => (Some(Type::Number), Type::Truth),
                        Add | Subtract | Multiply | Divide | Remainder | Min | Max => {
                            (Some(Type::Number), Type::Number)
                        }
                    };
                    let operand = match takes {
                        Some(wanted) => {
                            self.compare(&span, found, wanted);
                            self.expect(right, wanted)
                        }
                        None => self.infer(right).0,
                    };
                    (code, found) = (code.then(*operator, operand), Some(gives));
                    span.end = right.span.end;
                }
                (code, found)
            }
        }
    }

    fn name(&mut self, name: &str, span: &Span) -> (Expr<S>, Option<Type>) {
        let scope = self.scope;
        if let Some(knob) = self.hyphenated_knob(span) {
            let span = self
                .formula
                .place
                .locate(&(span.start..span.start + knob.len()));
            let message = format!(
                "an expression cannot name the knob {}: `-` subtracts",
                Quoted(knob)
            );
            self.mistakes
                .add(Fault::at(span, message).help("rename it, with `_` for `-`"));
            return (Expr::Constant(0), None);
        }
        match (scope.facts.get(name), scope.knobs.get(name)) {
            (Some(fact), None) => return (Expr::of_fact(fact.clone()), Some(fact.kind)),
            (None, Some(value)) => return (Expr::Constant(value), Some(Type::Number)),
            // Reported once, where the knob is.
            (Some(_), Some(_)) => {}
            (None, None) => self.unknown(name, span),
        }
        (Expr::Constant(0), None)
    }

    /// The knob `parry-gap`, if that is written here. It would be read as `parry - gap`.
    fn hyphenated_knob(&self, first_word: &Span) -> Option<&'a str> {
        // Or a long difference would take the square of its length.
        const MOST_WORDS: usize = 8;
        let text = &*self.formula.text;
        let next_end = |&end: &usize| Some(end + 1 + word(text[end..].strip_prefix('-')?).len());
        let ends = iter::successors(next_end(&first_word.end), next_end).take(MOST_WORDS);
        let mut names = ends.map(|end| &text[first_word.start..end]);
        names.find(|name| self.scope.knobs.get(name).is_some())
    }

    fn unknown(&mut self, name: &str, span: &Span) {
        let message = format!("there is no fact or knob named {}", Quoted(name));
        let fault = Fault::at(self.formula.place.locate(span), message);
        let names = self.scope.names();
        self.mistakes
            .add_unknown(fault, name, names, "facts and knobs");
    }

    fn compare(&mut self, span: &Span, found: Option<Type>, wanted: Type) {
        let span = self.formula.place.locate(span);
        self.mistakes.add(match (found, wanted) {
            (Some(Type::Number), Type::Truth) => {
                Fault::at(span, "this is a number, where true or false is needed")
                    .help("compare it with something, as in `gap > 0`")
            }
            (Some(Type::Truth), Type::Number) => {
                Fault::at(span, "this is true or false, where a number is needed")
            }
            _ => return,
        });
    }
}
