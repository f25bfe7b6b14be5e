//! The `by` of a `learn` node.

use alloc::vec::Vec;

use super::values::{Field, Reader};
use crate::file::{mistakes::Fault, outline::Aspect};

const EXAMPLE: &str = r#"write it as in `{ fact = "gap", bands = [45, 90] }`"#;

impl Reader<'_> {
    pub fn aspects(&mut self, by: &Field<'_>) -> Vec<Aspect> {
        by.items().filter_map(|item| self.aspect(&item)).collect()
    }

    fn aspect(&mut self, written: &Field<'_>) -> Option<Aspect> {
        let Some(table) = written.value().as_table() else {
            let (formula, bands) = (self.formula(written.item)?, Vec::new());
            return Some(Aspect { formula, bands });
        };
        let fields = self.fields(table, &["fact", "bands"], "a table in `by`");
        let (Some(fact), Some(bands)) = (fields.get("fact"), fields.get("bands")) else {
            if !fields.has_unknown {
                let message = "a table in `by` needs a `fact` and its `bands`";
                self.mistakes
                    .add(Fault::at(written.span(), message).help(EXAMPLE));
            }
            return None;
        };
        let (formula, bands) = (self.formula(fact.item), self.bands(bands)?);
        Some(Aspect {
            formula: formula?,
            bands,
        })
    }

    fn bands(&mut self, list: &Field<'_>) -> Option<Vec<i64>> {
        let bands = list.items().map(|item| self.number(&item));
        let bands: Vec<_> = bands.collect::<Option<_>>()?;
        if bands.is_empty() || !bands.is_sorted_by(|a, b| a < b) {
            let message = "`bands` takes one or more numbers, each above the one before";
            self.mistakes
                .add(Fault::at(list.span(), message).help(EXAMPLE));
            return None;
        }
        Some(bands)
    }
}
