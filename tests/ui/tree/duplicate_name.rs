use decision_tree::tree;

fn main() {
    let tree = tree! { <u8>
        node("Root", |_| "Attack") {
            leaf("Attack", |_| ()),
            leaf("Attack", |_| ()),
        }
    };
    tree.run(&mut 0);
}
