//! Gives an expression's names their meanings, checks its types, and makes its code.

use alloc::{boxed::Box, collections::BTreeMap, format, string::String, sync::Arc, vec::Vec};
use core::{cell::OnceCell, iter};

use super::{
    Formula, Purpose,
    evaluate::{Expr, Term},
    lexer::word,
    syntax::{
        Binary::{self, *},
        Form, Syntax, Unary,
    },
};
use crate::{
    Knobs, State,
    file::{
        fact::{Reading, Type},
        mistakes::{Fault, Mistakes, Span},
    },
    text::{Listed, Quoted},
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
    pub fn compile(&self, formula: &Formula, purpose: Purpose, mistakes: &mut Mistakes) -> Term<S> {
        let mut checker = Checker {
            purpose,
            scope: self,
            formula,
            mistakes,
            knobs: Vec::new(),
        };
        let (code, kind) = match purpose.wants() {
            Some(wanted) => (checker.expect(&formula.syntax, &wanted), Some(wanted)),
            None => checker.infer(&formula.syntax),
        };
        Term {
            code,
            text: Arc::clone(&formula.text),
            kind: kind.unwrap_or(Type::Truth),
            knobs: checker.knobs,
        }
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
    purpose: Purpose,
    mistakes: &'a mut Mistakes,
    knobs: Vec<(Arc<str>, i64)>,
}

/// Code with its type. That of a mistake has none, so that it causes no second one.
type Typed<S> = (Expr<S>, Option<Type>);

impl<'a, S: State + ?Sized> Checker<'a, S> {
    fn expect(&mut self, syntax: &Syntax, wanted: &Type) -> Expr<S> {
        if let Type::Choice(names) = wanted
            && let Some(position) = self.value_of(syntax, names)
        {
            return Expr::Constant(position);
        }
        let (code, found) = self.infer(syntax);
        self.compare(&syntax.span, found.as_ref(), wanted);
        code
    }

    fn infer(&mut self, syntax: &Syntax) -> Typed<S> {
        match &syntax.form {
            Form::Number(number) => (Expr::Constant(*number), Some(Type::Number)),
            Form::Truth(truth) => (Expr::Constant((*truth).into()), Some(Type::Truth)),
            Form::Name(span) => self.name(&self.formula.text[span.clone()], span),
            Form::Text(_) | Form::List(_) => {
                let fault = self.fault(
                    &syntax.span,
                    "a name in quotes can only be compared with a choice",
                );
                self.mistakes
                    .add(fault.help("a fact or a knob has no quotes"));
                (Expr::Constant(0), None)
            }
            Form::Unary(operator, operand) => {
                let kind = match operator {
                    Unary::Not => Type::Truth,
                    Unary::Negate | Unary::Abs => Type::Number,
                };
                (self.expect(operand, &kind).under(*operator), Some(kind))
            }
            Form::Chain(first, rest) => {
                let (mut first, mut span) = (&**first, first.span.clone());
                let mut rest = rest
                    .iter()
                    .map(|(operator, right)| (*operator, right))
                    .peekable();
                // In `'Idle' == foe`, only the right side says what the left one means.
                let is_turned = matches!(first.form, Form::Text(_));
                let turned =
                    rest.next_if(|(operator, _)| is_turned && matches!(operator, Equal | Unequal));
                let turned = turned
                    .map(|(operator, right)| (operator, core::mem::replace(&mut first, right)));
                turned
                    .into_iter()
                    .chain(rest)
                    .fold(self.infer(first), |left, (operator, right)| {
                        let joined = self.join(left, &span, operator, right);
                        span.end = right.span.end;
                        joined
                    })
            }
        }
    }

    /// `span` is that of the left side.
    fn join(
        &mut self,
        (left, found): Typed<S>,
        span: &Span,
        operator: Binary,
        right: &Syntax,
    ) -> Typed<S> {
        let (takes, gives) = match operator {
            Or | And => (Type::Truth, Type::Truth),
            Less | AtMost | Greater | AtLeast => (Type::Number, Type::Truth),
            Add | Subtract | Multiply | Divide | Remainder | Min | Max => {
                (Type::Number, Type::Number)
            }
            Equal | Unequal | In | NotIn => {
                let code = match &found {
                    Some(kind) => self.equate(left, kind, operator, right),
                    None if matches!(right.form, Form::Text(_) | Form::List(_)) => left,
                    None => self.infer(right).0,
                };
                return (code, Some(Type::Truth));
            }
        };
        self.compare(span, found.as_ref(), &takes);
        // `foe < 'Down'` is one mistake.
        if let (Some(Type::Choice(_)), Form::Text(_)) = (&found, &right.form) {
            return (left, Some(gives));
        }
        (left.then(operator, self.expect(right, &takes)), Some(gives))
    }

    fn equate(&mut self, left: Expr<S>, kind: &Type, operator: Binary, right: &Syntax) -> Expr<S> {
        let same = if let Form::List(items) = &right.form {
            let mut values =
                Vec::from_iter(items.iter().filter_map(|item| self.listed(item, kind)));
            values.sort_unstable();
            Expr::Among(Box::new(left), values)
        } else {
            match (kind, left, self.expect(right, kind)) {
                (Type::Choice(_), Expr::Fact(left), Expr::Fact(right)) => {
                    Expr::Alike(Box::new([left, right]))
                }
                (_, left, right) => return left.then(operator, right),
            }
        };
        match operator {
            Equal | In => same,
            _ => same.under(Unary::Not),
        }
    }

    fn listed(&mut self, item: &Syntax, kind: &Type) -> Option<i64> {
        if let Expr::Constant(value) = self.expect(item, kind) {
            return Some(value);
        }
        let fault = self.fault(&item.span, "a list cannot hold a fact");
        self.mistakes
            .add(fault.help("compare with `==`, and join the tests with `or`"));
        None
    }

    /// The position among a choice's `names`, if `syntax` is meant to be one of them.
    fn value_of(&mut self, syntax: &Syntax, names: &[String]) -> Option<i64> {
        let (Form::Text(span) | Form::Name(span)) = &syntax.form else {
            return None;
        };
        let typed = &self.formula.text[span.clone()];
        let position = names.iter().position(|name| name == typed);
        match (&syntax.form, position) {
            (Form::Text(_), Some(position)) => return Some(position as i64),
            (Form::Text(_), None) => {
                let fault = self.fault(
                    &syntax.span,
                    format!("this choice has no value named {}", Quoted(typed)),
                );
                self.mistakes.add_unknown(fault, typed, names, "values");
            }
            (_, Some(_)) if !self.scope.facts.contains_key(typed) => {
                let fault = self.fault(span, "a choice's value needs quotes of its own");
                self.mistakes.add(fault.help(format!("write `'{typed}'`")));
            }
            _ => return None,
        }
        Some(0)
    }

    fn fault(&self, span: &Span, message: impl core::fmt::Display) -> Fault {
        Fault::at(self.formula.place.locate(span), message)
    }

    fn name(&mut self, name: &str, span: &Span) -> Typed<S> {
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
            (Some(_), None) if self.purpose == Purpose::Knob => {
                let message = format!("{} is a fact, which a knob cannot use", Quoted(name));
                let help =
                    "a knob is worked out once, on loading; write this where the knob is used";
                self.mistakes.add(self.fault(span, message).help(help));
            }
            (Some(fact), None) => return (Expr::of_fact(fact.clone()), Some(fact.kind.clone())),
            (None, Some(value)) => {
                self.knobs.push((name.into(), value));
                return (Expr::Constant(value), Some(Type::Number));
            }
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

    fn compare(&mut self, span: &Span, found: Option<&Type>, wanted: &Type) {
        let text = &self.formula.text[span.clone()];
        let (found, help) = match (found, wanted) {
            (None, _) | (Some(Type::Number), Type::Number) | (Some(Type::Truth), Type::Truth) => {
                return;
            }
            (Some(Type::Choice(_)), Type::Choice(_)) => return,
            (Some(Type::Choice(_)), _) if self.purpose == Purpose::Banded => {
                ("a choice", self.purpose.instead_of(text))
            }
            (Some(Type::Choice(names)), _) => {
                let name = names.first().map_or("", String::as_str);
                (
                    "a choice",
                    format!("compare it with a value, as in `{text} == '{name}'`"),
                )
            }
            (Some(found), Type::Choice(names)) => (
                describe(found),
                format!("write one of its values in quotes: {}", Listed(names)),
            ),
            (Some(Type::Number), Type::Truth) => (
                "a number",
                "compare it with something, as in `gap > 0`".into(),
            ),
            (Some(Type::Truth), Type::Number) => ("true or false", self.purpose.instead_of(text)),
        };
        let fault = self.fault(
            span,
            format!("this is {found}, where {} is needed", describe(wanted)),
        );
        self.mistakes.add(fault.help(help));
    }
}

fn describe(kind: &Type) -> &'static str {
    match kind {
        Type::Number => "a number",
        Type::Truth => "true or false",
        Type::Choice(_) => "a choice's value",
    }
}
