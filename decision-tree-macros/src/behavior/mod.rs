//! `behavior!`: parse, lower to a control-flow graph, analyse, emit.

mod analyze;
mod emit;
mod fingerprint;
mod graph;
mod inspect;
mod lower;
mod model;
mod parse;
mod search;
mod source_text;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;
use quote::ToTokens;

use self::{analyze::Analysis, graph::Graph, lower::LoopForm};
use crate::diagnostics::Diagnostics;

pub fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Diagnostics::default();
    let parse::Invocation { functions, enums } = parse::invocation(input, &mut errors);
    let mut output = errors.into_token_stream();
    output.extend(functions.iter().map(compile));
    output.extend(enums.iter().map(|it| emit::enumeration(it, &functions)));
    output
}

/// A rejected function is emitted with an empty body, so that its users still compile.
fn compile(function: &parse::Function) -> TokenStream {
    let mut output = TokenStream::new();
    if let Some(body) = &function.body {
        match plan(function, body) {
            Ok((graph, analysis)) => {
                let version = function.attributes.save_version;
                let fingerprint = fingerprint::of(body, &graph, &analysis.storage, version);
                return emit::behavior(function, &graph, &analysis, &fingerprint);
            }
            Err(errors) => errors.to_tokens(&mut output),
        }
    }
    let graph = Graph::stub();
    if let Ok(analysis) = analyze::analyze(&graph, &mut Diagnostics::default()) {
        output.extend(emit::behavior(function, &graph, &analysis, ""));
    }
    output
}

/// Lowers and analyses `body`, again if need be, until each loop has the form that its uses need.
fn plan(function: &parse::Function, body: &syn::Block) -> Result<(Graph, Analysis), Diagnostics> {
    let mut forms: Vec<LoopForm> = Vec::new();
    loop {
        let mut errors = Diagnostics::default();
        let graph = lower::lower(function, body.clone(), &forms, &mut errors);
        match analyze::analyze(&graph, &mut errors) {
            Ok(analysis) if errors.is_empty() => return Ok((graph, analysis)),
            Ok(_) => return Err(errors),
            Err(needs) => {
                let before = forms.clone();
                forms.resize(needs.len(), LoopForm::default());
                for (form, need) in forms.iter_mut().zip(needs) {
                    form.derives |= need.derives;
                    form.copies |= need.copies;
                }
                assert!(forms != before, "a loop that has a form no longer needs it");
            }
        }
    }
}
