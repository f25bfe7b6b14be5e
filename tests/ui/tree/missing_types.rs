use decision_tree::tree;

fn main() {
    let tree = tree! {
        node("Root", |_| "Attack") { leaf("Attack", |_| ()) }
    };
    tree.run(&mut 0);
}
