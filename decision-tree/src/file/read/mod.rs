//! TOML into an [`Outline`], with every mistake that shows without a vocabulary.

mod knobs;
mod links;
mod nodes;
mod syntax;
mod values;

use alloc::format;

use toml::de::DeTable;

use self::values::{Field, Fields};
pub use self::values::{Item, Style};
use super::{
    FileError, Source,
    mistakes::{Fault, Mistakes},
    outline::Outline,
};
use crate::text::Quoted;

/// Fails only for text that is not TOML, in which nothing more can be seen.
pub fn outline(source: &Source, mistakes: &mut Mistakes) -> Result<Outline, FileError> {
    let text = &*source.text;
    let document = DeTable::parse(text)
        .map_err(|error| FileError::new(source, [syntax::explain(text, &error)].into(), 0))?;
    let mut reader = Reader {
        text,
        mistakes,
        stray_root: false,
    };
    let top = reader.fields(
        document.get_ref(),
        &["root", "knobs", "presets", "nodes"],
        "a file",
    );
    Ok(reader.file(&top))
}

struct Reader<'a> {
    text: &'a str,
    mistakes: &'a mut Mistakes,
    /// Whether a `root` was found below a table, and so is not missing too.
    stray_root: bool,
}

impl Reader<'_> {
    fn file(&mut self, top: &Fields<'_>) -> Outline {
        let mut outline = Outline::default();
        for knob in self.entries(top.get("knobs")) {
            self.knob(&knob, &mut outline);
        }
        self.presets(top.get("presets"), &mut outline);
        for node in self.entries(top.get("nodes")) {
            outline.nodes.push(self.node(&node));
        }

        let root = top.get("root");
        if let Some(first) = outline.nodes.first()
            && root.is_none()
            && !self.stray_root
        {
            let help = format!(
                "put a line such as `root = {}` at the top",
                Quoted(&first.name)
            );
            let fault = Fault::at(first.span.clone(), "the file has nodes, but no `root`");
            self.mistakes.add(fault.help(help));
        }
        let root = root.and_then(|root| Some((self.name(root)?, root.span())));
        links::resolve(&mut outline, root, self.mistakes);
        outline
    }

    /// Reports a `root` that TOML has given to the table above it.
    fn is_stray_root(&mut self, field: &Field<'_>) -> bool {
        let names_a_node = |text: &str| text.trim().parse::<i64>().is_err();
        let is_stray = field.name.eq_ignore_ascii_case("root")
            && field.value().as_str().is_some_and(names_a_node);
        if is_stray {
            self.stray_root = true;
            let message = "`root` is below a table's heading, which makes it part of that table";
            self.mistakes.add(
                Fault::at(field.name_span.clone(), message)
                    .help("move this line up, above the first heading in square brackets"),
            );
        }
        is_stray
    }
}
