//! A body as a plain function, for the [editor](crate::editor).
//!
//! ```text
//! yield pad           __action = pad
//! cut().await         cut().__awaited()
//! for pad in cut()    for pad in (cut()).__items()
//! ```

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use super::{graph::hidden, parse::Function};
use crate::editor::{is_group, is_one_of, is_played_by_rustc, within};

pub fn function(function: &Function) -> TokenStream {
    let Function {
        runtime,
        type_name,
        generics,
        written: (inputs, braces),
        yields,
        returns,
        ..
    } = function;
    let (everywhere, context) = (&function.attributes.everywhere, &function.context.target);
    let (parameters, _, where_clause) = generics.split_for_impl();
    let (_, arguments, _) = function.state_generics.split_for_impl();
    let (action, body) = (hidden("action"), within(braces, plain_rust));
    // Unreachable code has its types checked but not its borrows, which differ from a real body's:
    // a lane is written three times, and a `for` holds on to its source.
    let only_types = is_played_by_rustc().then(|| {
        quote! {
            #![allow(unused)]
            #runtime::__private::editor::never_run();
        }
    });
    quote! {
        #everywhere
        impl #parameters #type_name #arguments #where_clause {
            fn __as_written(#inputs) -> #returns {
                #only_types
                use #runtime::__private::editor::body::*;
                #runtime::__private::editor::adapter_with!(#context);
                #[allow(unused)]
                let mut #action: #yields;
                #body
            }
        }
    }
}

fn plain_rust(tokens: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let (mut output, mut next) = (TokenStream::new(), 0);
    while let Some(token) = tokens.get(next) {
        let (before, after) = (&tokens[..next], &tokens[next + 1..]);
        let is = |word| is_one_of(Some(token), &[word]);
        next += 1;
        if is("yield") {
            let is_bare = after.is_empty() || is_one_of(after.first(), &[";", ","]);
            let (action, unit) = (hidden("action"), is_bare.then(|| quote!(())));
            output.extend(quote!(#action = #unit));
        } else if is("await") && is_one_of(before.last(), &["."]) {
            output.extend(quote!(__awaited()));
        } else if is("in")
            && let Some(source @ [_, ..]) = up_to_block(after)
        {
            next += source.len();
            let source = plain_rust(source.iter().cloned().collect());
            output.extend(quote!(#token (#source).__items()));
        } else if is("async")
            && let Some(header) = up_to_block(after)
        {
            // What is awaited in there is a future.
            let whole = &after[..=header.len()];
            next += whole.len();
            output.extend(quote!(#token #(#whole)*));
        } else if let TokenTree::Group(group) = token {
            output.extend([within(group, plain_rust)]);
        } else {
            output.extend([token.clone()]);
        }
    }
    output
}

/// What comes before the statement's first braces, unless those belong to something in between.
fn up_to_block(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    for (index, token) in tokens.iter().enumerate() {
        if is_group(token, Delimiter::Brace) {
            let header = &tokens[..index];
            return (!is_one_of(header.last(), &["!"])).then_some(header);
        }
        if is_one_of(
            Some(token),
            &[";", "const", "if", "loop", "match", "unsafe"],
        ) {
            break;
        }
    }
    None
}
