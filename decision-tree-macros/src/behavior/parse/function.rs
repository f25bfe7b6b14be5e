//! A function: its checked signature, and its body.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    FnArg, GenericArgument, GenericParam, Generics, Pat, PatType, PathArguments, ReturnType,
    Signature, Type, Visibility,
    parse::{ParseStream, Parser},
    parse_quote,
    visit_mut::VisitMut,
};

use super::{Attributes, type_name};
use crate::behavior::{
    graph::hidden,
    inspect::{canonical_text, find_ident},
};
use crate::{
    diagnostics::Diagnostics,
    input::{Ungroup, open_let_fragments, too_deep},
};

/// Brackets within brackets. The stages recurse on nesting, as does the compiler after them.
const MAX_NESTING: usize = 100;

pub struct Function {
    /// The runtime crate, as `$crate` or a path.
    pub runtime: TokenTree,
    pub attributes: Attributes,
    pub vis: Visibility,
    pub name: Ident,
    pub type_name: Ident,
    /// As written.
    pub generics: Generics,
    /// Without the lifetimes that only the context has, which each call chooses afresh.
    pub state_generics: Generics,
    pub context: Context,
    pub params: Vec<PatType>,
    pub yields: Type,
    pub returns: Type,
    /// `None` once an error has been reported for this function.
    pub body: Option<syn::Block>,
    /// All the parameters, and the body, whatever is wrong with them.
    pub written: (TokenStream, Group),
}

pub struct Context {
    pub ident: Ident,
    pub mutable: bool,
    /// The `T` of `&mut T`.
    pub target: Type,
}

pub fn read(
    input: ParseStream,
    mut attributes: Attributes,
    runtime: &TokenTree,
    errors: &mut Diagnostics,
) -> syn::Result<Option<Function>> {
    let vis = input.parse()?;
    let mut signature: Signature = input.parse()?;
    let TokenTree::Group(braces) = input.parse()? else {
        return Err(syn::Error::new(
            signature.ident.span(),
            "a behaviour needs a body in braces",
        ));
    };
    Ungroup.visit_signature_mut(&mut signature);

    let mut mistakes = Diagnostics::default();
    refuse_qualifiers(&signature, &mut mistakes);
    let types = mistakes.report(yields_and_returns(&signature));
    let (yields, returns) = types.unwrap_or_else(|| (parse_quote!(()), parse_quote!(())));
    let context = mistakes.report(context(&signature));
    let parsed_body = mistakes.report(body(&braces, &mut attributes));
    let is_sound = mistakes.is_empty();
    errors.append(mistakes);
    let Some(context) = context else {
        return Ok(None);
    };

    let type_name = type_name::choose(&signature, &braces)?;
    let written = (signature.inputs.to_token_stream(), braces);
    let typed = |arg| match arg {
        FnArg::Typed(param) => Some(param),
        FnArg::Receiver(_) => None,
    };
    let params: Vec<_> = signature
        .inputs
        .into_iter()
        .skip(1)
        .filter_map(typed)
        .collect();
    let name = signature.ident;
    Ok(Some(Function {
        runtime: runtime.clone(),
        attributes,
        vis,
        type_name,
        name,
        state_generics: state_generics(&signature.generics, &quote!(#(#params)* #yields #returns)),
        generics: signature.generics,
        context,
        params,
        yields,
        returns,
        body: parsed_body.filter(|_| is_sound),
        written,
    }))
}

fn refuse_qualifiers(signature: &Signature, errors: &mut Diagnostics) {
    let Signature {
        constness,
        asyncness,
        safety,
        abi,
        ..
    } = signature;
    let qualifiers = quote!(#constness #asyncness #safety #abi);
    if !qualifiers.is_empty() {
        errors.error(
            qualifiers,
            "a behaviour is a plain `fn`, in which `yield` and `.await` work; remove this",
        );
    }
}

fn context(signature: &Signature) -> syn::Result<Context> {
    const EXPECTED: &str = "the first parameter is the context, lent on every call: write `cx: &mut World` or `cx: &World`, or `_: &()` for none";
    let Some(first) = signature.inputs.first() else {
        return Err(syn::Error::new(signature.paren_token.span.join(), EXPECTED));
    };
    let FnArg::Typed(PatType { pat, ty, .. }) = first else {
        return Err(syn::Error::new_spanned(first, EXPECTED));
    };
    let Type::Reference(reference) = &**ty else {
        return Err(syn::Error::new_spanned(ty, EXPECTED));
    };
    let ident = match &**pat {
        Pat::Wild(_) => hidden("cx"),
        Pat::Ident(syn::PatIdent {
            ident,
            by_ref: None,
            mutability: None,
            subpat: None,
            ..
        }) => ident.clone(),
        _ => {
            let message =
                "the context is lent afresh on every call, so it takes a plain name such as `cx`";
            return Err(syn::Error::new_spanned(pat, message));
        }
    };
    if let Some(keyword) = find_ident(ty.to_token_stream(), &|ident| ident == "impl") {
        let message = "the context's type needs a name: use a generic parameter, or `dyn`";
        return Err(syn::Error::new(keyword.span(), message));
    }
    let mut target = &*reference.elem;
    while let Type::Paren(paren) = target {
        target = &paren.elem;
    }
    let target = match target {
        Type::TraitObject(object) => {
            // Behind a reference it may borrow, but as a trait's argument it would be `'static`.
            let has_lifetime = object
                .bounds
                .iter()
                .any(|it| matches!(it, syn::TypeParamBound::Lifetime(_)));
            let lifetime = (!has_lifetime).then(|| quote!(+ '_));
            parse_quote!((#object #lifetime))
        }
        other => other.clone(),
    };
    Ok(Context {
        ident,
        mutable: reference.mutability.is_some(),
        target,
    })
}

fn yields_and_returns(signature: &Signature) -> syn::Result<(Type, Type)> {
    const EXPECTED: &str =
        "a behaviour's return type is `Yields<Action>`, or `Yields<Action, R>` to return an `R`";
    let ReturnType::Type(_, ty) = &signature.output else {
        return Err(syn::Error::new(signature.ident.span(), EXPECTED));
    };
    if let Type::Path(path) = &**ty
        && let Some(last) = path
            .path
            .segments
            .last()
            .filter(|last| last.ident == "Yields")
        && let PathArguments::AngleBracketed(arguments) = &last.arguments
    {
        match arguments.args.iter().collect::<Vec<_>>()[..] {
            [GenericArgument::Type(yields)] => return Ok((yields.clone(), parse_quote!(()))),
            [
                GenericArgument::Type(yields),
                GenericArgument::Type(returns),
            ] => {
                return Ok((yields.clone(), returns.clone()));
            }
            _ => {}
        }
    }
    Err(syn::Error::new_spanned(ty, EXPECTED))
}

fn state_generics(generics: &Generics, state_types: &TokenStream) -> Generics {
    let is_needed = |param: &&GenericParam| {
        let GenericParam::Lifetime(lifetime) = param else {
            return true;
        };
        let others = generics
            .params
            .iter()
            .filter(|other| !std::ptr::eq(*other, *param));
        let where_clause = &generics.where_clause;
        let words = |tokens| format!("{} ", canonical_text(tokens));
        !lifetime.bounds.is_empty()
            || words(quote!(#state_types #(#others)* #where_clause))
                .contains(&words(lifetime.lifetime.to_token_stream()))
    };
    Generics {
        params: generics.params.iter().filter(is_needed).cloned().collect(),
        ..generics.clone()
    }
}

fn body(braces: &Group, attributes: &mut Attributes) -> syn::Result<syn::Block> {
    if let Some(bracket) = too_deep(braces.stream(), MAX_NESTING) {
        let message = format!(
            "a behaviour nests at most {MAX_NESTING} brackets deep; move the inner part into a child"
        );
        return Err(syn::Error::new(bracket, message));
    }
    let parse = |input: ParseStream| {
        let inside;
        let brace_token = syn::braced!(inside in input);
        for attribute in inside.call(syn::Attribute::parse_inner)? {
            attributes.add(&attribute.meta, &[])?;
        }
        Ok(syn::Block {
            brace_token,
            stmts: inside.call(syn::Block::parse_within)?,
        })
    };
    let mut block = parse.parse2(open_let_fragments(braces.to_token_stream()))?;
    Ungroup.visit_block_mut(&mut block);
    Ok(block)
}
