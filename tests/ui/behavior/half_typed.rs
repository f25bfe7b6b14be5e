use decision_tree::{behavior, tree};

behavior!(
    fn walk(cx: &(u8, u8)) -> Yields<u8> {
        yield cx.;
    }
);

fn main() {
    let _: Option<u8> = walk().tick(&(0, 0));
    let _ = tree! { <(u8, u8), u8>
        node("Root", |_| "Walk") { leaf("Walk", |s| s.) }
    };
}
