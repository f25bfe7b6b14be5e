use decision_tree::tree;

fn main() {
    let tree = tree! { <u8, u8>
        node("Root", |n| if *n { "Attack" } else { "Defend" }) {
            leaf("Attack", |_| 1),
            leaf("Defend", |_| "parry"),
        }
    };
    tree.run(&mut 0);
}
