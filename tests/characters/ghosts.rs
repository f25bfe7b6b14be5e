//! Characters that copy a player.

use decision_tree::file::{Counts, Ghost};

use crate::fixtures::{Cpu, Sight, bout, learner, load, percents, ryu, sights};

type Watcher = Ghost<Sight, decision_tree::Controls>;

fn ghost(settings: &str) -> Watcher {
    Ghost::new(&load(&learner(settings)).unwrap())
}

fn watch(ghost: &mut Watcher, sight: Sight, rows: &[(&str, usize)]) {
    for &(row, times) in rows {
        (0..times).for_each(|_| ghost.observe("N", &sight, row).unwrap());
    }
}

#[test]
fn it_plays_each_row_as_often_as_the_player_with_no_noise() {
    let mut ghost = ghost("by = ['hit']\nnoise = 50");
    watch(
        &mut ghost,
        Sight::sketched('h'),
        &[("Jab", 30), ("Kick", 10)],
    );
    watch(&mut ghost, Sight::default(), &[("Kick", 49), ("Taunt", 1)]);
    let cpu = ghost.character();
    assert_eq!(percents(&cpu, Sight::sketched('h')), [75, 25, 0]);
    assert_eq!(percents(&cpu, Sight::default()), [0, 98, 2]);
}

#[test]
fn a_row_is_judged_by_the_times_that_it_could_be_picked() {
    let text = learner("").replace("'Kick',", "{ do = 'Kick', if = 'hit' },");
    let mut ghost = Ghost::new(&load(&text).unwrap());
    watch(
        &mut ghost,
        Sight::default(),
        &[("Jab", 300), ("Taunt", 100)],
    );
    watch(
        &mut ghost,
        Sight::sketched('h'),
        &[("Jab", 3), ("Kick", 16), ("Taunt", 1)],
    );
    assert_eq!(percents(&ghost.character(), Sight::default()), [75, 0, 25]);
    assert_eq!(
        percents(&ghost.character(), Sight::sketched('h')),
        [15, 80, 5]
    );
}

#[test]
fn what_it_has_seldom_or_never_seen_is_borrowed_from_the_nearest() {
    let mut ghost = ghost("by = [{ fact = 'gap', bands = [1, 2, 3, 4, 5] }]");
    watch(&mut ghost, Sight::at(1), &[("Jab", 20)]);
    watch(&mut ghost, Sight::at(4), &[("Kick", 20)]);
    watch(&mut ghost, Sight::at(5), &[("Jab", 1)]);
    let odds = [0, 1, 2, 3, 4, 5].map(|gap| percents(&ghost.character(), Sight::at(gap)));
    assert_eq!(
        odds.each_ref().map(|odds| odds[0])[..5],
        [100, 100, 100, 0, 0]
    );
    assert!((30..70).contains(&odds[5][1]), "{odds:?}");
    assert!(odds.iter().all(|odds| odds[2] == 0), "{odds:?}");
}

#[test]
fn a_node_that_it_never_saw_keeps_the_models_weights() {
    let ghost = ghost("noise = 50\n[weights.N]\nalways = { Jab = 1, Kick = 3, Taunt = 0 }");
    assert_eq!(percents(&ghost.character(), Sight::default()), [25, 75, 0]);
}

#[test]
fn a_wrong_name_is_an_error_and_counts_nothing() {
    let mut ghost = Ghost::new(&ryu());
    let errors = [
        ("Nuetral", "Walk"),
        ("Tactics", "Guard"),
        ("Neutral", "Wlak"),
        ("Neutral", "Shoryuken"),
    ]
    .map(|(node, row)| {
        ghost
            .observe(node, &Sight::default(), row)
            .unwrap_err()
            .to_string()
    });
    assert_eq!(ghost.counts(), &Counts::default());
    tests::snapshot!("character_ghost_errors", errors.join("\n\n"));
}

pub fn watch_ryu(model: &Cpu, sights: impl Iterator<Item = Sight>) -> Watcher {
    let mut ghost = Ghost::new(model);
    for sight in sights {
        let row = ["Kicks", "Walk", "Fireball"][(sight.gap / 80) as usize];
        ghost.observe("Neutral", &sight, row).unwrap();
    }
    ghost
}

#[test]
fn counts_are_saved_in_every_format_and_added_to() {
    let (model, whole) = (ryu(), watch_ryu(&ryu(), sights()));
    let first = watch_ryu(&model, sights().take(150));
    let counts = first.counts();
    let loaded: [Counts; 5] = [
        serde_json::from_str(&serde_json::to_string(counts).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(counts).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(counts).unwrap()).unwrap(),
        bincode::deserialize(&bincode::serialize(counts).unwrap()).unwrap(),
        bitcode::deserialize(&bitcode::serialize(counts).unwrap()).unwrap(),
    ];
    for counts in &loaded {
        let mut rest = watch_ryu(&model, sights().skip(150));
        rest.add(counts);
        assert_eq!(rest.counts(), whole.counts());
        assert_eq!(bout(&rest.character(), 1), bout(&whole.character(), 1));
    }
}

#[test]
fn counts_outlive_edits_to_the_file() {
    let mut old = ghost("by = ['hit', 'cornered']");
    watch(
        &mut old,
        Sight::default(),
        &[("Jab", 10), ("Kick", 30), ("Taunt", 60)],
    );
    let edited = learner("by = ['cornered', 'hit']")
        .replace("'Jab', 'Kick', 'Taunt'", "'Throw', 'Kick', 'Jab'");
    let mut new = Ghost::new(&load(&edited).unwrap());
    new.add(old.counts());
    assert_eq!(percents(&new.character(), Sight::default()), [0, 75, 25]);
    assert_eq!(new.counts(), old.counts());
}

#[test]
fn counts_that_were_edited_by_hand_do_no_harm() {
    let seen = |row: &str, skipped: &[&str], times: u32| serde_json::json!([{ "node": "N", "situation": "always", "skipped": skipped, "row": row }, times]);
    let seen = [
        seen("Jab", &["Taunt", "Jab", "Kick"], u32::MAX),
        seen("Kick", &["Gone"], 1),
        seen("Taunt", &[], 0),
    ];
    let counts = serde_json::from_value(serde_json::json!({ "version": 1, "seen": seen })).unwrap();
    let mut ghost = ghost("");
    ghost.add(&counts);
    ghost.add(&counts);
    let odds = percents(&ghost.character(), Sight::default());
    assert!(odds[0] + odds[1] >= 99 && odds[2] == 0, "{odds:?}");
}
