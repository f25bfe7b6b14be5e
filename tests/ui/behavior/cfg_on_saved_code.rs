use decision_tree::behavior;

behavior!(
    fn walk(_: &u8) -> Yields<u8> {
        #[cfg(debug_assertions)]
        let n: u8 = 1;
        #[cfg(debug_assertions)]
        yield 0;
        yield n;
    }

    fn hidden(_: &u8) -> Yields<u8> {
        #[cfg_attr(all(), cfg(any()))]
        {
            yield 1;
        }
        yield 7;
    }
);

fn main() {}
