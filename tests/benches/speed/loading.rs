//! Loading a file, and one ten times its size.

use std::fmt::Write;

use decision_tree::{
    Controls, Notation,
    file::{TreeFile, Vocabulary},
};

use crate::contest::{Contestant, Contests, contestant};

pub fn enter(contests: &mut Contests) {
    contests.compare(
        "loading a file",
        vec![
            loading("1,000 nodes", 1000),
            loading("10,000 nodes", 10_000),
        ],
    );
    contests.compare(
        "loading a character",
        vec![
            including("10 files, 1,000 moves", 10),
            including("100 files, 10,000 moves", 100),
        ],
    );
}

/// A character that includes `count` files. Each has 100 combos, a derived knob, and a `learn` node
/// with weights for half of its situations.
fn including(name: &'static str, count: usize) -> Contestant {
    let parts = (0..count).map(|part| {
        let mut text = format!("include = ['common.toml']\nknobs.wait{part} = 'skill / 5'\n[moves]\n");
        let (mut rows, mut weights) = (String::new(), Vec::new());
        for combo in (0..100).map(|combo| format!("Combo-{part}-{combo}")) {
            let steps = format!("'2K', {{ hold = '2', until = 'hit', for = 'wait{part}' }}, {{ do = 'Fireball', if = 'hit' }}");
            _ = writeln!(text, "{combo} = [{steps}]");
            _ = write!(rows, "'{combo}', ");
            weights.push(format!("{combo} = {}", weights.len()));
        }
        let weights = weights.join(", ");
        text + &format!("[nodes.N{part}]\nby = ['hit']\nlearn = [{rows}]\n[weights.N{part}]\nhit = {{ {weights} }}")
    });
    let parts = Vec::from_iter(parts);
    let each = |written: fn(usize) -> String| String::from_iter((0..count).map(written));
    let outer = format!(
        "include = [{}]\nroot = 'Turn'\nnodes.Turn.learn = [{}]",
        each(|part| format!("'{part}.toml',")),
        each(|part| format!("'N{part}',")),
    );
    let words = Vocabulary::<bool, Controls>::new()
        .fact("hit", |hit| *hit)
        .motions(Notation::new(&[("P", 1), ("K", 2)]), |_, pad| pad);
    contestant(name, 1, move || {
        let file = TreeFile::read_with("outer.toml", |path| match path.strip_suffix(".toml")? {
            "outer" => Some(&*outer),
            "common" => Some("knobs.skill = 50\nmoves.Fireball = '236P'"),
            part => Some(&parts[part.parse::<usize>().ok()?]),
        });
        let cpu = file.and_then(|file| file.character(&words, &file.knobs()));
        cpu.expect("it has no mistakes").knobs().iter().len() as u64
    })
}

/// A file of `nodes` tables, of each kind in turn, with three rows each.
fn loading(name: &'static str, nodes: usize) -> Contestant {
    let mut text = String::from("root = \"Node 0\"\nknobs.reach = 90\n");
    for node in 0..nodes {
        let [left, right] =
            [(1, "Cut"), (2, "Parry")].map(|(side, action)| match 2 * node + side {
                child if child < nodes => format!("Node {child}"),
                _ => action.into(),
            });
        let (list, amount) = [
            ("first", ""),
            ("best", r#", score = "reach - gap""#),
            ("key = [\"gap\"]\nchance", r#", weight = "gap * 2""#),
        ][node % 3];
        _ = write!(
            text,
            r#"
[nodes."Node {node}"]
{list} = [
    {{ do = "{left}", if = "open and gap <= reach + {node}"{amount} }},
    {{ do = "{right}", if = "not open"{amount} }},
    {{ do = "Wait"{amount} }},
]
"#
        );
    }
    let words = Vocabulary::<(u32, bool)>::new()
        .fact("gap", |s| s.0)
        .fact("open", |s| s.1)
        .action("Cut", |_| ())
        .action("Parry", |_| ())
        .action("Wait", |_| ());
    contestant(name, 1, move || {
        let tree = words.load(&text).expect("it has no mistakes");
        tree.nodes().len() as u64
    })
}
