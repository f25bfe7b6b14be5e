use decision_tree::{best, tree};

fn main() {
    let tree = tree! { <u8>
        node("Root", |n| if *n > 0 { "Attack" } else { best([("Defend", 1)]) }) {
            leaf("Attack", |_| ()),
            leaf("Defend", |_| ()),
        }
    };
    tree.run(&mut 0);
}
