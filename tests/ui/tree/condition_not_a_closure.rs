use decision_tree::tree;

fn pick(_: &u8) -> &'static str {
    "Attack"
}

fn main() {
    let tree = tree! { <u8>
        node("Root", pick) {
            node("Attack", || "Cut") { leaf("Cut", |_| ()) },
        }
    };
    tree.run(&mut 0);
}
