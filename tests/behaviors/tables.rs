//! What a suspending `for` runs over.

use std::{
    cell::Cell,
    collections::VecDeque,
    ops::{Deref, RangeInclusive},
    rc::Rc,
};

use decision_tree::behavior;
use serde::{Deserialize, Serialize};

use crate::fixtures::{World, actions, panic_message, play, restore_at_every_frame};

type Script = &'static [u8];
type Path = Vec<i64>;
const STEPS: [i64; 5] = [1, 2, 3, 4, 5];
const TABLE: [&[i64]; 2] = [&[1, 2], &[3, 4, 5]];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Plan {
    steps: [i64; 3],
}

/// Derefs to its items in order, but iterates from the second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ring([i64; 3]);

impl Ring {
    fn iter(&self) -> impl Iterator<Item = &i64> {
        self.0.iter().cycle().skip(1).take(3)
    }
}

impl Deref for Ring {
    type Target = [i64];

    fn deref(&self) -> &[i64] {
        &self.0
    }
}

/// Runs each loop as plain Rust and as a behaviour, whose variable is used in one frame, and again in a
/// second. Each is also restored at every frame.
macro_rules! as_in_rust {
    ($($test:ident($($name:ident: $ty:ty = $value:expr),*) { for $pattern:pat in [$($source:tt)*] => $shown:expr })*) => {$(
        #[test]
        #[allow(clippy::explicit_iter_loop, clippy::unnecessary_to_owned)]
        fn $test() {
            behavior!(
                #[derive(PartialEq, Serialize, Deserialize)]
                type Each;

                fn once(_: &World, $($name: $ty),*) -> Yields<String> {
                    for $pattern in $($source)* {
                        yield format!("{:?}", $shown);
                    }
                }

                fn twice(_: &World, $($name: $ty),*) -> Yields<String> {
                    for $pattern in $($source)* {
                        yield format!("{:?}", $shown);
                        yield format!("{:?}", $shown);
                    }
                }
            );
            $(let $name: $ty = $value;)*
            let mut expected = Vec::new();
            for $pattern in $($source)* {
                expected.push(format!("{:?}", $shown));
            }
            assert!(expected.len() > 1);
            assert_eq!(actions(once($($value),*)), expected);
            let doubled: Vec<_> = expected.iter().flat_map(|it| [it.clone(), it.clone()]).collect();
            assert_eq!(actions(twice($($value),*)), doubled);
            restore_at_every_frame(twice($($value),*));
        }
    )*};
}

as_in_rust! {
    an_alias(path: Path = vec![4, 5]) { for x in [path] => x }
    a_lent_alias(path: Path = vec![4, 5]) { for &x in [&path] => x }
    a_boxed_slice(list: Box<[(u8, String)]> = [(1, "a".into()), (2, "b".into())].into()) { for (n, s) in [list] => (n, &s) }
    a_deque(deque: VecDeque<u8> = [1, 2].into()) { for x in [deque] => x }
    a_deque_backwards(deque: VecDeque<u8> = [1, 2].into()) { for x in [deque.iter().rev()] => x }
    a_byte_string() { for &c in [b"236"] => c }
    a_slice_of_a_constant() { for x in [&STEPS[1..]] => x }
    a_computed_slice(n: usize = 3) { for x in [STEPS[n - 2..=n].iter().copied()] => x }
    a_row_of_a_table(row: usize = 1) { for x in [TABLE[row]] => x }
    a_field(plan: Plan = Plan { steps: [7, 8, 9] }) { for x in [plan.steps] => x }
    characters() { for c in ["é↓+".chars().rev()] => c }
    a_string(word: String = "hé".into()) { for (c, b) in [word.chars().zip(word.bytes())] => (c, b) }
    a_types_own_iter(ring: Ring = Ring([1, 2, 3])) { for x in [ring.iter()] => x }
    a_constant_range_with_adapters() { for (i, n) in [(10_u8..20).step_by(3).enumerate().rev()] => (i, n) }
    a_computed_range_with_adapters(n: i8 = -3) { for x in [(n..=i8::MAX).rev().skip(125).take(n.unsigned_abs().into())] => x }
    an_open_range(n: u64 = u64::MAX - 9) { for (a, b, c) in [each!((n..).zip(1..).zip(STEPS).map(|((a, b), c)| (a, b, c)))] => (a, b, c) }
    zipped_open_ranges(n: u64 = u64::MAX - 9) { for ((a, b), c) in [(n..).zip(1..).zip(STEPS)] => (a, b, c) }
    unequal_lists_zipped_backwards(path: Path = vec![7, 8, 9, 10]) { for (a, b) in [path.into_iter().zip(STEPS).rev().step_by(2)] => (a, b) }
    a_local_range(range: RangeInclusive<u8> = 1..=5, step: usize = 2) { for x in [range.step_by(step)] => x }
}

/// What `each!` means outside a behaviour, for the plain twin of a loop above.
macro_rules! each {
    ($source:expr) => {
        $source
    };
}
use each;

#[test]
fn an_alias_of_a_slice_needs_no_more_than_its_name() {
    behavior!(
        #[derive(Copy)]
        fn run(_: &World, script: Script) -> Yields<u8> {
            for &pad in script {
                for _ in 0..2 {
                    yield pad;
                }
            }
        }
    );
    assert_eq!(actions(run(b"ab")), b"aabb");
}

#[test]
fn a_loop_keeps_the_list_that_it_began_with() {
    type Route = &'static [i64];
    behavior!(
        fn assigned(_: &World) -> Yields<i64> {
            let mut route: Route = &[1, 2, 3];
            for x in route.iter() {
                yield *x;
                if *x == 1 {
                    route = &[7, 8, 9];
                }
            }
            yield route[0];
        }

        fn emptied(_: &World) -> Yields<i64> {
            let mut path: Path = vec![4, 5];
            for (index, &x) in path.iter().enumerate() {
                if index == 1 {
                    path.clear();
                    yield 0;
                    yield x;
                    break;
                }
            }
        }
    );
    assert_eq!(actions(assigned()), [1, 2, 3, 7]);
    assert_eq!(actions(emptied()), [0, 5]);
}

#[test]
fn a_list_that_is_assigned_only_on_the_way_out_is_not_copied() {
    behavior!(
        #[derive(Serialize)]
        fn run(cx: &World, mut path: Path) -> Yields<i64> {
            for x in path.iter() {
                yield *x;
                if cx.alarm {
                    path = Vec::new();
                    break;
                }
            }
            yield path.len() as i64;
        }
    );
    let mut agent = run(vec![1]);
    agent.tick(&World::default());
    assert_eq!(
        serde_json::to_value(agent).unwrap()["locals"].to_string(),
        r#"{"for":1,"path":[1]}"#
    );
}

#[test]
fn an_exhausted_range_has_no_turn() {
    behavior!(
        fn run(_: &World) -> Yields<i64> {
            let mut range: RangeInclusive<i64> = 1..=2;
            range.nth(1);
            for n in range {
                yield n;
            }
        }
    );
    assert!(actions(run()).is_empty());
}

#[test]
fn a_source_is_not_evaluated_unless_its_loop_is_reached() {
    const NONE: usize = 0;
    behavior!(
        fn run<const N: usize>(_: &World) -> Yields<usize> {
            if N > 0 {
                for n in 0..N - 1 {
                    yield n;
                }
                for n in [N - 1, 7] {
                    yield n;
                }
                for n in TABLE[N - 1].iter().take(N - 1) {
                    yield *n as usize;
                }
            }
            if NONE != 0 {
                for n in 0..NONE - 1 {
                    yield n;
                }
            }
        }
    );
    assert!(actions(run::<0>()).is_empty());
    assert_eq!(actions(run::<2>()), [0, 1, 7, 3]);
}

#[test]
fn an_item_keeps_what_is_put_in_its_cells() {
    #[derive(Clone, Debug, Default)]
    struct Job {
        left: Cell<i64>,
    }
    type Jobs = Vec<Job>;
    behavior!(
        fn run(_: &World, spelt: Vec<Job>, aliased: Jobs, shared: Box<[Rc<i64>]>) -> Yields<i64> {
            for Job { left } in spelt {
                left.set(5);
                yield left.get();
                yield left.into_inner();
            }
            for job in aliased {
                job.left.set(6);
                yield job.left.get();
                yield job.left.get();
            }
            for n in shared {
                yield i64::from(n == Rc::new(7));
                yield *n;
            }
        }
    );
    let jobs = vec![Job::default()];
    assert_eq!(
        actions(run(jobs.clone(), jobs, [Rc::new(7)].into())),
        [5, 5, 6, 6, 1, 7]
    );
}

#[test]
fn a_macros_let_hides_a_loop_variable_or_is_refused() {
    macro_rules! double {
        ($name:ident) => {
            let $name = $name * 2;
        };
    }
    behavior!(
        fn within_a_frame(_: &World) -> Yields<i64> {
            for i in 1..3 {
                double!(i);
                yield i;
            }
        }

        fn across_frames(_: &World) -> Yields<i64> {
            for i in 1..3_i64 {
                yield i;
                double!(i);
                yield i;
            }
        }
    );
    assert_eq!(actions(within_a_frame()), [2, 4]);
    assert!(panic_message(|| actions(across_frames())).contains("a macro declared a new `i`"));
}

#[test]
fn an_outer_loops_variable_is_a_table() {
    behavior!(
        #[derive(PartialEq, Serialize, Deserialize)]
        fn run(_: &World) -> Yields<i64> {
            for (_unused, row) in TABLE.into_iter().enumerate() {
                for &row in row {
                    yield row;
                }
                for x in each!(row.iter().filter(|x| **x % 2 == 0)) {
                    let row = 10;
                    yield row * x;
                    yield *x;
                }
            }
        }
    );
    assert_eq!(actions(run()), [1, 2, 20, 2, 3, 4, 5, 40, 4]);
    restore_at_every_frame(run());
}

#[test]
fn each_reads_a_list_in_the_context_and_saves_only_the_place() {
    behavior!(
        #[derive(Copy, Serialize)]
        fn read(cx: &mut World) -> Yields<usize> {
            for line in each!(&cx.log) {
                yield line.len();
                cx.frame += 1;
                yield line.len();
            }
        }
    );
    let (mut agent, mut world) = (read(), World::default());
    world.note("a");
    assert_eq!(agent.tick(&mut world), Some(1));
    assert_eq!(
        serde_json::to_value(agent).unwrap()["locals"].to_string(),
        r#"{"for":1}"#
    );
    let message = panic_message(|| agent.clone().tick(&mut World::default()));
    assert!(message.contains("its list is now empty"), "{message}");

    world.note("bb");
    assert_eq!(play(agent, &mut world).0, [1, 2, 2]);
}

#[test]
fn each_sees_its_locals_past_any_that_shadow_them() {
    behavior!(
        fn run(cx: &World, plan: Plan) -> Yields<i64> {
            for plan in each!(plan.steps.iter().skip(cx.log.len() + 1)) {
                yield *plan;
                let cx = 100;
                yield cx + plan;
            }
        }
    );
    assert_eq!(actions(run(Plan { steps: [1, 2, 3] })), [2, 102, 3, 103]);
}

#[test]
fn a_save_that_would_make_the_iterator_panic_is_refused() {
    behavior!(
        #[derive(Serialize, Deserialize)]
        fn run(_: &World, n: usize, path: Path) -> Yields<i64> {
            for x in STEPS[n..].iter().step_by(n) {
                yield 0;
                yield *x;
            }
            for x in path {
                yield 0;
                yield x;
            }
        }
    );
    let save_after = |ticks| {
        let mut agent = run(4, vec![9]);
        (0..ticks).for_each(|_| _ = agent.tick(&World::default()));
        serde_json::to_string(&agent).unwrap()
    };
    for (ticks, sound, damaged) in [
        (1, r#""from":4"#, r#""from":5"#),
        (2, r#""from":4"#, r#""from":6"#),
        (2, r#""step_by":4"#, r#""step_by":0"#),
        (3, r#""in":[9]"#, r#""in":[]"#),
    ] {
        let error =
            serde_json::from_str::<Run>(&save_after(ticks).replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains("cannot go on"), "{error}");
    }
}

#[test]
fn a_long_list_is_walked_in_linear_time_and_is_no_runaway() {
    behavior!(
        fn run(_: &World, spelt: Vec<u8>, aliased: Path) -> Yields<usize> {
            for (index, (a, _)) in spelt
                .iter()
                .cloned()
                .zip(&aliased)
                .enumerate()
                .rev()
                .step_by(2)
            {
                if index < 2 {
                    yield a.into();
                }
            }
            for x in aliased {
                if x > 0 {
                    yield 0;
                }
            }
        }
    );
    assert_eq!(actions(run(vec![3; 1_100_000], vec![0; 1_100_000])), [3]);
}

#[test]
fn an_item_may_borrow_from_a_list_that_is_shadowed_and_named_in_a_macro() {
    behavior!(
        fn run(cx: &mut World, list: Vec<u32>) -> Yields<u32> {
            for item in list.iter() {
                let list = if cx.frame > 0 {
                    format!("{list:?}").len()
                } else {
                    0
                };
                if *item > 0 {
                    cx.note(format_args!("{item} {list}"));
                    yield 0;
                }
                if cx.alarm {
                    break;
                }
            }
        }

        fn later(cx: &mut World, list: Vec<u32>) -> Yields<u32> {
            for item in &list {
                if *item > 1 {
                    cx.note(format_args!("{list:?}"));
                    let list = *item;
                    yield list;
                }
            }
        }
    );
    assert_eq!(actions(run(vec![1, 2])), [0, 0]);
    assert_eq!(actions(later(vec![1, 2])), [2]);
}
