use decision_tree::behavior;

behavior!(
    fn walk(cx: &Vec<u8>) -> Yields<u8> {
        for n in cx.iter().filter(|n| **n > 0) {
            yield *n;
        }
        for n in [cx[0], 2] {
            yield n;
        }
        for n in 0.. {
            yield n;
        }
        let list = cx.clone();
        for n in list {
            yield n;
        }
    }
);

fn main() {}
