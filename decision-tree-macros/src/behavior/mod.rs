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
    let mut errors = Diagnostics::default();
    if let Some(body) = &function.body {
        let graph = lower::lower(function, body.clone(), &mut errors);
        let analysis = analyze::analyze(&graph, &mut errors);
        if errors.is_empty() {
            let fingerprint = fingerprint::of(
                body,
                &graph,
                &analysis.storage,
                function.attributes.save_version,
            );
            return emit::behavior(function, &graph, &analysis, &fingerprint);
        }
    }
    let graph = graph::Graph::stub();
    let analysis = analyze::analyze(&graph, &mut errors);
    let mut output = errors.into_token_stream();
    output.extend(emit::behavior(function, &graph, &analysis, ""));
    output
}
