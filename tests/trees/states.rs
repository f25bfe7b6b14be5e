//! What states, results and captures may be.

use std::{
    rc::Rc,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread,
};

use decision_tree::{DecisionTree, DecisionTreeBuilder, State, tree};

struct View<'a> {
    me: &'a mut u32,
    foe: &'a u32,
}

struct Bout {
    _unsized: [()],
}

impl State for Bout {
    type View<'a> = View<'a>;
}

fn catch_up(view: &mut View<'_>) -> bool {
    *view.me += 1;
    true
}

static CHECKED: LazyLock<DecisionTree<Bout, bool>> = LazyLock::new(|| {
    tree! { <Bout, bool>
        node("Behind", |v| if *v.me < *v.foe { "Catch up" } else { "Rest" }) {
            leaf("Catch up", catch_up),
            leaf("Rest", |_| false),
        }
    }
});

#[test]
fn one_tree_takes_a_fresh_borrow_on_every_call() {
    let built = DecisionTreeBuilder::<Bout, bool>::begin_borrowing("Behind", |v| {
        if *v.me < *v.foe { "Catch up" } else { "Rest" }
    })
    .add_leaf("Catch up", catch_up)
    .add_leaf("Rest", |_| false)
    .build()
    .unwrap();

    for tree in [&*CHECKED, &built] {
        let mut me = 0;
        let moved = [1, 1, 5].map(|foe| {
            tree.run(&mut View {
                me: &mut me,
                foe: &foe,
            })
        });
        assert_eq!((moved, me), ([true, false, true], 2));

        let leaf = tree.evaluate(&View {
            me: &mut me,
            foe: &9,
        });
        leaf.action(&mut View {
            me: &mut me,
            foe: &0,
        });
        assert_eq!(me, 3);
    }
}

#[test]
fn a_tree_crosses_threads_even_if_its_state_and_result_cannot() {
    let tree =
        tree! { <Rc<u8>, Rc<u8>> node("Root", |_| "Share") { leaf("Share", |n| Rc::clone(n)) } };
    let (moved, shared) = (tree.clone(), &tree);
    thread::scope(|scope| {
        scope.spawn(move || assert_eq!(*moved.run(&mut Rc::new(1)), 1));
        scope.spawn(move || assert_eq!(*shared.run(&mut Rc::new(2)), 2));
    });
}

#[test]
fn generic_code_needs_no_bounds_on_the_state() {
    fn switch<S, R: Default>(test: fn(&S) -> bool, inner: DecisionTree<S, R>) -> DecisionTree<S, R>
    where
        S: 'static,
    {
        tree! { <S, R>
            node("Switch", move |s| if test(s) { "On" } else { "Off" }) {
                subtree("On", inner),
                leaf("Off", |_| R::default()),
            }
        }
    }
    let double = tree! { <u8, _> node("Root", |_| "Double") { leaf("Double", |n| *n * 2) } };
    let tree = switch(|n| *n > 3, double);
    assert_eq!([3, 4].map(|mut n| tree.run(&mut n)), [0, 8]);
}

#[test]
fn the_walk_and_the_fused_path_share_one_copy_of_a_capture() {
    let (asked, acted) = (AtomicU32::new(0), AtomicU32::new(0));
    let owner = Arc::new(());
    let held = Arc::clone(&owner);
    let tree = tree! { <(), (u32, usize)>
        node("Turn", move |()| if asked.fetch_add(1, Relaxed) < 3 { "Count" } else { "Stop" }) {
            leaf("Count", move |()| (acted.fetch_add(1, Relaxed), Arc::strong_count(&held))),
            leaf("Stop", |()| (99, 0)),
        }
    };
    assert_eq!(tree.run(&mut ()), (0, 2));
    assert_eq!(tree.evaluate(&()).action(&mut ()), (1, 2));
    assert_eq!(tree.clone().run(&mut ()), (2, 2));
    assert_eq!(tree.run(&mut ()), (99, 0));
    drop(tree);
    assert_eq!(Arc::strong_count(&owner), 1);
}

#[test]
fn a_fused_tree_may_read_and_give_what_is_borrowed() {
    fn first_or_last<'a>(words: &mut [&'a str; 2]) -> [&'a str; 2] {
        let tree = tree! { <[&'a str; 2], &'a str>
            node("Root", |words| if words[0].is_empty() { "Last" } else { "First" }) {
                leaf("First", |words| words[0]),
                leaf("Last", |words| words[1]),
            }
        };
        [tree.run(words), tree.clone().evaluate(words).action(words)]
    }
    let word = String::from("cut");
    assert_eq!(first_or_last(&mut ["", &word]), ["cut"; 2]);
}
