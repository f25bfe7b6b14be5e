use decision_tree::{chance, tree};

const WEIGHTS: [(&str, u32); 2] = [("Attack", 1), ("Defend", 1)];

fn main() {
    let tree = tree! { <u8>
        node("Root", |n| match n {
            0 => chance([1], WEIGHTS),
            1 => chance([1], [(WEIGHTS[0].0, 1), WEIGHTS[1]]),
            2 => chance([1], [#[cfg(any())] ("Attack", 1), ("Defend", 1)]),
            _ => chance([1], []),
        }) {
            leaf("Attack", |_| ()),
            leaf("Defend", |_| ()),
        }
    };
    tree.run(&mut 0);
}
