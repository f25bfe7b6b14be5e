use decision_tree::tree;

fn main() {
    let tree = tree! { <u8>
        node("Root", |n| match n {
            0 => { "Attack"; }
            1 => {}
            2 => return,
            _ => if *n > 9 { "Defend" },
        }) {
            leaf("Attack", |_| ()),
            leaf("Defend", |_| ()),
        }
    };
    tree.run(&mut 0);
}
