//! Lists the README and every page under decision-tree/docs/, so that no page's code goes uncompiled.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../decision-tree/docs");

    let mut pages = vec![String::from("README.md")];
    for entry in fs::read_dir("../decision-tree/docs")? {
        pages.push(format!(
            "decision-tree/docs/{}",
            entry?.file_name().display()
        ));
    }
    pages.sort();

    let modules = pages.iter().filter_map(|page| {
        let module = page
            .strip_suffix(".md")?
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "_");
        let text = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../{page}"))"#);
        Some(format!("#[doc = {text}]\nmod {module} {{}}\n"))
    });
    let listing = Path::new(&env::var("OUT_DIR")?).join("pages.rs");
    Ok(fs::write(listing, modules.collect::<String>())?)
}
