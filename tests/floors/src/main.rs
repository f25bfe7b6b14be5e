//! Holds the library to the floors that its `architecture.md` draws, and both crates to having no
//! circle of imports: `cargo run -p floors`.

mod imports;
mod rules;
#[cfg(test)]
mod tests;

use std::{fs, io, path::Path, process::ExitCode};

use imports::Crate;

fn main() -> io::Result<ExitCode> {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let drawing = fs::read_to_string(root.join("decision-tree/docs/architecture.md"))?;
    let library = read(&root.join("decision-tree/src"))?;
    let macros = read(&root.join("decision-tree-macros/src"))?;

    let faults = [
        ("decision-tree", rules::floors(&library, &drawing)),
        ("decision-tree", rules::circles(&library)),
        ("decision-tree-macros", rules::circles(&macros)),
    ];
    let mut code = ExitCode::SUCCESS;
    for (package, faults) in faults {
        for fault in faults {
            eprintln!("error: in {package}, {fault}");
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}

fn read(source: &Path) -> io::Result<Crate> {
    let (mut found, mut paths) = (Crate::default(), vec![source.to_owned()]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            for entry in fs::read_dir(path)? {
                paths.push(entry?.path());
            }
        } else if path.extension().is_some_and(|it| it == "rs") {
            let file = path.strip_prefix(source).map_err(io::Error::other)?;
            found.add(file, &fs::read_to_string(&path)?);
        }
    }
    Ok(found)
}
