use decision_tree::{chance, tree};

fn main() {
    #![deny(warnings)]
    let limit = 3;
    let tree = tree! { <u8>
        node("Root", move |n| if *n > limit { "Near" } else { "far" }) {
            node("Near", |n| chance([u64::from(*n)], [("Hihg", 1), ("Lwo", 2)])) {
                leaf("High", |_| ()),
                leaf("Low", |_| ()),
                leaf("Throw", |_| ()),
            },
            node("Far", |n| n.to_string()) {
                leaf("Wait", |_| ()),
                leaf("Wait", |_| ()),
            },
        }
    };
    tree.run(&mut 0);
}
