//! Which of several files' definitions of a name counts.

use alloc::{format, vec::Vec};
use std::collections::HashMap;

use super::values::{Field, Reader};
use crate::{file::mistakes::Fault, text::Quoted};

impl Reader<'_> {
    /// For each name, the definition whose file includes those of all the others.
    pub fn winners<'t>(&mut self, definitions: Vec<Field<'t>>) -> Vec<Field<'t>> {
        let tagged = definitions.into_iter().map(|field| (field, ()));
        let winners = self.winners_with(tagged.collect());
        winners.into_iter().map(|(field, ())| field).collect()
    }

    /// The same, for definitions that each bring something with them.
    pub fn winners_with<'t, T>(
        &mut self,
        mut definitions: Vec<(Field<'t>, T)>,
    ) -> Vec<(Field<'t>, T)> {
        let source = self.source;
        let part_of = |field: &Field<'_>| source.part_at(field.name_span.start);
        // A file includes more files than any of those that it includes, so it comes before them.
        definitions
            .sort_by_key(|(field, _)| usize::MAX - source.parts[part_of(field)].includes.len());

        let mut winners = HashMap::with_capacity(definitions.len());
        definitions.retain(|(field, _)| {
            let (part, name) = (part_of(field), Quoted(field.name));
            let Some(&winner) = winners.get(field.name) else {
                winners.insert(field.name, part);
                return true;
            };
            let span = field.name_span.clone();
            if winner == part {
                let message = format!("{name} has two meanings: a node, and a move");
                self.mistakes
                    .add(Fault::at(span, message).help("rename one of them"));
            } else if !source.parts[winner].includes.contains(&part) {
                let other = source.name_of(winner).unwrap_or_default();
                let message = format!(
                    "{name} is also defined in {other}, and neither file includes the other"
                );
                let help = "rename one, or settle it by defining it in a file that includes both";
                self.mistakes.add(Fault::at(span, message).help(help));
            }
            false
        });
        definitions
    }
}
