use decision_tree::tree;

const DEFEND: &str = "Defend";

fn name_for(_: u8) -> &'static str {
    DEFEND
}

fn main() {
    let tree = tree! { <u8>
        node("Root", |n| match n {
            0 => "Attack",
            1 => DEFEND,
            2 => return name_for(*n),
            _ => concat!("Def", "end"),
        }) {
            leaf("Attack", |_| ()),
            leaf("Defend", |_| ()),
        }
    };
    tree.run(&mut 0);
}
