//! The stages on their own. Behaviour is tested from outside, in the `tests` crate.

use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::{expand, fingerprint, graph::Placement, parse, plan};
use crate::diagnostics::Diagnostics;

/// The fingerprinted text of `body`, and how many roots the dispatcher has for it.
fn analyse(body: TokenStream) -> (String, usize) {
    let mut errors = Diagnostics::default();
    let input = quote!(ai fn test(cx: &mut World, param: u8) -> Yields<u8> { #body });
    let function = &parse::invocation(input, &mut errors).functions[0];
    let body = function.body.as_ref().unwrap();
    let (graph, analysis) =
        plan(function, body).unwrap_or_else(|errors| panic!("{}", quote!(#errors)));
    let layout = &analysis.layout;
    let roots = layout
        .reachable
        .iter()
        .filter(|&&block| layout.placement[block] == Placement::Root);
    (
        fingerprint::describe(body, &graph, &analysis.storage),
        roots.count(),
    )
}

fn saved(body: TokenStream) -> String {
    analyse(body)
        .0
        .lines()
        .skip(1)
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn a_local_is_saved_just_where_it_may_be_read_again() {
    assert_eq!(saved(quote!(yield param; yield 0;)), "param: u8 at 0-0");
    assert_eq!(
        saved(quote!(let n: u8 = 1; yield n; n = 2; yield 0; yield n;)),
        "n: u8 at 2-2"
    );
    assert_eq!(
        saved(quote!(let n: u8; yield 0; if cx.a { n = 1 } else { n = 2 } yield n;)),
        ""
    );
    assert_eq!(
        saved(quote!(let n: u8 = 0; yield 0; if cx.a { n = 1 } yield n;)),
        "n: u8 at 1-1"
    );
    assert_eq!(
        saved(quote!(let n: u8 = 0; defer! { cx.a = n; } yield 0;)),
        "n: u8 at 1-1"
    );
    assert_eq!(
        saved(quote!(let n: u8 = 0; yield 0; log!("{n}");)),
        "n: u8 at 1-1"
    );
    assert_eq!(
        saved(quote!(let n: u8 = 0; yield 0; log!(cx.n, |n| n); other!(=> cx.n);)),
        ""
    );
}

#[test]
fn a_join_that_no_resumed_call_reaches_stays_in_its_scope() {
    let roots = |jump| analyse(quote!(if cx.a { yield 0; #jump } cx.b = 1;)).1;
    assert_eq!(roots(quote!()), roots(quote!(return;)) + 1);
}

/// Saves carry a hash of this text, so it can never change.
#[test]
fn the_text_of_a_fingerprint_is_frozen() {
    let (text, _) = analyse(quote! {
        'outer: loop {
            let list: Vec<(u8, [u8; 2])> = cx.list()?;
            defer! { cx.a = param; }
            for (n, _) in list {
                while cx.a || moves::cut::<u8>(n).until(|| cx.b).limit(3).await.is_some() && cx.c {
                    if cx.d { continue 'outer; }
                }
            }
            'block: {
                let Some(_) = cx.e else { yield 0; break 'block };
                match cx.f { 0 => for _ in 0..2 { yield 1 }, _ => for _ in cut().limit(1) { yield 2; return } }
            }
            if cx.g { for _ in 0..cx.h { yield 3; for _ in cx.list { break } } }
        }
    });
    insta::assert_snapshot!(text);
}

fn pretty(functions: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(expand(quote!(ai #functions))).unwrap())
}

/// Only the function that runs the body; the rest is alike for all.
fn pretty_run(function: TokenStream) -> String {
    let text = pretty(function);
    let lines = text.lines().skip_while(|line| !line.contains("fn __run"));
    lines
        .take_while(|line| *line != "    }")
        .map(|line| format!("{}\n", &line[8..]))
        .collect()
}

#[test]
fn expansion_of_a_whole_behaviour() {
    let expansion = pretty(quote! {
        /// Holds a button.
        #[derive(PartialEq, Component)]
        pub fn hold(_: &Bout, pad: Pad) -> Yields<Pad> {
            loop {
                yield pad;
            }
        }
    });
    insta::assert_snapshot!(expansion);
}

#[test]
fn expansion_of_dude() {
    let expansion = pretty_run(quote! {
        fn dude(world: &mut World) -> Yields<Action> {
            loop {
                if world.enemy_in_sight {
                    for _ in 0..30 {
                        yield Action::RunAway;
                    }
                }
                let direction: Action = world.random_direction();
                for _ in 0..10 {
                    yield direction;
                    if world.colliding || world.enemy_in_sight {
                        break;
                    }
                }
            }
        }
    });
    insta::assert_snapshot!(expansion);
}

#[test]
fn expansion_of_a_guarded_child_and_a_defer() {
    let expansion = pretty_run(quote! {
        fn rush(cx: &mut Bout) -> Yields<Pad, bool> {
            defer! { cx.committed = false; }
            walk_in().until(|| cx.attacked).await.is_some()
        }
    });
    insta::assert_snapshot!(expansion);
}

fn token_count(tokens: TokenStream) -> usize {
    let count = |token| match token {
        TokenTree::Group(group) => 1 + token_count(group.stream()),
        _ => 1,
    };
    tokens.into_iter().map(count).sum()
}

/// Each body has many locals and many suspensions, so output for each pair would show.
#[test]
fn the_output_grows_linearly_with_the_body() {
    let bodies: [fn(usize) -> TokenStream; 6] = [
        |_| quote!(yield 0;),
        |_| {
            quote!(if cx.a {
                yield 0;
            })
        },
        |_| {
            quote!(if cx.a {
                yield 0;
                return None;
            })
        },
        |_| quote!(cx.a = cx.b?; yield 0;),
        |n| quote!(if cx.a == #n { cut().until(|| cx.b).await; return None; }),
        |n| quote!(for i in 0..#n { defer! { cx.a = i; } if cx.b { break; } yield i; }),
    ];
    for statement in bodies {
        let size = |scale: usize| {
            let names: Vec<_> = (0..scale).map(|n| format_ident!("local{n}")).collect();
            let statements = (0..scale * 2).map(statement);
            let output = expand(quote! {
                ai #[derive(PartialEq, Hash, Serialize, Deserialize)]
                fn long(cx: &mut World) -> Yields<u8, Option<u8>> {
                    #(let #names: u8 = cx.a;)*
                    defer! { cx.a = 0; }
                    #(#statements)*
                    Some(0 #(+ #names)*)
                }
            });
            assert!(output.to_string().contains("local0"), "it was rejected");
            token_count(output)
        };
        let (small, large) = (size(10), size(100));
        assert!(
            large < small * 10,
            "{small} then {large} tokens for {}",
            statement(0)
        );
    }
}

#[test]
fn too_many_suspensions_are_refused() {
    let yields = (0..4097).map(|_| quote!(yield 0;));
    let output = expand(quote!(ai fn long(_: &World) -> Yields<u8> { #(#yields)* }));
    assert!(output.to_string().contains("at most 4096 suspensions"));
}
