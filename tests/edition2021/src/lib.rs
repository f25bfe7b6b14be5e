//! A body means what it means in its own crate's edition.

#![cfg(test)]

use std::cell::RefCell;

use decision_tree::behavior;

#[test]
fn the_temporaries_of_an_if_let_last_through_its_else() {
    behavior!(
        fn is_borrowed(cx: &RefCell<Option<u8>>) -> Yields<bool> {
            if let Some(0) = *cx.borrow() {
                yield false;
            } else {
                yield cx.try_borrow_mut().is_err();
            }
        }
    );
    assert_eq!(is_borrowed().tick(&RefCell::new(None)), Some(true));
}
