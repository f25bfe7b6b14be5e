use decision_tree::tree;

fn main() {
    let tree = tree! { <u8>
        node("Root", |n| match n {
            0 => { "Attack"; }
            1 => {}
            2 => return,
            3 => { if *n > 9 { "Duck" } "Attack" }
            _ => if *n > 9 { "Defend" },
        }) {
            leaf("Attack", |_| ()),
            leaf("Duck", |_| ()),
            leaf("Defend", |_| ()),
        }
    };
    tree.run(&mut 0);
}
