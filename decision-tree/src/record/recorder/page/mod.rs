//! The page: its markup, style and scripts, with the recordings as JSON between them.

use alloc::{format, string::String, vec::Vec};

use super::{Difference, pack::pack, reel::Reel};

/// They share one scope, and each uses only those before it while it loads.
const SCRIPTS: &[&str] = &[];

pub fn html(reels: &[&Reel], difference: Option<Difference>) -> String {
    let difference = difference.map_or("null".into(), |found| {
        let [agent, ours, theirs] = [found.agent(), found.ours(), found.theirs()].map(string);
        format!(
            r#"{{"frame":{},"agent":{agent},"sides":[{ours},{theirs}]}}"#,
            found.frame()
        )
    });
    let recordings = array(reels.iter().map(|reel| recording(reel)));
    format!(
        include_str!("page.html"),
        style = include_str!("style.css"),
        data = format_args!(r#"{{"recordings":{recordings},"difference":{difference}}}"#),
        script = SCRIPTS.concat(),
    )
}

fn recording(reel: &Reel) -> String {
    let packed = pack(reel);
    let numbers = |list: &Vec<u32>| format!("{list:?}").replace(' ', "");
    format!(
        r#"{{"texts":{},"lists":{},"frames":{},"abandoned":{}}}"#,
        array(packed.texts.iter().map(|text| string(text))),
        array(packed.lists.iter().map(numbers)),
        numbers(&packed.frames),
        numbers(&packed.abandoned),
    )
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

/// A JSON string that is safe inside a `<script>`, which a JSON library's is not: it holds no `<`.
fn string(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => json.extend(['\\', c]),
            '<' | '\0'..='\x1f' => json += &format!("\\u{:04x}", c as u32),
            _ => json.push(c),
        }
    }
    json + "\""
}
