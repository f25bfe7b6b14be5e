//! The page: its markup, style and scripts, with the recordings as JSON between them.

use alloc::{format, string::String, vec::Vec};

use super::{
    Difference,
    pack::{VARIANTS, pack},
    reel::Reel,
    renames::first_names,
};

const STYLES: &[&str] = &[
    include_str!("theme.css"),
    include_str!("layout.css"),
    include_str!("panels.css"),
];

/// ES modules, each after those that it imports. They become one, so no two may declare one name.
const MODULES: &[&str] = &[
    include_str!("script/unpack.js"),
    include_str!("script/lookup.js"),
    include_str!("script/calls.js"),
    include_str!("script/words.js"),
    include_str!("script/bars.js"),
    include_str!("script/recording.js"),
    include_str!("script/series.js"),
    include_str!("script/render.js"),
    include_str!("script/dom.js"),
    include_str!("script/state.js"),
    include_str!("script/lanes.js"),
    include_str!("script/places.js"),
    include_str!("script/theme.js"),
    include_str!("script/tip.js"),
    include_str!("script/timeline.js"),
    include_str!("script/pointer.js"),
    include_str!("script/find.js"),
    include_str!("script/plot.js"),
    include_str!("script/difference.js"),
    include_str!("script/facts.js"),
    include_str!("script/outline.js"),
    include_str!("script/odds.js"),
    include_str!("script/rollback.js"),
    include_str!("script/tree-panel.js"),
    include_str!("script/activity-panel.js"),
    include_str!("script/values-panel.js"),
    include_str!("script/picture-panel.js"),
    include_str!("script/details.js"),
    include_str!("script/controls.js"),
    include_str!("script/main.js"),
];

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
        style = STYLES.concat(),
        data = format_args!(r#"{{"recordings":{recordings},"difference":{difference}}}"#),
        script = MODULES
            .iter()
            .map(|module| without_imports(module))
            .collect::<String>(),
    )
}

fn without_imports(module: &str) -> String {
    let mut parts = module.split("\nimport ");
    let head = parts.next();
    let rests = parts.filter_map(|import| Some(import.split_once(';')?.1));
    head.into_iter().chain(rests).collect()
}

fn recording(reel: &Reel) -> String {
    let packed = pack(reel);
    let numbers = |list: &Vec<u32>| format!("{list:?}").replace(' ', "");
    let variants = (VARIANTS.iter()).map(|(name, all)| format!("{name:?}:{all:?}"));
    let pair = |(now, first)| format!("[{},{}]", string(now), string(first));
    format!(
        r#"{{"variants":{{{}}},"firstNames":{},"texts":{},"lists":{},"frames":{},"abandoned":{}}}"#,
        variants.collect::<Vec<_>>().join(","),
        array(first_names(reel).into_iter().map(pair)),
        array(packed.texts.iter().map(|text| string(text))),
        array(packed.lists.iter().map(|list| letters(list))),
        numbers(&packed.frames),
        numbers(&packed.abandoned),
    )
}

/// The lists are most of a page, and take little more than half the room as a string: each number
/// in base 26, lowest digit first, with a capital for its last.
fn letters(numbers: &[u32]) -> String {
    let mut json = String::from('"');
    for &(mut number) in numbers {
        while number >= 26 {
            json.push(char::from(b'a' + (number % 26) as u8));
            number /= 26;
        }
        json.push(char::from(b'A' + number as u8));
    }
    json + "\""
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
