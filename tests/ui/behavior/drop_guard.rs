use decision_tree::behavior;

behavior!(
    fn walk(cx: &std::cell::RefCell<u8>) -> Yields<u8> {
        let _held = cx.borrow();
        yield 0;
    }

    fn lock(cx: &std::sync::Mutex<u8>, _ticket: String) -> Yields<u8> {
        if let Ok(_guard) = cx.try_lock() {
            yield 0;
        }
    }
);

fn main() {}
