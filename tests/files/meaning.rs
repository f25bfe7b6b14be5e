//! What a loaded tree does.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use decision_tree::{
    DecisionTree, Knobs, State, best, chance,
    file::{TreeFile, Vocabulary},
    tree,
};

use crate::fixtures::{Sight, TACTICS, node, parry_if, sights, words};

#[rustfmt::skip]
fn in_rust(parry: u32) -> DecisionTree<Sight, &'static str> {
    tree! { <Sight, &'static str>
        node("Tactics", |s| if s.threatened { "Defend" } else if s.foe_open && s.gap <= 110 { "Punish" } else { "Footwork" }) {
            node("Defend", move |s| chance([s.seed, s.attack.into()], [
                ("Parry", parry),
                ("Step away", if s.cornered { 0 } else { 10 }),
                ("Freeze", 90 - parry),
            ])) {
                leaf("Parry", |_| "Parry"),
                leaf("Step away", |_| "Step away"),
                leaf("Freeze", |_| "Freeze"),
            },
            leaf("Punish", |_| "Punish"),
            node("Footwork", |s| {
                let may_leave = !s.cornered && s.gap < 90 && !(30..=60).contains(&s.gap) && s.attack != 0;
                let leave = if may_leave { s.gap.min(20) * 3 / 2 } else { i16::MIN };
                best([("Close in", s.gap - 90), ("Watch", 10), ("Step away", leave)])
            }) {
                leaf("Close in", |_| "Close in"),
                leaf("Watch", |_| "Watch"),
                leaf("Step away", |_| "Step away"),
            },
        }
    }
}

fn odds<S, R>(tree: &DecisionTree<S, R>, state: &S) -> Vec<(String, f64)> {
    let odds = tree.odds(state).unwrap();
    odds.iter()
        .map(|(leaf, p)| (leaf.full_name(), *p))
        .collect()
}

#[test]
fn the_released_file_is_the_same_tree_as_in_rust() {
    let file: TreeFile = TACTICS.parse().unwrap();
    let easy = file.build(&words(), &file.preset("easy").unwrap()).unwrap();
    for (loaded, written) in [
        (words().load(TACTICS).unwrap(), in_rust(50)),
        (easy, in_rust(25)),
    ] {
        assert_eq!(loaded.diagram().to_dot(), written.diagram().to_dot());
        for mut sight in sights() {
            assert_eq!(loaded.evaluate(&sight).id(), written.evaluate(&sight).id());
            assert_eq!(loaded.run(&mut sight), written.run(&mut sight));
            assert_eq!(odds(&loaded, &sight), odds(&written, &sight));
        }
    }
}

#[test]
fn a_trace_shows_the_if_that_held_with_its_facts() {
    let tree = words().load(TACTICS).unwrap();
    let trace = |sight| tree.trace(&sight).to_string();
    let calm = Sight {
        gap: 80,
        ..Sight::default()
    };
    assert_eq!(
        trace(Sight {
            foe_open: true,
            ..calm
        }),
        "Tactics -> Punish (if foe.open and gap <= reach + 20: foe.open = true, gap = 80)"
    );
    assert_eq!(
        trace(calm),
        "Tactics -> Footwork\nFootwork -> Watch (best: Close in -10, Watch 10)"
    );
    let mut steps = sights().filter(|sight| sight.threatened);
    let step = steps.find(|sight| tree.evaluate(sight).name() == "Step away");
    assert_eq!(
        trace(step.unwrap()),
        "Tactics -> Defend (if threatened: threatened = true)\n\
         Defend -> Step away (chance: Parry 50, Step away 10, Freeze 40) (if not cornered: cornered = false)"
    );
}

#[test]
fn a_trace_reads_only_the_facts_that_a_decision_reads() {
    let reads = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&reads);
    let tree = words()
        .fact("counted", move |_| counter.fetch_add(1, Relaxed))
        .fact("target.gap", |_| -> u8 { panic!("there is no target") })
        .load(&parry_if(
            "cornered and target.gap < 5 or counted < 9 or target.gap < 5",
        ))
        .unwrap();
    let trace = tree.trace(&Sight::default()).to_string();
    assert!(
        trace.ends_with(": cornered = false, counted = 0)"),
        "{trace}"
    );
    assert_eq!(reads.load(Relaxed), 1);
}

#[test]
fn a_decision_allocates_nothing() {
    let rows = r#"{ do = "Parry", weight = "gap" },"#.repeat(100);
    let wide = node(&format!("key = 'seed'\nchance = [{rows}]"));
    for text in [TACTICS, &wide] {
        let tree = words().load(text).unwrap();
        let heap = allocation_counter::measure(|| {
            sights().for_each(|mut sight| _ = tree.run(&mut sight));
        });
        assert_eq!(heap.count_total, 0);
    }
}

#[test]
fn weights_are_clamped_and_all_zero_takes_the_first_row_that_applies() {
    let tree = words()
        .load(&node(
            r#"key = "seed"
            chance = [
                { do = "Parry", weight = 5, if = "threatened" },
                { do = "Freeze", weight = -7 },
                { do = "Watch", weight = "gap * 9999999999" },
            ]"#,
        ))
        .unwrap();
    let calm = Sight::default();
    assert_eq!(odds(&tree, &calm), [("Root/Freeze".into(), 1.0)]);
    let trace = tree.trace(&Sight { gap: 1, ..calm });
    let weights = trace.weights(tree.root().id()).unwrap();
    assert_eq!(weights, [("Freeze", 0), ("Watch", u32::MAX)]);
}

#[test]
fn rows_share_a_child_and_parents_each_get_a_copy() {
    let tree = words()
        .subtree("Rust", in_rust(50))
        .load(
            r#"root = "A"
            nodes.A.first = [{ do = "C", if = "cornered" }, { do = "B", if = "gap > 9" }, { do = "C" }]
            nodes.B.first = [{ do = "C", if = "threatened" }, { do = "Rust" }]
            nodes.C.first = [{ do = "Watch" }]"#,
        )
        .unwrap();
    let names: Vec<_> = tree.nodes().take(8).map(|node| node.full_name()).collect();
    assert_eq!(
        names,
        [
            "A",
            "A/C",
            "A/C/Watch",
            "A/B",
            "A/B/C",
            "A/B/C/Watch",
            "A/B/Rust",
            "A/B/Rust/Defend"
        ]
    );
    let far = Sight {
        gap: 150,
        ..Sight::default()
    };
    assert_eq!(
        tree.evaluate(&far).full_name(),
        "A/B/Rust/Footwork/Close in"
    );
}

#[test]
fn given_knobs_override_and_add_to_the_files() {
    let text = parry_if("gap == near + far + extra") + "[knobs]\nnear = 1\nfar = 10";
    let file: TreeFile = text.parse().unwrap();
    let knobs = Knobs::new().with("near", 2, 0..=5).with_fixed("extra", 100);
    let tree = file.build(&words(), &knobs).unwrap();
    assert_eq!(
        tree.run(&mut Sight {
            gap: 112,
            ..Sight::default()
        }),
        "Parry"
    );
}

#[test]
fn a_state_may_borrow() {
    struct View<'a> {
        health: &'a mut u32,
    }
    struct Agent {
        _unsized: [()],
    }
    impl State for Agent {
        type View<'a> = View<'a>;
    }

    let tree = Vocabulary::<Agent>::new()
        .fact("health", |view| *view.health)
        .action("Heal", |view| *view.health += 1)
        .action("Rest", |_| ())
        .load(&node(
            r#"first = [{ do = "Heal", if = "health < 2" }, { do = "Rest" }]"#,
        ))
        .unwrap();
    let mut health = 0;
    for _ in 0..5 {
        tree.run(&mut View {
            health: &mut health,
        });
    }
    assert_eq!(health, 2);
}

#[test]
fn a_chance_whose_weights_are_all_a_literal_0_takes_its_first_row() {
    let rows =
        "key = ['seed']\nchance = [{ do = 'Watch', weight = 0 }, { do = 'Parry', weight = 0 }]";
    let tree = words().load(&node(rows)).unwrap();
    assert!(sights().all(|mut sight| tree.run(&mut sight) == "Watch"));
}
