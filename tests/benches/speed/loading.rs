//! Loading a file, and one ten times its size.

use std::fmt::Write;

use decision_tree::file::Vocabulary;

use crate::contest::{Contestant, Contests, contestant};

pub fn enter(contests: &mut Contests) {
    contests.compare(
        "loading a file",
        vec![
            loading("1,000 nodes", 1000),
            loading("10,000 nodes", 10_000),
        ],
    );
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
