//! `behavior!`: parse, lower to a control-flow graph, analyse, emit.

mod analyze;
mod as_written;
#[cfg(test)]
mod dump;
mod emit;
mod fingerprint;
mod graph;
mod inspect;
mod lower;
mod model;
mod parameters;
mod parse;
mod search;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use self::{
    analyze::Analysis,
    graph::Graph,
    lower::{Assumption, Choices, LoopForm},
};
use crate::{diagnostics::Diagnostics, editor, source_text};

pub fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Diagnostics::default();
    let parse::Invocation {
        mut functions,
        enums,
    } = parse::invocation(input, &mut errors);
    functions.iter_mut().for_each(parameters::keep_whole);
    let mut output = TokenStream::new();
    if editor::is_asking() {
        output.extend(functions.iter().map(as_written::function));
    }
    errors.to_tokens(&mut output);
    output.extend(functions.iter().map(|it| compile(it, &[])));
    output.extend(enums.iter().map(|it| emit::enumeration(it, &functions)));
    output
}

/// A rejected function is emitted with an empty body, so that its users still compile. So is every
/// function for the editor, which has the body as written.
fn compile(function: &parse::Function, assumptions: &[Assumption]) -> TokenStream {
    let mut output = TokenStream::new();
    if let Some(body) = &function.body {
        let (graph, analysis, errors) = plan(function, body, assumptions);
        if let Some(predicate) = graph.undecided {
            return compile_both_ways(function, assumptions, &predicate);
        }
        if errors.is_empty() && !editor::is_asking() {
            let version = function.attributes.save_version;
            let fingerprint = fingerprint::of(body, &graph, &analysis.storage, version);
            return emit::behavior(function, &graph, &analysis, &fingerprint);
        }
        errors.to_tokens(&mut output);
    }
    let graph = Graph::stub();
    if let Ok(analysis) = analyze::analyze(&graph, &mut Diagnostics::default()) {
        output.extend(emit::behavior(function, &graph, &analysis, ""));
    }
    output
}

fn compile_both_ways(
    function: &parse::Function,
    assumptions: &[Assumption],
    predicate: &TokenStream,
) -> TokenStream {
    let [with, without] = [true, false].map(|holds| {
        let assumed = Assumption {
            predicate: predicate.clone(),
            holds,
        };
        compile(function, &[assumptions, &[assumed]].concat())
    });
    let runtime = &function.runtime;
    quote! {
        #[cfg(#predicate)]
        #runtime::__private::behavior::items! { #with }
        #[cfg(not(#predicate))]
        #runtime::__private::behavior::items! { #without }
    }
}

/// Lowers and analyses `body`, again if need be, until each loop has the form that its uses need.
fn plan(
    function: &parse::Function,
    body: &syn::Block,
    assumptions: &[Assumption],
) -> (Graph, Analysis, Diagnostics) {
    let mut forms: Vec<LoopForm> = Vec::new();
    loop {
        let mut errors = Diagnostics::default();
        let graph = lower::lower(
            function,
            body.clone(),
            Choices {
                loop_forms: &forms,
                assumptions,
            },
            &mut errors,
        );
        match analyze::analyze(&graph, &mut errors) {
            Ok(analysis) => return (graph, analysis, errors),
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
