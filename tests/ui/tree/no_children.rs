use decision_tree::tree;

fn main() {
    let tree = tree! { <u8>
        node("Root", |n| if *n > 0 { "Empty" } else { "Bare" }) {
            node("Empty", |_| "Attack") {},
            node("Bare", |_| "Attack"),
        }
    };
    tree.run(&mut 0);
}
