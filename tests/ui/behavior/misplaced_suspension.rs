use decision_tree::behavior;

behavior!(
    fn cut(_: &u8) -> Yields<u8, u8> {
        yield 1;
        1
    }
);

behavior!(
    fn walk(cx: &u8) -> Yields<u8> {
        [1, 2].map(|n| yield n);
        println!("{}", cut().await);
        match *cx {
            0 if cut().await > 0 => {}
            _ => {}
        }
    }
);

fn main() {}
