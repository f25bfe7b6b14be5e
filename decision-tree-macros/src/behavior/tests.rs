//! The stages on their own. Behaviour is tested from outside, in the `tests` crate.

use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::{analyze::Analysis, dump, expand, fingerprint, graph::Graph, parse, plan};
use crate::diagnostics::Diagnostics;

fn planned(body: TokenStream) -> (syn::Block, Graph, Analysis) {
    let mut errors = Diagnostics::default();
    let input = quote!(ai fn test(cx: &mut World, param: u8) -> Yields<u8> { #body });
    let function = &parse::invocation(input, &mut errors).functions[0];
    let body = function.body.clone().unwrap();
    let (graph, analysis, errors) = plan(function, &body, &[]);
    assert!(errors.is_empty(), "{}", quote!(#errors));
    (body, graph, analysis)
}

/// The fingerprinted text of `body`, and how many roots the dispatcher has for it.
fn analyse(body: TokenStream) -> (String, usize) {
    let (body, graph, analysis) = planned(body);
    (
        fingerprint::describe(&body, &graph, &analysis.storage),
        analysis.layout.roots.len(),
    )
}

/// What `pass` made of `body`.
fn dumped(pass: fn(&Graph, &Analysis) -> String, body: TokenStream) -> String {
    let (_, graph, analysis) = planned(body);
    pass(&graph, &analysis)
}

/// The body that decision-tree/docs/architecture.md follows.
#[test]
fn a_small_body_through_every_pass() {
    let body = quote!(let n: u8 = cx.gap; while cx.far() { yield n; });
    let passes = [dump::blocks, dump::homes, dump::regions];
    insta::assert_snapshot!(passes.map(|pass| dumped(pass, body.clone())).join("\n"));
}

#[test]
fn clean_up_is_copied_once_for_each_way_out_of_its_scope() {
    let copies = |body| {
        dumped(dump::blocks, quote!(loop { defer! { tidy(); } #body }))
            .matches("tidy()")
            .count()
    };
    // The next turn, and cancelling.
    assert_eq!(copies(quote!(yield 0; yield 1;)), 2);
    assert_eq!(
        copies(quote!(yield 0; if cx.a { break; } yield 1; if cx.b { break; })),
        3
    );
}

#[test]
fn variables_share_a_field_unless_their_scopes_overlap() {
    let homes = |body| dumped(dump::homes, body);
    assert_eq!(
        homes(quote!({ let a: u8 = 0; yield 0; yield a; } let b: u16 = 0; yield 0; f(b);)),
        "a in cell0, b in cell0"
    );
    assert_eq!(
        homes(quote!(let a: u8 = 0; let b: u16 = 0; yield 0; f(a, b);)),
        "a in cell0, b in cell1"
    );
    assert_eq!(
        homes(quote!(let a: Cut = cut(); yield 0; a.await;)),
        "a in cell0, __child4 in cell0"
    );
}

#[test]
fn a_saved_local_leaves_its_field_only_where_it_may_be_moved() {
    let transfers = |body| {
        let regions = dumped(dump::regions, quote!(let big: Big = make(); yield 0; #body));
        let steps = regions.split([',', '[', ']', ':', '\n']).map(str::trim);
        steps
            .filter(|step| step.ends_with(" big"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(
        transfers(quote!(yield big.0; yield big.1;)),
        "own big, store big, borrow big, take big"
    );
    assert_eq!(
        transfers(quote!(loop {
            yield big.0;
        })),
        "own big, store big, borrow big"
    );
    assert_eq!(
        transfers(quote!(loop {
            log!(big);
            yield 0;
        })),
        "own big, store big, take big, check big, store big"
    );
}

#[test]
fn a_loop_variable_is_derived_only_if_it_is_needed_after_a_suspension() {
    let derivations = |body| {
        dumped(dump::regions, quote!(for i in 0..3 { #body }))
            .matches("derive i")
            .count()
    };
    assert_eq!(derivations(quote!(f(i); yield i;)), 0);
    assert_eq!(derivations(quote!(f(i); yield 0; yield i;)), 2);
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
