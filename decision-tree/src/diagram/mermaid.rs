//! Mermaid's flowcharts. Whatever has no look is left to the page's theme, light or dark.

use alloc::collections::BTreeMap;
use core::fmt::{self, Display, Write};

use super::{
    Figure,
    look::{Line, Look},
};

pub struct Mermaid<'a>(pub &'a [Figure<'a>]);

impl Display for Mermaid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart LR")?;
        let mut classes = BTreeMap::new();
        for (index, figure) in self.0.iter().enumerate() {
            f.write_str("    ")?;
            if let Some(parent) = figure.parent {
                let arrow = match figure.look.map_or(Line::Solid, |look| look.line) {
                    Line::Solid => "-->",
                    Line::Bold => "==>",
                    Line::Dashed => "-.->",
                };
                write!(f, "n{parent} {arrow} ")?;
            }
            let (open, close) = if figure.is_leaf {
                ("(", ")")
            } else {
                ("[", "]")
            };
            write!(f, r#"n{index}{open}"{}"{close}"#, Label(figure))?;
            if let Some(look) = figure.look {
                write!(f, ":::{}", look.name)?;
                classes.insert(look.name, look);
            }
            writeln!(f)?;
        }
        classes
            .into_values()
            .try_for_each(|look| write_class(f, look))
    }
}

fn write_class(f: &mut fmt::Formatter<'_>, look: &Look) -> fmt::Result {
    let Look {
        name,
        fill,
        text,
        border,
        line,
    } = look;
    let line = match line {
        Line::Solid => "",
        Line::Bold => ",stroke-width:2px",
        Line::Dashed => ",stroke-width:2px,stroke-dasharray:5 3",
    };
    writeln!(
        f,
        "    classDef {name} fill:{fill},color:{text},stroke:{border}{line}"
    )
}

/// Its lines are parted by newlines and not `<br>`: once a label has a tag, Mermaid decodes its
/// entity codes early and reads the result as markup.
struct Label<'a>(&'a Figure<'a>);

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, line) in self.0.name_lines().enumerate() {
            if number > 0 {
                writeln!(f)?;
            }
            // An empty label is a syntax error.
            write_text(f, if line.is_empty() { " " } else { &line })?;
        }
        match &self.0.caption {
            Some(caption) => write!(f, "\n{}", caption.replace('<', "#60;").replace('>', "#62;")),
            None => Ok(()),
        }
    }
}

/// Even in quotes, Mermaid reads HTML, Markdown, maths, icons and directives. So rather than list
/// what is special, this keeps what is known to be plain and writes the rest as entity codes.
fn write_text(f: &mut fmt::Formatter<'_>, line: &str) -> fmt::Result {
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let is_inside = !before.is_empty() && !before.ends_with(' ') && !after.is_empty();
        match c {
            ' ' | '-' if is_inside => f.write_char(c)?,
            // A no-break space, which HTML does not collapse.
            ' ' => f.write_str("#160;")?,
            // `direction LR` is a statement wherever it stands, even across lines.
            'd' if after.starts_with("irection") => f.write_str("#100;")?,
            // Mermaid turns `ﬂ°` into `&` and `¶ß` into `;` last of all. A word joiner parts them.
            'ﬂ' | '¶' => write!(f, "{c}#8288;")?,
            _ if c.is_alphanumeric() => f.write_char(c)?,
            _ => write!(f, "#{};", u32::from(c))?,
        }
    }
    Ok(())
}
