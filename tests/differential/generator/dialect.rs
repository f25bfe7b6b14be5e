//! From text with `«ours¦twin»` marks to the two sources.

pub fn both(marked: &str) -> [String; 2] {
    let (mut ours, mut twin) = (String::new(), String::new());
    let (mut in_ours, mut in_twin) = (true, true);
    for letter in marked.chars() {
        match letter {
            '«' => (in_ours, in_twin) = (true, false),
            '¦' => (in_ours, in_twin) = (false, true),
            '»' => (in_ours, in_twin) = (true, true),
            _ => {
                ours.extend(in_ours.then_some(letter));
                twin.extend(in_twin.then_some(letter));
            }
        }
    }
    [indented(&ours), indented(&twin)]
}

/// Someone has to read the body that fails.
fn indented(source: &str) -> String {
    let mut depth = 0;
    let indent = |line: &str| {
        let margin = "    ".repeat(depth - usize::from(line.starts_with('}')));
        depth = depth + line.matches('{').count() - line.matches('}').count();
        format!("{margin}{line}\n")
    };
    source
        .lines()
        .filter(|line| !line.is_empty())
        .map(indent)
        .collect()
}
