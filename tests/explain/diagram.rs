//! The snapshots have been rendered with Graphviz and Mermaid. Render one again when it changes.

use decision_tree::{Coverage, Diagram};
use proptest::{prelude::*, test_runner::RngSeed};
use tests::snapshot;

use crate::fixtures::{Fight, comb, each_leaf_once, fighter, flat, played};

fn snapshot_both(name: &str, diagram: &Diagram<'_>) {
    snapshot!(format!("diagram_{name}_dot"), diagram.to_dot());
    snapshot!(format!("diagram_{name}_mermaid"), diagram.to_mermaid());
}

#[test]
fn a_tree() {
    snapshot_both("tree", &fighter().diagram());
}

#[test]
fn a_highlighted_path() {
    snapshot_both("path", &fighter().evaluate(&Fight::on(0)).path_diagram());
}

#[test]
fn a_heat_map() {
    snapshot_both("heat", &played(0..1000).diagram());
}

fn assert_shows(page: &str, diagram: &Diagram<'_>) {
    let block = format!("```mermaid\n{}```\n", diagram.to_mermaid());
    assert!(page.contains(&block), "the page should contain:\n{block}");
}

#[test]
fn the_readme_shows_a_current_diagram() {
    let readme = include_str!("../../README.md");
    assert_shows(readme, &fighter().evaluate(&Fight::on(0)).path_diagram());
}

#[test]
fn the_tuning_page_shows_a_current_heat_map() {
    assert_shows(
        include_str!("../../decision-tree/docs/coverage.md"),
        &played(0..1000).diagram(),
    );
}

#[test]
fn the_path_to_any_node_is_all_that_is_highlighted() {
    let tree = fighter();
    for end in tree.nodes() {
        let mermaid = end.path_diagram().to_mermaid();
        for (node, line) in tree.nodes().zip(mermaid.lines().skip(1)) {
            let is_on_path = end.path().any(|on| on == node);
            assert_eq!(line.ends_with(":::chosen"), is_on_path, "{line}");
            assert_eq!(
                line.contains("==>"),
                is_on_path && node.depth() > 0,
                "{line}"
            );
        }
    }
}

#[test]
fn each_shade_starts_at_its_documented_share() {
    let tree = flat("root", ["measured", "rest"]);
    for (count, ending) in [
        (0, "never reached\"):::never"),
        (1, "1 (#60;0.1%)\"):::heat1"),
        (99, "heat1"),
        (100, "heat2"),
        (499, "heat2"),
        (500, "heat3"),
        (1999, "heat3"),
        (2000, "heat4"),
        (4999, "heat4"),
        (5000, "heat5"),
        (9999, "9999 (#62;99.9%)\"):::heat5"),
    ] {
        let mut coverage = Coverage::new(&tree);
        for decision in 0..10_000 {
            let leaf = tree.evaluate(&usize::from(decision >= count));
            coverage.record(leaf.id()).unwrap();
        }
        let mermaid = coverage.diagram().to_mermaid();
        let (_, rest) = mermaid.split_once("measured\n").unwrap();
        let line = rest.lines().next().unwrap();
        assert!(line.ends_with(ending), "{count}: {line}");
    }
}

#[test]
fn a_heat_map_of_no_decisions_shows_nothing_reached() {
    let mermaid = played([]).diagram().to_mermaid();
    assert_eq!(mermaid.matches(":::never").count(), fighter().nodes().len());
}

const AWKWARD: &[&str] = &[
    "node",
    "subgraph",
    "say \"hi\"",
    r"back\slash\",
    r"\N \G \l \n",
    "[a] (b) {c} |d|",
    "<b>bold</b>",
    "<br>",
    "# one #35; #quot;",
    "&amp; &#65; &",
    "two\nlines",
    "from\r\nWindows",
    "\n",
    " ",
    "  a   b  ",
    "a --> b",
    "---",
    "- item",
    "1. item",
    "`code` **b** _i_",
    "www.example.com",
    "$$x^2$$",
    "fa:fa-car",
    "direction TB",
    "direction\nTB",
    "style a fill:#f00;",
    "%%{init: {'theme':'dark'}}%%",
    "ﬂ°lt¶ßb",
    "守る 🗡",
    "\t\r\0\u{1b}[0m\u{202e}\u{ffff}",
];

#[test]
fn awkward_names() {
    snapshot_both("awkward", &flat("end", AWKWARD).diagram());
}

/// The first leaf's label as Graphviz reads it, and the source after it.
fn read_dot(dot: &str) -> (String, &str) {
    let mut chars = dot.split_once("n1 [label=\"").unwrap().1.chars();
    let mut label = String::new();
    loop {
        match chars.next().unwrap() {
            '"' => match chars.as_str().strip_prefix(" + \"") {
                Some(next_piece) => chars = next_piece.chars(),
                None => break,
            },
            '\\' => label.push(match chars.next().unwrap() {
                'n' => '\n',
                escaped @ ('"' | '\\') => escaped,
                other => panic!("Graphviz would expand \\{other}"),
            }),
            c => label.push(c),
        }
    }
    assert_eq!(label.matches('&').count(), label.matches("&amp;").count());
    (label.replace("&amp;", "&"), chars.as_str())
}

/// The first leaf's label as Mermaid shows it, and the source after it.
fn read_mermaid(mermaid: &str) -> (String, &str) {
    let (source, rest) = mermaid
        .split_once("n1(\"")
        .unwrap()
        .1
        .split_once('"')
        .unwrap();
    assert!(!source.contains("direction"));
    let mut label = String::new();
    let mut chars = source.chars();
    while let Some(c) = chars.next() {
        if c == '#' {
            let code: String = chars.by_ref().take_while(|&c| c != ';').collect();
            label.push(char::from_u32(code.parse().unwrap()).unwrap());
        } else {
            assert!(c.is_alphanumeric() || " -\n¶".contains(c), "bare {c:?}");
            label.push(c);
        }
    }
    (label.replace('\u{a0}', " ").replace('\u{2060}', ""), rest)
}

fn assert_reads_back(name: &str) {
    let tree = flat("root", [name]);
    let (dot, mermaid) = (tree.diagram().to_dot(), tree.diagram().to_mermaid());
    let rest_of_dot = ", style=\"rounded\"];\n    n0 -> n1;\n}\n";
    assert_eq!(read_dot(&dot), (name.to_owned(), rest_of_dot));
    assert_eq!(read_mermaid(&mermaid), (name.to_owned(), ")\n"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn printable_names_read_back_unchanged(
        lines in prop::collection::vec(r#"([ -~]|["\\#;&]|direction|&amp;|#35;|[ﬂ°¶ß守🗡]){1,12}"#, 1..4),
    ) {
        assert_reads_back(&lines.join("\n"));
    }
}

#[test]
fn a_very_long_name_is_split_into_strings_that_graphviz_can_read() {
    let name = "🗡&\\\"x".repeat(5000);
    assert_reads_back(&name);
    let dot = flat("root", [name]).diagram().to_dot();
    assert!(dot.split("\" + \"").all(|piece| piece.len() < 16_000));
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "needs --features slow")]
fn very_deep_and_very_wide_trees_are_drawn_in_linear_space() {
    for tree in [comb(25_000), flat("wide", 0..50_000)] {
        let nodes = tree.nodes().len();
        let (coverage, last) = (each_leaf_once(&tree), tree.leaves().last().unwrap());
        for diagram in [coverage.diagram(), last.path_diagram()] {
            let (dot, mermaid) = (diagram.to_dot(), diagram.to_mermaid());
            assert_eq!(dot.matches(" -> ").count(), nodes - 1);
            assert_eq!(mermaid.matches("> n").count(), nodes - 1);
            assert!(dot.len().max(mermaid.len()) < 250 * nodes);
        }
    }
}
