//! Tokens into syntax, by precedence climbing.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use super::{
    lexer::{Token, percentage, too_large},
    syntax::{
        Binary::{self, *},
        Form, Syntax, Unary,
    },
};
use crate::{
    file::mistakes::{Fault, Span, WHOLE_NUMBERS},
    hint::Hint,
    text::Quoted,
};

/// How deep brackets, calls, `not` and `-` may nest. It bounds every recursion over an expression.
const DEEPEST: usize = 64;

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Nothing,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

fn binding(operator: Binary) -> Binding {
    match operator {
        Or => Binding::Or,
        And => Binding::And,
        Equal | Unequal | Less | AtMost | Greater | AtLeast | In | NotIn => Binding::Comparison,
        Add | Subtract => Binding::Sum,
        Multiply | Divide | Remainder => Binding::Product,
        Min | Max => Binding::Nothing,
    }
}

/// `tokens` are those of `text`, with their `End`.
pub fn parse(text: &str, tokens: &[(Token, Span)]) -> Result<Syntax, Fault> {
    let mut parser = Parser {
        text,
        tokens,
        next: 0,
        depth: 0,
    };
    let syntax = parser.tighter_than(Binding::Nothing)?;
    match parser.peek() {
        Token::End => Ok(syntax),
        _ => Err(parser.no_operator()),
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [(Token, Span)],
    next: usize,
    depth: usize,
}

impl Parser<'_> {
    /// An operand, and the operators after it that bind more tightly than `floor`.
    fn tighter_than(&mut self, floor: Binding) -> Result<Syntax, Fault> {
        let first = self.operand()?;
        let mut rest: Vec<(Binary, Syntax)> = Vec::new();
        while let Some(operator) = self.operator()
            && binding(operator) > floor
        {
            let compares = |operator| binding(operator) == Binding::Comparison;
            if compares(operator) && rest.last().is_some_and(|&(last, _)| compares(last)) {
                return Err(Fault::at(self.span(), "comparisons cannot be chained")
                    .help("join two with `and`, as in `10 < gap and gap < 90`"));
            }
            self.next += if operator == NotIn { 2 } else { 1 };
            if rest.is_empty() {
                // Most chains have one operator, and a file keeps thousands of them.
                rest.reserve_exact(1);
            }
            let right = match operator {
                In | NotIn => self.list()?,
                _ => self.tighter_than(binding(operator))?,
            };
            rest.push((operator, right));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(Syntax {
            span: self.since(&first.span),
            form: Form::Chain(Box::new(first), rest),
        })
    }

    /// The operator that comes next. Anywhere else `in` is a name, since a fact may be called so.
    fn operator(&self) -> Option<Binary> {
        let is_in = |span| self.text_of(span).eq_ignore_ascii_case("in");
        match &self.tokens[self.next..] {
            [(Token::Operator(operator), _), ..] => Some(*operator),
            [(Token::Name, word), ..] if is_in(word) => Some(In),
            [(Token::Not, _), (Token::Name, word), ..] if is_in(word) => Some(NotIn),
            _ => None,
        }
    }

    fn list(&mut self) -> Result<Syntax, Fault> {
        let open = self.span();
        if self.peek() != Token::OpenList {
            return Err(Fault::at(
                self.tokens[self.next - 1].1.clone(),
                "a list in square brackets must follow `in`",
            )
            .help("write it as in `foe in ['Idle', 'Down']`"));
        }
        self.next += 1;
        let mut items = Vec::new();
        while self.peek() != Token::CloseList {
            if self.peek() == Token::End {
                return Err(Fault::at(open, "this bracket is never closed"));
            }
            items.push(self.nested(&open, |parser| parser.tighter_than(Binding::Comparison))?);
            match self.peek() {
                Token::Comma => self.next += 1,
                Token::CloseList | Token::End => {}
                _ => return Err(Fault::at(self.span(), "a comma is missing before this")),
            }
        }
        self.next += 1;
        let span = self.since(&open);
        Ok(Syntax {
            form: Form::List(items),
            span,
        })
    }

    fn operand(&mut self) -> Result<Syntax, Fault> {
        // TOML lets a number have a plus, so it may keep it in quotes.
        if let [(Token::Operator(Add), _), (Token::Number(_), _), ..] = self.tokens[self.next..] {
            self.next += 1;
        }
        let (token, start) = (self.peek(), self.span());
        if token == Token::OpenList {
            return Err(Fault::at(start, "a list can only follow `in`")
                .help("write it as in `foe in ['Idle', 'Down']`, and group with round brackets"));
        }
        if let Token::Close | Token::CloseList | Token::Comma | Token::End = token {
            return Err(self.no_operand());
        }
        if matches!(token, Token::Operator(operator) if operator != Subtract) {
            return Err(self.no_operand());
        }
        self.next += 1;
        let form = match (token, self.peek()) {
            (Token::Number(number), _) => {
                Form::Number(number.try_into().map_err(|_| too_large(start.clone()))?)
            }
            (Token::Truth(truth), _) => Form::Truth(truth),
            (Token::Text, _) => Form::Text(start.start + 1..start.end - 1),
            (Token::Name, Token::Open) => self.nested(&start, |parser| parser.call(&start))?,
            (Token::Name, _) => Form::Name(start.clone()),
            (Token::Not, _) => {
                let operand = self.nested(&start, |parser| parser.tighter_than(Binding::And))?;
                Form::Unary(Unary::Not, Box::new(operand))
            }
            (Token::Open, _) => {
                let inside = self.nested(&start, |parser| parser.tighter_than(Binding::Nothing))?;
                self.close(&start)?;
                inside.form
            }
            // The least number is the one whose digits alone are too large.
            (_, Token::Number(number)) if number == i64::MIN.unsigned_abs() => {
                self.next += 1;
                Form::Number(i64::MIN)
            }
            _ => Form::Unary(Unary::Negate, Box::new(self.nested(&start, Self::operand)?)),
        };
        let span = self.since(&start);
        Ok(Syntax { form, span })
    }

    fn call(&mut self, name: &Span) -> Result<Form, Fault> {
        let typed = &self.text[name.clone()];
        let operator = match &*typed.to_ascii_lowercase() {
            "min" => Some(Min),
            "max" => Some(Max),
            "abs" => None,
            _ => {
                let names = &["abs", "max", "min"].map(String::from);
                let kind = "functions";
                let message = format!("there is no function named {}", Quoted(typed));
                return Err(Fault::at(name.clone(), message).help(Hint { typed, names, kind }));
            }
        };
        let open = self.span();
        self.next += 1;
        let first = Box::new(self.tighter_than(Binding::Nothing)?);
        let mut rest = Vec::new();
        while self.peek() == Token::Comma {
            self.next += 1;
            rest.push(self.tighter_than(Binding::Nothing)?);
        }
        self.close(&open)?;
        let takes = match (operator, rest.is_empty()) {
            (None, true) => return Ok(Form::Unary(Unary::Abs, first)),
            (Some(operator), false) => {
                let rest = rest.into_iter().map(|argument| (operator, argument));
                return Ok(Form::Chain(first, rest.collect()));
            }
            (None, false) => "one number",
            (Some(_), true) => "two numbers or more",
        };
        Err(Fault::at(
            self.since(name),
            format!("`{typed}` takes {takes}"),
        ))
    }

    fn nested<T>(
        &mut self,
        opener: &Span,
        parse: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.depth == DEEPEST {
            let message = format!("this expression is more than {DEEPEST} levels deep");
            return Err(Fault::at(opener.clone(), message));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn close(&mut self, open: &Span) -> Result<(), Fault> {
        match self.peek() {
            Token::Close => self.next += 1,
            Token::End => return Err(Fault::at(open.clone(), "this bracket is never closed")),
            _ => return Err(self.no_operator()),
        }
        Ok(())
    }

    /// The next token should have started an operand.
    fn no_operand(&self) -> Fault {
        match self.tokens[..self.next].last() {
            Some((Token::Operator(Remainder), span)) => percentage(span.clone()),
            Some((_, span)) => {
                let message = format!("a number or a name must follow `{}`", self.text_of(span));
                Fault::at(span.clone(), message)
            }
            None if self.peek() == Token::End => Fault::at(self.span(), "this expression is empty"),
            None => {
                let found = self.text_of(&self.span());
                Fault::at(
                    self.span(),
                    format!("an expression cannot start with `{found}`"),
                )
            }
        }
    }

    /// The next token should have joined two operands.
    fn no_operator(&self) -> Fault {
        let span = self.span();
        match &self.tokens[self.next - 1..] {
            [_, (Token::Close | Token::CloseList, _), ..] => Fault::at(span, "this bracket was never opened"),
            [
                (Token::Number(_), whole),
                (Token::Comma, _),
                (Token::Number(_), part),
                ..,
            ] => {
                Fault::at(whole.start..part.end, "a number cannot hold a comma").help(WHOLE_NUMBERS)
            }
            [_, (Token::Comma, _), ..] => Fault::at(span, "a comma cannot join expressions")
                .help(r#"join conditions with `and` or `or`, and quote each part of a key: `["seed", "frame"]`"#),
            _ => {
                let message = format!("an operator is missing before `{}`", self.text_of(&span));
                Fault::at(span, message)
                    .help("join conditions with `and` or `or`; a name cannot hold a space")
            }
        }
    }

    fn peek(&self) -> Token {
        self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    /// From `start` to the last token taken.
    fn since(&self, start: &Span) -> Span {
        start.start..self.tokens[self.next - 1].1.end
    }

    fn text_of(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }
}
