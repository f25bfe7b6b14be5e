use std::collections::BTreeSet;

use decision_tree::behavior;

behavior!(
    fn cut(_: &u8) -> Yields<u8> {
        yield 1;
    }

    fn walk(_: &u8, set: BTreeSet<u8>) -> Yields<u8> {
        for n in set {
            yield n;
        }
    }

    fn twice(_: &u8, child: Cut) -> Yields<u8> {
        for pad in child {
            yield pad;
            yield pad;
        }
    }

    fn lent(cx: &Vec<u8>) -> Yields<u8> {
        for pad in cx.iter() {
            yield *pad;
        }
    }
);

fn main() {}
