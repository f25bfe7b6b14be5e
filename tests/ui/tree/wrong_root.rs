use decision_tree::tree;

fn main() {
    tree! { <u8> };
    tree! { <u8> leaf("Attack", |_| ()) };
    tree! { <u8>
        node("First", |_| "Attack") { leaf("Attack", |_| ()) },
        leaf("Second", |_| ()),
    };
}
