//! A tree with its closures left alone, for the [editor](crate::editor).

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use super::Tree;
use crate::{
    diagnostics::Diagnostics,
    editor::{is_group, is_one_of, within},
};

pub fn tree(tree: &Tree, diagnostics: &Diagnostics) -> TokenStream {
    let Tree {
        runtime,
        state,
        result,
        written,
        ..
    } = tree;
    let (receiver, calls) = (receiver(), calls(written.clone()));
    quote!({
        use #runtime::__private::editor::answers::*;
        let #receiver = #runtime::__private::editor::Entries::<#state, #result>::NEW;
        #calls;
        #diagnostics
        #receiver.__finish()
    })
}

fn receiver() -> Ident {
    Ident::new("__entries", Span::mixed_site())
}

/// Each entry, however deep, as a method call.
fn calls(entries: TokenStream) -> TokenStream {
    let (mut output, receiver) = (TokenStream::new(), receiver());
    for token in entries {
        match &token {
            TokenTree::Ident(kind) => output.extend(quote!(; #receiver.#kind)),
            TokenTree::Group(group) => match group.delimiter() {
                Delimiter::Parenthesis => output.extend([within(group, alike_answers)]),
                Delimiter::Brace | Delimiter::None => output.extend(calls(group.stream())),
                Delimiter::Bracket => {}
            },
            _ => {}
        }
    }
    output
}

/// Gives `chance(..)` and `best(..)` the type of a name, as the branches of a condition may mix them.
fn alike_answers(tokens: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let mut output = TokenStream::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            output.extend([token.clone()]);
            continue;
        };
        output.extend([within(group, alike_answers)]);
        let mut before = tokens[..index].iter().rev();
        if is_group(token, Delimiter::Parenthesis)
            && is_one_of(before.next(), &["chance", "best"])
            && !is_one_of(before.next(), &[".", "fn"])
        {
            output.extend(quote!(.__answer()));
        }
    }
    output
}
