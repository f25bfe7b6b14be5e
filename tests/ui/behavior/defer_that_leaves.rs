use decision_tree::behavior;

behavior!(
    fn walk(cx: &u8) -> Yields<u8> {
        loop {
            defer! { yield 1; }
            defer! { if *cx == 0 { return; } }
            defer! { break; }
            yield 0;
        }
    }
);

fn main() {}
