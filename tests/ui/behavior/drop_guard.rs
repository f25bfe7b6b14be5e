use decision_tree::behavior;

behavior!(
    fn walk(cx: &std::cell::RefCell<u8>) -> Yields<u8> {
        let _held = cx.borrow();
        yield 0;
    }
);

fn main() {}
