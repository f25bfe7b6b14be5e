//! Graphviz's DOT language.

use alloc::{string::String, vec::Vec};
use core::fmt::{self, Display, Write};

use super::{
    Figure,
    look::{Line, Look},
};

pub struct Dot<'a>(pub &'a [Figure<'a>]);

const PREAMBLE: &str = r##"digraph tree {
    graph [rankdir=LR, ordering=out, nodesep=0.2, ranksep=0.6];
    node [shape=box, fontname="sans-serif", margin="0.18,0.08", color="#6e7781"];
    edge [color="#6e7781", arrowsize=0.7, headport=w];
"##;

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PREAMBLE)?;
        for (index, figure) in self.0.iter().enumerate() {
            write_node(f, index, figure)?;
            if let Some(parent) = figure.parent {
                write!(f, "    n{parent} -> n{index}")?;
                if let Some(look) = figure.look
                    && let Some(style) = style(look.line)
                {
                    write!(f, r#" [style={style}, color="{}"]"#, look.border)?;
                }
                writeln!(f, ";")?;
            }
        }
        writeln!(f, "}}")
    }
}

fn write_node(f: &mut fmt::Formatter<'_>, index: usize, figure: &Figure<'_>) -> fmt::Result {
    let lines: Vec<String> = figure.name_lines().chain(figure.caption.clone()).collect();
    write!(f, "    n{index} [label={}", Quoted(&lines.join("\n")))?;

    let styles = [
        figure.is_leaf.then_some("rounded"),
        figure.look.map(|_| "filled"),
        figure.look.and_then(|look| style(look.line)),
    ];
    let styles: Vec<_> = styles.into_iter().flatten().collect();
    if !styles.is_empty() {
        write!(f, r#", style="{}""#, styles.join(","))?;
    }
    if let Some(Look {
        fill, text, border, ..
    }) = figure.look
    {
        write!(
            f,
            r#", fillcolor="{fill}", fontcolor="{text}", color="{border}""#
        )?;
    }
    writeln!(f, "];")
}

fn style(line: Line) -> Option<&'static str> {
    match line {
        Line::Solid => None,
        Line::Bold => Some("bold"),
        Line::Dashed => Some("dashed"),
    }
}

/// A label that Graphviz draws as it is written.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Graphviz reads at most 16 KiB of a string at a time, but joins strings with `+`.
        const PIECE: usize = 2048;
        f.write_char('"')?;
        for (position, c) in self.0.chars().enumerate() {
            if position > 0 && position.is_multiple_of(PIECE) {
                f.write_str(r#"" + ""#)?;
            }
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                '\n' => f.write_str(r"\n")?,
                // Entities are decoded even in a plain label.
                '&' => f.write_str("&amp;")?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}
