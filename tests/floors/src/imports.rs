//! Which modules each module names, in a `use` or in any other path, under any feature.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Segments, such as `["tree", "arena"]`. A module's start at the crate's root.
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Crate {
    modules: BTreeMap<Segments, Module>,
}

#[derive(Default)]
struct Module {
    /// Every path, as written.
    paths: BTreeSet<Segments>,
    /// What each `use` brings in, by its name here.
    uses: BTreeMap<String, Segments>,
}

impl Crate {
    /// `file` is relative to `src/`.
    pub fn add(&mut self, file: &Path, text: &str) {
        let stem = file.with_extension("");
        let name = stem.iter().map(|it| it.to_string_lossy().into_owned());
        let name: Segments = name.filter(|it| it != "mod" && it != "lib").collect();
        let tokens = text.parse();
        let tokens = tokens.unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        self.scan(&name, tokens);
    }

    pub fn modules(&self) -> impl Iterator<Item = &Segments> {
        self.modules.keys()
    }

    /// Each module, with each module that defines something that it names.
    pub fn imports(&self) -> impl Iterator<Item = (&Segments, Segments)> {
        self.modules.iter().flat_map(move |(name, module)| {
            let homes = module.paths.iter();
            homes.filter_map(move |path| Some((name, self.home(name, path)?)))
        })
    }

    /// Follows re-exports. `None` for what is local or from another crate.
    fn home(&self, from: &Segments, path: &[String]) -> Option<Segments> {
        let mut at = from.clone();
        for (index, segment) in path.iter().enumerate() {
            let child = [&at, &path[index..=index]].concat();
            match segment.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.modules.contains_key(&child) => at = child,
                _ => {
                    return match self.modules.get(&at)?.uses.get(segment) {
                        Some(used) if used[0] == *segment => None,
                        Some(used) => self.home(&at, &[used, &path[index + 1..]].concat()),
                        None => (index > 0).then_some(at),
                    };
                }
            }
        }
        Some(at)
    }

    fn scan(&mut self, name: &Segments, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        let mut rest = &tokens[..];
        self.modules.entry(name.clone()).or_default();
        while let [first, after @ ..] = rest {
            let module = self.modules.entry(name.clone()).or_default();
            rest = match (first, after) {
                (_, [inner, TokenTree::Group(body), after @ ..]) if is(first, "mod") => {
                    // A unit test may use anything.
                    if !is(inner, "tests") {
                        self.scan(&[&name[..], &[inner.to_string()]].concat(), body.stream());
                    }
                    after
                }
                // `$crate::..` is code for the user's crate.
                _ if is(first, "$") => read_path(after, &[], &mut |_, _| {}),
                _ if is(first, "use") => read_path(after, &[], &mut |alias, path| {
                    module.uses.insert(alias, path.clone());
                    module.paths.insert(path);
                }),
                (TokenTree::Ident(_), [a, b, ..]) if is(a, ":") && is(b, ":") => {
                    read_path(rest, &[], &mut |_, path| _ = module.paths.insert(path))
                }
                (TokenTree::Group(group), _) => {
                    self.scan(name, group.stream());
                    after
                }
                _ => after,
            };
        }
    }
}

/// Reads `a::b`, `a::b as c`, `a::*` or `a::{..}`, tells `found` each path with the name that it
/// goes by, and returns what follows.
fn read_path<'a>(
    mut tokens: &'a [TokenTree],
    prefix: &[String],
    found: &mut dyn FnMut(String, Segments),
) -> &'a [TokenTree] {
    let mut path = prefix.to_vec();
    while let [TokenTree::Ident(segment), after @ ..] = tokens {
        if segment != "self" || path.is_empty() {
            path.push(segment.to_string());
        }
        match after {
            [a, b, after @ ..] if is(a, ":") && is(b, ":") => tokens = after,
            [word, alias, ..] if is(word, "as") => {
                found(alias.to_string(), path);
                return after;
            }
            _ => {
                found(path[path.len() - 1].clone(), path);
                return after;
            }
        }
    }
    match tokens {
        [TokenTree::Group(list), after @ ..] if list.delimiter() == Delimiter::Brace => {
            for branch in Vec::from_iter(list.stream()).split(|it| is(it, ",")) {
                if !branch.is_empty() {
                    read_path(branch, &path, found);
                }
            }
            return after;
        }
        _ if !path.is_empty() => found("*".into(), path),
        _ => {}
    }
    tokens
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}
