use decision_tree::tree;

fn main() {
    let tree = tree! { <u8>
        node("Attacked", |n| if *n > 0 { "Block" } else { "Attack" }) {
            leaf("Attack", |_| ()),
            leaf("Defend", |_| ()),
        }
    };
    tree.run(&mut 0);
}
