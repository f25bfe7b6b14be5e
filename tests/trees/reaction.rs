//! The example's tree, written both ways.

use std::collections::BTreeMap;

use decision_tree::{DecisionTree, DecisionTreeBuilder};
use examples::reaction::{Activity, Cpu, Order, Reaction, Sight, reaction_tree};

#[rustfmt::skip]
fn built() -> DecisionTree<Cpu, Option<Order>> {
    DecisionTreeBuilder::begin("Reacting", |cpu: &Cpu| if cpu.reaction.is_some() { "Elapsed" } else { "Opp new action" })
        .add_node("Elapsed", |cpu| if cpu.reaction_is_due() { "Facing" } else { "Done" })
            .add_node("Facing", |cpu| if cpu.sight.facing { "Reachable" } else { "Reachable behind" })
                .add_node("Reachable", |cpu| if cpu.sight.in_reach { "Opp attacking" } else { "Opp approaching" })
                    .add_node("Opp attacking", |cpu| if cpu.noticed_an_attack() { "Defend" } else { "Attack" })
                        .add_leaf("Defend", |cpu| cpu.react(Order::Parry))
                        .add_leaf("Attack", |cpu| cpu.react(Order::HeadCut))
                        .parent()
                    .add_node("Opp approaching", |cpu| if cpu.is_approached() { "Idle" } else { "Advance" })
                        .add_leaf("Idle", |cpu| cpu.react(Order::Idle))
                        .add_leaf("Advance", |cpu| cpu.react(Order::Advance))
                        .parent()
                    .parent()
                .add_node("Reachable behind", |cpu| if cpu.sight.in_reach { "Retreat" } else { "Turn" })
                    .add_leaf("Retreat", |cpu| cpu.react(Order::Retreat))
                    .add_leaf("Turn", |cpu| cpu.react(Order::Turn))
                    .parent()
                .parent()
            .add_leaf("Done", |_| None)
            .parent()
        .add_node("Opp new action", |cpu| if cpu.sees_a_new_action() { "Notice" } else { "Done" })
            .add_leaf("Notice", |cpu| { cpu.notice(); None })
            .add_leaf("Done", |_| None)
        .build()
        .unwrap()
}

/// Every combination of what the conditions read.
fn situations() -> Vec<Cpu> {
    let activities = [Activity::Attacking, Activity::Advancing, Activity::Other];
    let mut situations = Vec::new();
    for reaction in activities
        .map(|to| Some(Reaction { to, due: 1 }))
        .into_iter()
        .chain([None])
    {
        for opponent in activities {
            for bits in 0..32_u32 {
                let bit = |n: u32| (bits >> n) & 1;
                let sight = Sight {
                    frame: bit(0),
                    in_reach: bit(1) == 1,
                    facing: bit(2) == 1,
                    faced: bit(3) == 1,
                    opponent,
                    actions_started: bit(4),
                };
                situations.push(Cpu {
                    sight,
                    reaction,
                    ..Cpu::new(12)
                });
            }
        }
    }
    situations
}

#[test]
fn the_macro_and_the_builder_give_the_same_tree() {
    crate::assert_twins(&reaction_tree(), &built(), situations());
}

#[test]
fn outline() {
    tests::snapshot!("reaction_outline", reaction_tree());
}

#[test]
fn the_path_to_each_leaf() {
    let tree = reaction_tree();
    let paths: BTreeMap<_, _> = situations()
        .into_iter()
        .map(|mut cpu| {
            let (leaf, trace) = (tree.evaluate(&cpu), tree.trace(&cpu));
            (leaf.id(), format!("{trace}\n= {:?}", leaf.action(&mut cpu)))
        })
        .collect();
    assert!(
        paths
            .keys()
            .copied()
            .eq(tree.leaves().map(|leaf| leaf.id()))
    );
    tests::snapshot!(
        "reaction_paths",
        paths.into_values().collect::<Vec<_>>().join("\n\n")
    );
}

#[test]
fn an_attack_is_parried_once_after_exactly_the_reaction_time() {
    let tree = reaction_tree();
    let mut cpu = Cpu::new(12);
    let sight = Sight {
        in_reach: true,
        facing: true,
        opponent: Activity::Attacking,
        ..Sight::default()
    };
    let orders = (0..60).filter_map(|frame| {
        cpu.sight = Sight {
            frame,
            actions_started: u32::from(frame >= 5),
            ..sight
        };
        Some((frame, tree.run(&mut cpu)?))
    });
    assert_eq!(orders.collect::<Vec<_>>(), [(17, Order::Parry)]);
}
