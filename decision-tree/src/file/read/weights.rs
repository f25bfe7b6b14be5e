//! The tables under `weights`.

use alloc::{format, vec::Vec};

use super::values::{Field, Reader};
use crate::file::{
    mistakes::Fault,
    outline::{Line, NO_NOISE, Weights},
};

impl Reader<'_> {
    pub fn weights(&mut self, table: &Field<'_>) -> Weights {
        let mut weights = Weights {
            span: table.name_span.clone(),
            is_noiseless: false,
            lines: Vec::new(),
        };
        for line in self.entries(table) {
            if line.name == NO_NOISE {
                let flag = line
                    .value()
                    .as_bool()
                    .ok_or_else(|| line.is_not("true or false"));
                weights.is_noiseless = self.mistakes.take(flag) == Some(true);
            } else if line.value().is_table() {
                let rows = self.entries(&line).into_iter();
                let rows = rows.filter_map(|row| {
                    Some((row.name.into(), row.name_span.clone(), self.weight(&row)?))
                });
                weights.lines.push(Line {
                    label: line.name.into(),
                    span: line.name_span.clone(),
                    rows: rows.collect(),
                });
            } else {
                let help = r#"a line gives the weights of one situation, as in `"gap below 45" = { Throw = 30, Jab = 70 }`; with no `by`, its label is `always`"#;
                self.mistakes.add(line.is_not("a table").help(help));
            }
        }
        weights
    }

    fn weight(&mut self, row: &Field<'_>) -> Option<u32> {
        let weight = u32::try_from(self.number(row)?);
        let message = || format!("a weight is from 0 to {}", u32::MAX);
        self.mistakes
            .take(weight.map_err(|_| Fault::at(row.span(), message())))
    }
}
