//! Coverage as a table.

use alloc::{format, string::ToString};
use core::fmt::{self, Display};

use super::Coverage;
use crate::{
    State,
    text::{Indent, Plain},
};

// The names come last, so that the columns line up whatever their width in a terminal.
impl<S: State + ?Sized, R> Display for Coverage<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.counts_by_node();
        let total = self.total();
        let width = total.to_string().len().max("count".len());

        writeln!(f, "{:>width$}  of all  of parent", "count")?;
        for (node, &count) in self.tree.nodes().zip(&counts) {
            let parent = node
                .parent()
                .map_or(0, |parent| counts[parent.id().index()]);
            let is_unreached = node.is_leaf() && count == 0;
            writeln!(
                f,
                "{count:>width$}  {:>6}  {:>9}  {}{}{}",
                Share(count, total),
                Share(count, parent),
                Indent(node.depth()),
                Plain(node.name()),
                if is_unreached {
                    "  <- never reached"
                } else {
                    ""
                },
            )?;
        }
        let leaves = self.tree.leaves().count();
        let reached = leaves - self.unreached().len();
        write!(f, "leaves reached: {reached} of {leaves}")
    }
}

/// A part of a whole as a percentage, which never rounds "rarely" to "never" or "nearly always"
/// to "always".
pub struct Share(pub u64, pub u64);

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (part, whole) = (u128::from(self.0), u128::from(self.1));
        match (part * 1000 + whole / 2).checked_div(whole) {
            None => f.pad("-"),
            Some(0) if part > 0 => f.pad("<0.1%"),
            Some(1000) if part < whole => f.pad(">99.9%"),
            Some(permille) => f.pad(&format!("{}.{}%", permille / 10, permille % 10)),
        }
    }
}
