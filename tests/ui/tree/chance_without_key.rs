use decision_tree::{chance, tree};

fn main() {
    let tree = tree! { <u8>
        node("Root", |_| chance([("Attack", 1), ("Defend", 1)])) {
            leaf("Attack", |_| ()),
            leaf("Defend", |_| ()),
        }
    };
    tree.run(&mut 0);
}
