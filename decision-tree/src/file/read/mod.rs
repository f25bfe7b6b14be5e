//! TOML into an [`Outline`], with every mistake that shows without a vocabulary.

mod document;
mod knobs;
mod links;
mod merge;
mod moves;
mod nodes;
mod situations;
mod syntax;
mod values;
mod weights;

use alloc::{format, vec::Vec};

use self::values::{Field, Fields, Reader};
pub use self::{
    document::document,
    values::{Item, Style},
};
use super::{
    error::FileError,
    mistakes::{Fault, Mistakes},
    outline::Outline,
    source::Source,
};
use crate::text::Quoted;

const KEYS: [&str; 7] = [
    "include", "root", "knobs", "presets", "nodes", "moves", "weights",
];

/// Fails only for text that is not TOML, in which nothing more can be seen.
pub fn outline(source: &Source, mistakes: &mut Mistakes) -> Result<Outline, FileError> {
    let documents = (0..source.parts.len()).map(|part| document(source, part));
    let documents: Result<Vec<_>, _> = documents.collect();
    let documents = documents.map_err(|fault| FileError::one(source, fault))?;
    let mut reader = Reader {
        source,
        mistakes,
        stray_root: false,
    };
    let files = documents
        .iter()
        .map(|document| reader.fields(document, &KEYS, "a file"));
    let files = Vec::from_iter(files);
    Ok(reader.whole(&files))
}

impl Reader<'_> {
    fn whole(&mut self, files: &[Fields<'_>]) -> Outline {
        let mut outline = Outline::default();
        let knobs = self.section(files, "knobs");
        self.knobs(knobs, &mut outline);
        let presets = self.section(files, "presets");
        self.presets(presets, &mut outline);

        let nodes = self
            .section(files, "nodes")
            .into_iter()
            .map(|node| (node, false));
        let moves = self
            .section(files, "moves")
            .into_iter()
            .map(|step| (step, true));
        for (entry, is_move) in self.winners_with(nodes.chain(moves).collect()) {
            self.check_name(entry.name, entry.name_span.clone());
            let node = if is_move {
                self.whole_move(&entry, &mut outline.nodes)
            } else {
                self.node(&entry)
            };
            outline.nodes.push(node);
        }
        let weights = self.section(files, "weights");
        for table in self.winners(weights) {
            outline
                .weights
                .insert(table.name.into(), self.weights(&table));
        }

        let roots = files.iter().filter_map(|file| file.get("root").cloned());
        let root = self.winners(roots.collect()).pop();
        if let Some(first) = outline.named().next()
            && root.is_none()
            && !self.stray_root
        {
            let help = format!(
                "put a line such as `root = {}` at the top",
                Quoted(&first.name)
            );
            let kind = if first.is_step() { "moves" } else { "nodes" };
            let fault = Fault::at(
                first.span.clone(),
                format!("the file has {kind}, but no `root`"),
            );
            self.mistakes.add(fault.help(help));
        }
        let root = root.and_then(|root| Some((self.name(&root)?, root.span())));
        links::resolve(&mut outline, root, self.mistakes);
        outline
    }

    /// The entries of the table `key`, from every file.
    fn section<'t>(&mut self, files: &[Fields<'t>], key: &str) -> Vec<Field<'t>> {
        let tables = files.iter().filter_map(|file| file.get(key));
        tables.flat_map(|table| self.entries(table)).collect()
    }
}
