use decision_tree::behavior;

macro_rules! stop_if {
    ($condition:expr) => {
        if $condition {
            break;
        }
    };
}

behavior!(
    fn walk(cx: &u8) -> Yields<u8> {
        loop {
            yield 0;
            stop_if!(*cx == 0);
        }
    }
);

fn main() {}
