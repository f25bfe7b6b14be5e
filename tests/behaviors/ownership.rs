//! Saved locals are borrowed, moved and dropped as Rust's are.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use decision_tree::behavior;

use crate::fixtures::{World, actions, panic_message, play};

#[test]
fn a_borrow_outlives_a_branch_and_the_last_use() {
    behavior!(
        fn borrows(
            cx: &World,
            first: Vec<usize>,
            second: Vec<usize>,
            name: String,
        ) -> Yields<usize> {
            if let Some(n) = first.first() {
                yield *n + first.len();
            }
            while let Some(n) = second.get(cx.frame as usize) {
                assert!(!second.is_empty());
                yield *n;
            }
            let start = &name[..1];
            if start.is_empty() {
                return drop(name);
            }
            yield start.len() + name.len();
        }
    );
    assert_eq!(
        actions(borrows(vec![5], vec![7, 8], "abc".to_owned())),
        [6, 8, 4]
    );
}

#[test]
fn a_borrow_of_the_context_can_be_the_value_of_a_loop() {
    behavior!(
        fn wait_for_entry(cx: &mut World) -> Yields<usize> {
            let entry = loop {
                if let Some(entry) = cx.log.first_mut() {
                    break entry;
                }
                yield 0;
                cx.note("a");
            };
            entry.push('b');
            cx.frame += 10;
            yield cx.log[0].len();
        }
    );
    assert_eq!(actions(wait_for_entry()), [0, 2]);
}

#[test]
fn a_copied_element_does_not_follow_its_list() {
    behavior!(
        fn replan(
            _: &World,
            mut path: Vec<u32>,
            cells: Vec<Cell<u32>>,
            mut slice: &'static [u32],
        ) -> Yields<u32> {
            for &step in &path {
                if step == 2 {
                    path = vec![70];
                    yield 0;
                    yield step;
                    break;
                }
            }
            yield path[0];
            for cell in cells.iter().cloned() {
                cell.set(5);
                yield cell.get();
            }
            for step in slice.iter() {
                slice = &[];
                yield slice.len() as u32;
                yield *step;
            }
        }
    );
    assert_eq!(
        actions(replan(vec![1, 2, 3], vec![Cell::new(1)], &[8, 9])),
        [0, 2, 70, 5, 0, 8, 0, 9]
    );
}

#[derive(Clone, Debug)]
struct Loud(&'static str, Rc<RefCell<Vec<&'static str>>>);

impl Loud {
    fn is_fine(&self) -> bool {
        !self.0.is_empty()
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        self.1.borrow_mut().push(self.0);
    }
}

#[test]
fn locals_used_after_the_last_suspension_drop_in_reverse_at_the_end() {
    behavior!(
        fn order(_: &World, a: Loud, b: Loud) -> Yields<()> {
            yield;
            let c = Loud("c", b.1.clone());
            if !a.is_fine() {
                return;
            }
            c.1.borrow_mut().push("last statement");
        }
    );
    let log = Rc::default();
    play(
        order(Loud("a", Rc::clone(&log)), Loud("b", Rc::clone(&log))),
        &mut World::default(),
    );
    assert_eq!(*log.borrow(), ["last statement", "c", "b", "a"]);
}

#[test]
fn a_macro_may_change_a_saved_local_but_not_declare_it_again() {
    macro_rules! bump {
        ($name:ident) => {
            $name += 1;
        };
    }
    macro_rules! rebind {
        ($name:ident) => {
            let $name = $name + 10;
        };
    }
    behavior!(
        fn counts(cx: &World, mut n: u32) -> Yields<u32> {
            yield n;
            bump!(n);
            yield n;
            if cx.alarm {
                rebind!(n);
                yield n;
            }
            yield n;
        }
    );
    assert_eq!(actions(counts(1)), [1, 2, 2]);
    let message = panic_message(|| {
        play(
            counts(1),
            &mut World {
                alarm: true,
                ..World::default()
            },
        )
    });
    assert!(message.contains("a macro declared a new `n`"), "{message}");
}
