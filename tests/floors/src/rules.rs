//! The two rules. Each returns what breaks it, in words.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::imports::{Crate, Segments};

/// Every top module stands on a floor of the drawing in `page`, and uses nothing above that floor.
pub fn floors(library: &Crate, page: &str) -> BTreeSet<String> {
    let floors = drawn_in(page);
    let tops = library.modules().filter_map(|module| module.first());
    let tops: BTreeSet<_> = tops.map(String::as_str).collect();
    let mut faults = BTreeSet::new();
    for top in tops.symmetric_difference(&floors.keys().copied().collect()) {
        faults.insert(format!(
            "`{top}` must be both a module and on a floor in architecture.md"
        ));
    }

    let floor_of = |module: &Segments| floors.get(module.first()?.as_str());
    for (from, to) in library.imports() {
        if let (Some(low), Some(high)) = (floor_of(from), floor_of(&to))
            && low < high
        {
            let (from, to) = (from.join("::"), to.join("::"));
            faults.insert(format!(
                "`{from}` on floor {low} uses `{to}` on floor {high}"
            ));
        }
    }
    faults
}

/// The floor of each module, from lines such as `2 │ the core │ tree behavior │`.
fn drawn_in(page: &str) -> BTreeMap<&str, u32> {
    let mut floors = BTreeMap::new();
    for line in page.lines() {
        if let [floor, _, modules, _] = line.split('│').collect::<Vec<_>>()[..]
            && let Ok(floor) = floor.trim().parse::<u32>()
        {
            floors.extend(modules.split_whitespace().map(|module| (module, floor)));
        }
    }
    floors
}

/// For each module, the siblings that it uses, with one import that shows it.
type Uses = BTreeMap<Segments, BTreeMap<Segments, String>>;

/// No siblings use each other in a circle. A folder counts as one, with all that it holds.
pub fn circles(code: &Crate) -> BTreeSet<String> {
    let mut uses = Uses::new();
    for (from, to) in code.imports() {
        // A `mod.rs` and its own parts never fork.
        if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
            let import = format!("{} uses {}", from.join("::"), to.join("::"));
            let siblings = uses.entry(from[..=fork].to_vec()).or_default();
            siblings.entry(to[..=fork].to_vec()).or_insert(import);
        }
    }
    let circles = uses.keys().filter_map(|start| way_back(&uses, start));
    circles
        .map(|imports| format!("a circle: {}", Vec::from_iter(imports).join("; ")))
        .collect()
}

/// The imports of the shortest circle through `start`.
fn way_back<'a>(uses: &'a Uses, start: &Segments) -> Option<BTreeSet<&'a str>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([(start, BTreeSet::new())]);
    while let Some((at, way)) = ways.pop_front() {
        for (next, import) in uses.get(at).into_iter().flatten() {
            let way = &way | &BTreeSet::from([import.as_str()]);
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back((next, way));
            }
        }
    }
    None
}
