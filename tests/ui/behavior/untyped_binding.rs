use decision_tree::behavior;

behavior!(
    fn walk(cx: &Option<u8>) -> Yields<u8> {
        if let Some(n) = *cx {
            yield 0;
            yield n;
        }
        for mut step in 0..3 {
            yield step;
            step += 1;
            yield step;
        }
    }
);

fn main() {}
