//! Lists the README and every page under decision-tree/docs/, so that no page's code goes uncompiled.

use std::{env, error::Error, fs, path::Path};

/// Its blocks are one program, and so no doctests.
const TUTORIAL: &str = "decision-tree/docs/tutorial.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../decision-tree/docs");
    let out = env::var("OUT_DIR")?;

    let tutorial = fs::read_to_string(Path::new("..").join(TUTORIAL))?;
    let blocks = tutorial
        .split("\n```")
        .filter_map(|block| block.strip_prefix("rust"));
    fs::write(
        Path::new(&out).join("tutorial.rs"),
        String::from_iter(blocks),
    )?;

    let mut pages = vec![String::from("README.md")];
    for entry in fs::read_dir("../decision-tree/docs")? {
        pages.push(format!(
            "decision-tree/docs/{}",
            entry?.file_name().display()
        ));
    }
    pages.retain(|page| page != TUTORIAL);
    pages.sort();

    let modules = pages.iter().filter_map(|page| {
        let module = page
            .strip_suffix(".md")?
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "_");
        let text = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../{page}"))"#);
        Some(format!("#[doc = {text}]\nmod {module} {{}}\n"))
    });
    let listing = Path::new(&out).join("pages.rs");
    Ok(fs::write(listing, modules.collect::<String>())?)
}
