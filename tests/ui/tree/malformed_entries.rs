use decision_tree::tree;

fn main() {
    let tree = tree! { <u8>
        node("Root", |n| match n { 0 => "Attack", 1 => "Idle", 2 => "Duck", 3 => "Jump", _ => "Wait" }) {
            laef("Attack", |_| ()),
            leaf(Defend, |_| ()),
            leaf("Turn"),
            leaf("Idle", |_| ()) {},
            leaf("Duck", |_| ());
            leaf("Jump", |_| ())
            #[cfg(any())]
            #[inline]
            leaf("Wait", |_| ()),
        }
    };
    tree.run(&mut 0);
}
