//! The methods that may follow a child. A new one is a file here, a line in [`ALL`], and a method
//! in the runtime's `__private::editor`.

mod limit;
mod map_yield;
mod until;
mod with;

use proc_macro2::TokenStream;
use syn::{Expr, ExprMethodCall, Ident};

use crate::behavior::{inspect::without_parens, source_text::source_text};

const ALL: &[Adapter] = &[
    until::ADAPTER,
    limit::ADAPTER,
    with::ADAPTER,
    map_yield::ADAPTER,
];

pub struct Adapter {
    pub name: &'static str,
    /// The error for a wrong argument.
    usage: &'static str,
    pub argument: Argument,
    pub effect: Effect,
}

pub enum Argument {
    /// A closure without parameters, written in place and made afresh for each use.
    Question,
    /// The same with one parameter, or the path of a function.
    Function,
    /// A value of this primitive type, worked out once and saved under the adapter's name.
    Saved(&'static str),
}

/// Each function is given the argument, or the place where it is saved.
pub enum Effect {
    /// Gives the condition, asked before each step, on which the child is stopped.
    Guard {
        stops: fn(TokenStream) -> TokenStream,
        /// The variant of the recorder's `Stop` that reports it.
        reported_as: &'static str,
    },
    /// Gives the child's context, from the one around it.
    Context {
        part: fn(TokenStream, TokenStream) -> TokenStream,
    },
    /// Gives a `Step`, from the child's own.
    Step {
        changed: fn(TokenStream, TokenStream) -> TokenStream,
    },
}

/// One use of an adapter.
pub struct Adapted {
    pub adapter: &'static Adapter,
    pub argument: Expr,
}

impl Adapter {
    pub fn named(name: &Ident) -> Option<&'static Self> {
        ALL.iter().find(|adapter| name == adapter.name)
    }

    pub fn unknown(name: &Ident) -> syn::Error {
        let names: Vec<_> = ALL.iter().map(|it| format!("`{}`", it.name)).collect();
        let message = format!(
            "a child has no adapter `{name}`; the adapters are {}",
            names.join(", ")
        );
        syn::Error::new(name.span(), message)
    }

    pub fn read(&'static self, call: &ExprMethodCall) -> syn::Result<Adapted> {
        let argument = call.args.first().filter(|_| call.args.len() == 1);
        match argument.map(without_parens) {
            Some(argument) if self.argument.accepts(argument) => Ok(Adapted {
                adapter: self,
                argument: argument.clone(),
            }),
            _ => Err(syn::Error::new(call.method.span(), self.usage)),
        }
    }
}

impl Argument {
    fn accepts(&self, argument: &Expr) -> bool {
        match (self, argument) {
            (Self::Saved(_), _) | (Self::Function, Expr::Path(_)) => true,
            (Self::Function, Expr::Closure(it)) => it.inputs.len() == 1 && it.capture.is_none(),
            (Self::Question, Expr::Closure(it)) => it.inputs.is_empty() && it.capture.is_none(),
            _ => false,
        }
    }
}

impl Adapted {
    /// The argument as written, without the `||` of a question or braces that formatting adds.
    pub fn text(&self) -> String {
        let Expr::Closure(closure) = &self.argument else {
            return source_text(&self.argument);
        };
        match &*closure.body {
            Expr::Block(it) if it.block.stmts.len() == 1 => source_text(&it.block.stmts[0]),
            body => source_text(body),
        }
    }

    pub fn is_guard(&self) -> bool {
        matches!(self.adapter.effect, Effect::Guard { .. })
    }
}
