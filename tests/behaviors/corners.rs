//! Corners of Rust, each of which means in a behaviour what it means in a function.

use std::{cell::Cell, panic, sync::Mutex};

use decision_tree::behavior;

use crate::fixtures::{World, actions, count, noisy, panic_message, play};

#[test]
fn an_operand_that_is_configured_out_does_not_run() {
    struct Parts {
        b: u32,
        #[cfg(false)]
        a: u32,
    }
    behavior!(
        fn run(_: &mut World) -> Yields<u32> {
            let parts = Parts {
                b: 1,
                #[cfg(false)]
                a: count(9, 1).await,
            };
            yield parts.b;
            let list = [
                2,
                #[cfg(false)]
                u32::max(0, count(9, 1).await),
            ];
            yield list.iter().sum();
            let parts = Parts {
                #[cfg(true)]
                b: count(7, 1).await,
            };
            yield parts.b;
        }
    );
    assert_eq!(actions(run()), [1, 2, 7, 1]);
}

#[test]
fn a_let_that_is_configured_out_hides_nothing() {
    behavior!(
        fn run(_: &World, mut x: u32) -> Yields<u32> {
            yield 0;
            {
                #[cfg(false)]
                let x = 5;
                x += 1;
            }
            #[cfg(false)]
            let x = 5;
            yield x;
            yield x;
            #[cfg(true)]
            let x = x + 10;
            yield x;
        }

        fn nested(_: &World) -> Yields<u32> {
            run(1).await;
        }
    );
    assert_eq!(actions(nested()), [0, 2, 2, 12]);
}

#[test]
fn the_configuration_chooses_among_tails() {
    behavior!(
        fn run(_: &World) -> Yields<u32, u32> {
            yield 0;
            #[cfg(true)]
            {
                1
            }
            #[cfg(false)]
            {
                2
            }
        }
    );
    assert_eq!(play(run(), &mut World::default()).1, 1);
}

#[test]
fn an_item_in_the_body_hides_a_parameter() {
    behavior!(
        #[allow(unused_variables)]
        fn run(_: &World, f: fn(u32) -> u32) -> Yields<u32> {
            yield f(10);
            fn f(n: u32) -> u32 {
                n + 1
            }
        }
    );
    assert_eq!(actions(run(|n| n * 2)), [11]);
}

#[test]
fn a_label_from_a_macros_caller_is_not_the_macros_own() {
    macro_rules! nested {
        ($outer:lifetime) => {
            behavior!(
                fn run(_: &World) -> Yields<u32> {
                    $outer: for i in 0..2 {
                        'a: for _ in 0..2 {
                            yield i;
                            if i == 0 {
                                break 'a;
                            }
                            break $outer;
                        }
                        yield 9;
                    }
                }
            );
        };
    }
    nested!('a);
    assert_eq!(actions(run()), [0, 9, 1]);
}

#[test]
fn a_parameter_may_be_any_pattern() {
    #[derive(Clone, Debug)]
    struct Point {
        x: u32,
        y: u32,
    }
    behavior!(
        fn run(_: &World, Point { x, y }: Point, (a, [b, _]): (u32, [u32; 2])) -> Yields<u32> {
            let y: u32 = y + b;
            yield x;
            yield y + a;
        }
    );
    assert_eq!(actions(run(Point { x: 1, y: 2 }, (10, [100, 0]))), [1, 112]);
}

#[test]
fn statements_may_come_from_a_macro() {
    macro_rules! around {
        ($first:stmt, $second:stmt, $third:stmt, $value:expr) => {
            behavior!(
                fn run(_: &World) -> Yields<u32> {
                    $first
                    yield 0;
                    if !{ $second; false } {
                        $third
                        yield $value;
                    }
                }
            );
        };
    }
    around!(let mut n: u32 = 1 + 1, let _: u8 = 0, #[allow(unused)] let Some(m) = Some(n) else { n = 0; return }, n * m);
    assert_eq!(actions(run()), [0, 4]);
}

#[test]
fn a_macro_may_declare_a_static() {
    behavior!(
        fn run(_: &World) -> Yields<u32> {
            thread_local!(static CALLS: Cell<u32> = const { Cell::new(3) });
            yield CALLS.replace(4);
            yield CALLS.get();
        }
    );
    assert_eq!(actions(run()), [3, 4]);
}

#[test]
fn a_method_that_borrows_the_context_may_wait_for_its_argument() {
    #[derive(Clone, Copy)]
    struct Tally(u32);
    impl Tally {
        fn add<N: Into<u32>>(&mut self, n: N) {
            self.0 += n.into();
        }
    }
    behavior!(
        fn run(cx: &mut Tally) -> Yields<u32> {
            cx.add::<u32>(count(0, 1).with(|_| &IDLE).await);
        }

        fn logs(cx: &mut World) -> Yields<u32> {
            cx.note(noisy(0, 1).await);
        }
    );
    static IDLE: World = World {
        frame: 0,
        alarm: false,
        log: Vec::new(),
    };
    let (mut agent, mut tally) = (run(), Tally(5));
    while agent.tick(&mut tally).is_some() {}
    assert_eq!(tally.0, 6);
    assert_eq!(actions(logs()), [0]);
}

#[test]
fn a_panic_names_the_line_of_the_arithmetic() {
    static LINES: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    const FIRST: u32 = line!();
    behavior!(
        fn run(cx: &World, case: u8, hp: u32, list: [u32; 1]) -> Yields<u32> {
            match case {
                0 => yield hp / cx.frame,
                1 => yield list[hp as usize],
                _ => yield count(0, 0).await % cx.frame,
            }
        }
    );
    let (earlier, this_thread) = (panic::take_hook(), std::thread::current().id());
    panic::set_hook(Box::new(move |info| {
        match std::thread::current().id() == this_thread {
            true => LINES
                .lock()
                .unwrap()
                .push(info.location().unwrap().line() - FIRST),
            false => earlier(info),
        }
    }));
    (0..3).for_each(|case| _ = panic_message(|| actions(run(case, 1, [0]))));
    assert_eq!(*LINES.lock().unwrap(), [4, 5, 6]);
}

#[test]
fn a_runaway_loop_names_its_child_and_guard() {
    behavior!(
        fn run(cx: &World) -> Yields<u32> {
            loop {
                count(0, 5).until(|| !cx.alarm).await;
            }
        }
    );
    let message = panic_message(|| actions(run()));
    assert!(
        message.contains("It runs `count(0, 5).until(|| !cx.alarm)`"),
        "{message}"
    );
}
