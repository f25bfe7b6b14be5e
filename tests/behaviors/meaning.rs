//! Corners of Rust's meaning that random bodies do not reach.

use std::{cell::RefCell, ops::ControlFlow, rc::Rc};

use decision_tree::behavior;

use crate::fixtures::{World, actions, count, play};

#[test]
fn a_loop_variable_keeps_its_inferred_type() {
    behavior!(
        fn sizes(cx: &World) -> Yields<usize> {
            for i in 0..1 {
                yield usize::from(u8::max(i, 9));
                yield size_of_val(&i);
            }
            for i in cx.frame as i16 - 4..0 {
                yield size_of_val(&i);
                yield i.unsigned_abs().into();
            }
        }
    );
    assert_eq!(actions(sizes()), [9, 1, 2, 2, 2, 1]);
}

#[test]
fn ranges_reach_the_ends_of_their_types() {
    behavior!(
        fn ends(_: &World, top: u64, bottom: i64) -> Yields<i128> {
            for n in 254..=u8::MAX {
                yield n.into();
            }
            for n in (0..=top).rev() {
                yield n.into();
                if n < top {
                    break;
                }
            }
            for n in bottom..bottom + 1 {
                yield n.into();
            }
            for n in (top..top).rev() {
                yield n.into();
            }
        }
    );
    let (top, bottom) = (i128::from(u64::MAX), i128::from(i64::MIN));
    assert_eq!(
        actions(ends(u64::MAX, i64::MIN)),
        [254, 255, top, top - 1, bottom]
    );
}

#[test]
fn lists_are_walked_as_people_write_them() {
    const COMBO: [u8; 2] = [1, 2];
    const SLICE: &[(u8, u8)] = &[(3, 4)];
    static NAMES: [&str; 1] = ["seven.."];
    behavior!(
        fn walk(_: &World, words: Vec<String>) -> Yields<u8> {
            for pad in COMBO.into_iter().rev() {
                yield pad;
            }
            for &(first, second) in SLICE {
                yield first;
                yield second;
            }
            for pad in [5, 6].iter().copied() {
                yield pad;
            }
            for name in &NAMES {
                yield name.len() as u8;
            }
            for word in &words {
                yield 0;
                yield format!("{word}{words:?}").len() as u8;
            }
            for mut word in words {
                word.push('!');
                yield 0;
                yield word.into_bytes()[1];
            }
        }
    );
    assert_eq!(
        actions(walk(vec!["a".to_owned()])),
        [2, 1, 3, 4, 5, 6, 7, 0, 6, 0, b'!']
    );
}

#[test]
fn a_motion_may_combine_constants_with_their_own_operator() {
    #[derive(Clone, Copy)]
    struct Pad(u8);
    impl std::ops::BitOr for Pad {
        type Output = Self;

        fn bitor(self, other: Self) -> Self {
            Self(self.0 | other.0)
        }
    }
    const DOWN: Pad = Pad(1);
    const FORWARD: Pad = Pad(2);
    behavior!(
        fn motion(_: &World) -> Yields<u8> {
            for pad in [DOWN, DOWN | FORWARD, FORWARD] {
                yield pad.0;
            }
        }
    );
    assert_eq!(actions(motion()), [1, 3, 2]);
}

#[test]
fn question_mark_converts_errors_and_runs_clean_up() {
    behavior!(
        fn parse(
            cx: &mut World,
            text: &'static str,
        ) -> Yields<u8, Result<(), Box<dyn std::error::Error>>> {
            defer! { cx.note("left"); }
            yield 0;
            cx.note(format!("{}", text.parse::<u8>()?));
            Ok(())
        }

        fn flow(_: &World) -> Yields<u8, ControlFlow<u8>> {
            yield ControlFlow::Continue(1)?;
            yield ControlFlow::Break(2)?;
            ControlFlow::Continue(())
        }
    );
    let mut world = World::default();
    assert!(play(parse("x"), &mut world).1.is_err());
    assert!(play(parse("7"), &mut world).1.is_ok());
    assert_eq!(world.log, ["left", "7", "left"]);
    assert_eq!(play(flow(), &mut world), (vec![1], ControlFlow::Break(2)));
}

#[test]
fn scopes_end_where_they_are_written() {
    behavior!(
        fn borrow_twice(cx: &World, cell: Rc<RefCell<u8>>, witness: Rc<()>) -> Yields<usize> {
            {
                let copy: Rc<()> = witness.clone();
                yield 0;
                let mut held = cell.borrow_mut();
                *held += Rc::strong_count(&copy) as u8;
                if cx.alarm {
                    return;
                }
            }
            let value = usize::from(*cell.borrow_mut());
            yield value * 10 + Rc::strong_count(&witness);
        }
    );
    assert_eq!(actions(borrow_twice(Rc::default(), Rc::default())), [0, 21]);
}

#[test]
fn a_move_closure_changes_its_own_copy() {
    behavior!(
        fn copies(_: &World) -> Yields<u8> {
            let mut n: u8 = 1;
            yield n;
            let mut bump = move || {
                n += 10;
                n
            };
            yield bump();
            yield n;
        }
    );
    assert_eq!(actions(copies()), [1, 11, 1]);
}

#[test]
fn format_strings_capture_names_and_widths() {
    behavior!(
        fn show(_: &World, name: char, width: usize, digits: usize) -> Yields<String> {
            let untyped = 1;
            yield format!("{untyped}");
            yield format!(
                "{name:>width$}|{:.digits$}|{{untyped}}|{untyped}",
                0.25,
                untyped = 2
            );
        }
    );
    assert_eq!(actions(show('x', 3, 3)), ["1", "  x|0.250|{untyped}|2"]);
}

#[test]
fn items_at_the_top_of_a_body_are_seen_throughout() {
    behavior!(
        fn with_items(_: &World) -> Yields<u32> {
            use std::cmp::Ordering::*;
            const FRAMES: u32 = 2;
            for n in 0..FRAMES {
                match n.cmp(&1) {
                    Less | Greater => yield double(n + 1),
                    Equal => _ = count(double(4), 1).await,
                }
            }
            fn double(n: u32) -> u32 {
                n * 2
            }
        }
    );
    assert_eq!(actions(with_items()), [2, 8]);
}

#[test]
fn names_from_a_macro_and_from_its_caller_stay_apart() {
    macro_rules! make {
        ($name:ident, $variable:ident, $sum:expr) => {
            behavior!(
                fn $name(_: &World, $variable: u32) -> Yields<u32> {
                    let n: u32 = 100;
                    yield $sum * 2;
                    yield $variable + n;
                }
            );
        };
    }
    macro_rules! after {
        ($statement:stmt, $action:expr) => {
            behavior!(
                fn with_statement(_: &World) -> Yields<u32> {
                    $statement;
                    yield $action;
                }
            );
        };
    }
    after!(let n = 2, n + 1);
    assert_eq!(actions(with_statement()), [3]);
    make!(hygienic, n, n + 1);
    assert_eq!(actions(hygienic(3)), [8, 103]);
}

#[test]
fn a_written_type_coerces_the_branches_of_a_value() {
    behavior!(
        fn pick(cx: &World) -> Yields<usize, Box<dyn ToString>> {
            let list: &'static [u8] = if cx.alarm {
                &[1]
            } else {
                yield 0;
                &[1, 2]
            };
            yield list.len();
            if cx.alarm {
                Box::new(1)
            } else {
                Box::new("two")
            }
        }
    );
    let (actions, value) = play(pick(), &mut World::default());
    assert_eq!((actions, value.to_string()), (vec![0, 2], "two".to_owned()));
}
