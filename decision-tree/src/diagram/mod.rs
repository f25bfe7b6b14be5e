//! Trees as pictures: one flat list of figures, which each format writes out in its own syntax.

mod dot;
mod look;
mod mermaid;

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use self::{dot::Dot, look::Look, mermaid::Mermaid};
use crate::{Coverage, DecisionTree, Node, State, coverage::Share, text::Plain};

/// A picture of a tree, to be written as Graphviz DOT or as Mermaid.
///
/// | To draw | Call |
/// | --- | --- |
/// | a tree | [`DecisionTree::diagram`] |
/// | a tree with one decision highlighted | [`Node::path_diagram`] |
/// | how often each node was reached | [`Coverage::diagram`] |
///
/// The tree runs from left to right, with square conditions and rounded leaves. Names are drawn as
/// text, whatever they contain.
///
/// ```
/// # let tree = decision_tree::DecisionTreeBuilder::begin("In reach", |gap: &u32| if *gap < 40 { "Cut" } else { "Advance" })
/// #     .add_leaf("Cut", |_| ()).add_leaf("Advance", |_| ()).build()?;
/// assert_eq!(
///     tree.diagram().to_mermaid(),
///     r#"flowchart LR
///     n0["In reach"]
///     n0 --> n1("Cut")
///     n0 --> n2("Advance")
/// "#
/// );
/// println!("{}", tree.evaluate(&25).path_diagram().to_dot());
/// # Ok::<(), decision_tree::BuildError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram<'t> {
    /// One for each node, in outline order.
    figures: Vec<Figure<'t>>,
}

/// A node and the arrow that leads to it.
#[derive(Clone, Debug)]
struct Figure<'t> {
    name: &'t str,
    /// A line of ours under the name.
    caption: Option<String>,
    parent: Option<usize>,
    is_leaf: bool,
    look: Option<&'static Look>,
}

impl Diagram<'_> {
    /// The source of a Graphviz graph, for `dot -Tsvg`.
    #[must_use]
    pub fn to_dot(&self) -> String {
        Dot(&self.figures).to_string()
    }

    /// The source of a Mermaid flowchart, for a `mermaid` code block in Markdown.
    #[must_use]
    pub fn to_mermaid(&self) -> String {
        Mermaid(&self.figures).to_string()
    }
}

impl<S: State + ?Sized, R> DecisionTree<S, R> {
    /// A picture of the tree.
    pub fn diagram(&self) -> Diagram<'_> {
        let figures = self.nodes().map(|node| Figure {
            name: node.name(),
            caption: None,
            parent: node.parent().map(|parent| parent.id().index()),
            is_leaf: node.is_leaf(),
            look: None,
        });
        Diagram {
            figures: figures.collect(),
        }
    }
}

impl<'t, S: State + ?Sized, R> Node<'t, S, R> {
    /// A picture of the whole tree, with the path from the root to this node highlighted.
    pub fn path_diagram(&self) -> Diagram<'t> {
        let mut diagram = self.tree().diagram();
        for node in self.path() {
            diagram.figures[node.id().index()].look = Some(&look::CHOSEN);
        }
        diagram
    }
}

impl<S: State + ?Sized, R> Coverage<S, R> {
    /// A heat map of the tree: each node has its count and its share of all decisions, and is
    /// darker the larger that is. Nodes that were never reached are dashed and red.
    pub fn diagram(&self) -> Diagram<'_> {
        let mut diagram = self.tree().diagram();
        let total = self.total();
        for (figure, count) in diagram.figures.iter_mut().zip(self.counts_by_node()) {
            figure.look = Some(look::of_share(count, total));
            figure.caption = Some(match count {
                0 => String::from("never reached"),
                _ => format!("{count} ({})", Share(count, total)),
            });
        }
        diagram
    }
}

impl Figure<'_> {
    /// The name, broken at its newlines, with other unprintable characters spelled as escapes.
    fn name_lines(&self) -> impl Iterator<Item = String> {
        self.name.lines().map(|line| {
            // XML, and so SVG, has no way to hold these two.
            Plain(line)
                .to_string()
                .replace('\u{fffe}', r"\u{fffe}")
                .replace('\u{ffff}', r"\u{ffff}")
        })
    }
}
