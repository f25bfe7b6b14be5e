//! `learn` nodes, and the weights that a file gives them.

use decision_tree::file::{Playhead, TreeFile};

use crate::fixtures::{Cpu, Sight, learner, load, percents, play_on, words_with_foes};

const JAB: &str = "{ Jab = 1, Kick = 0, Taunt = 0 }";
const KICK: &str = "{ Jab = 0, Kick = 500, Taunt = 0 }";

fn with(settings: &str, lines: &str) -> Cpu {
    load(&learner(&format!("{settings}\n[weights.N]\n{lines}"))).unwrap()
}

fn unused(cpu: &Cpu) -> Vec<String> {
    let mistakes = cpu.unused_weights().iter();
    mistakes
        .map(|mistake| format!("{}: {}", mistake.line().unwrap(), mistake.message()))
        .collect()
}

#[test]
fn rows_start_even_and_a_skipped_one_has_no_share() {
    let cpu = load(&learner("").replace("'Kick',", "{ do = 'Kick', if = 'hit' },")).unwrap();
    assert_eq!(
        cpu.odds("N", &Sight::default()).unwrap(),
        [("Jab", 0.5), ("Kick", 0.0), ("Taunt", 0.5)]
    );
    assert_eq!(percents(&cpu, Sight::sketched('h')), [33, 33, 33]);
}

#[test]
fn situations_are_told_apart_and_labelled_in_words() {
    let cpu = with(
        "by = ['foe', 'cornered', 'hit or stunned', { fact = 'gap', bands = [45, 46, 160] }]",
        "",
    );
    let label = |sight| cpu.situation("N", &sight).unwrap();
    let bands = [i32::MIN, 44, 45, 46, 159, 160].map(|gap| label(Sight::at(gap)));
    assert_eq!(
        bands.each_ref().map(|label| label
            .strip_prefix("foe is Idle, not cornered, not (hit or stunned), gap ")
            .unwrap()),
        [
            "below 45",
            "below 45",
            "45",
            "46 to 159",
            "46 to 159",
            "160 up"
        ]
    );
    for foe in [3, 4, usize::MAX] {
        let sight = Sight {
            foe,
            cornered: true,
            hit: true,
            ..Sight::default()
        };
        assert_eq!(
            label(sight),
            "foe unlisted, cornered, hit or stunned, gap below 45"
        );
    }
    assert_eq!(
        with("", "").situation("N", &Sight::default()).unwrap(),
        "always"
    );
}

#[test]
fn picks_follow_the_odds_with_their_noise() {
    for (noise, sign, expected) in [
        ("0", 'h', [75, 25, 0]),
        ("30", 'h', [63, 28, 10]),
        ("'30 + gap * 100'", '9', [50, 0, 50]),
        ("30", '.', [85, 0, 15]),
        ("-5", '.', [100, 0, 0]),
    ] {
        let text = learner(&format!(
            "noise = {noise}\n[weights.N]\nalways = {{ Jab = 3, Kick = 1, Taunt = 0 }}"
        ));
        let text = text
            .replace("'Kick',", "{ do = 'Kick', if = 'hit' },")
            .replace("'P'", "'1'")
            .replace("'K'", "'2'");
        let cpu = load(&text).unwrap();
        let odds = cpu.odds("N", &Sight::sketched(sign)).unwrap();
        let inputs = play_on(&cpu, &mut Playhead::new(1), &sign.to_string().repeat(5000));
        for ((_, odds), (input, percent)) in odds
            .into_iter()
            .zip(['1', '2', 'T'].into_iter().zip(expected))
        {
            assert!(
                (odds * 100.0 - f64::from(percent)).abs() < 0.51,
                "{noise}: {odds}"
            );
            let share = inputs.matches(input).count() as f64 / 5000.0;
            assert!(
                (share - odds).abs() <= 0.05 * odds.sqrt(),
                "{noise}: {share} for {odds}"
            );
        }
    }
}

#[test]
fn rows_that_all_weigh_nothing_are_even() {
    let cpu = with("", "always = { Jab = 0, Kick = 0, Taunt = 0 }");
    assert_eq!(percents(&cpu, Sight::default()), [33, 33, 33]);
    let inputs = play_on(&cpu, &mut Playhead::new(1), &".".repeat(50));
    assert!(
        ['P', 'K', 'T']
            .iter()
            .all(|&button| inputs.contains(button)),
        "{inputs}"
    );
}

#[test]
fn a_situation_with_no_line_borrows_from_the_nearest_whatever_their_scale() {
    let by = "by = [{ fact = 'gap', bands = [1, 2, 3, 4, 5, 6] }]";
    let cpu = with(by, &format!("'gap 1' = {JAB}\n'gap 5' = {KICK}"));
    let jabs = [0, 1, 2, 3, 4, 5, 6].map(|gap| percents(&cpu, Sight::at(gap)));
    assert_eq!(
        jabs.each_ref().map(|odds| odds[0]),
        [100, 100, 100, 50, 0, 0, 0]
    );
    assert!(jabs.iter().all(|odds| odds[2] == 0));
}

#[test]
fn the_values_of_a_choice_are_all_as_near_to_each_other() {
    let lines =
        format!("'foe is 0, hit' = {JAB}\n'foe is 2, hit' = {KICK}\n'foe is 1, not hit' = {JAB}");
    let file: TreeFile = learner(&format!("by = ['foe', 'hit']\n[weights.N]\n{lines}"))
        .parse()
        .unwrap();
    // A long choice is worked out in another way than a short one.
    for count in [4, 40] {
        let words = words_with_foes((0..count).map(|foe| foe.to_string()));
        let cpu = file.character(&words, &file.knobs()).unwrap();
        let jabs = |foe, hit| {
            percents(
                &cpu,
                Sight {
                    foe,
                    hit,
                    ..Sight::default()
                },
            )[0]
        };
        assert_eq!([jabs(3, true), jabs(99, true), jabs(1, true)], [50, 50, 67]);
        assert_eq!([jabs(3, false), jabs(2, false)], [100, 50]);
    }
}

#[test]
fn weights_survive_reordered_rows_choices_and_by() {
    let lines = format!(
        "'foe is Down, hit' = {{ Jab = 1, Kick = 3, Taunt = 6 }}\n'foe is Idle, hit' = {JAB}"
    );
    let text = learner(&format!("by = ['hit', 'foe']\n[weights.N]\n{lines}"));
    let file: TreeFile = text
        .replace("'Jab', 'Kick', 'Taunt'", "'Taunt', 'Jab', 'Kick'")
        .parse()
        .unwrap();
    let cpu = file
        .character(&words_with_foes(["Down", "New", "Idle"]), &file.knobs())
        .unwrap();
    assert_eq!(percents(&cpu, Sight::sketched('h')), [60, 10, 30]);
    assert!(cpu.unused_weights().is_empty());
}

#[test]
fn a_new_row_gets_a_small_share_at_any_scale() {
    for scale in [1, 10, 1000, 1_000_000_000_u32] {
        let cpu = with(
            "",
            &format!("always = {{ Jab = {}, Kick = {scale} }}", 3 * scale),
        );
        let odds = Vec::from_iter(
            cpu.odds("N", &Sight::default())
                .unwrap()
                .into_iter()
                .map(|(_, odds)| odds),
        );
        assert!(
            (odds[0] / odds[1] - 3.0).abs() < 1e-9 && (0.01..0.03).contains(&odds[2]),
            "{odds:?}"
        );
    }
}

#[test]
fn weights_that_no_longer_fit_are_listed_and_the_rest_are_used() {
    let lines = "hit = { Jab = 1, Kick = 1, Taunt = 2, Sweep = 96 }
'hit ' = { Jab = 1, Kick = 1, Taunt = 2 }
'hit, cornered' = { Jab = 1 }
always = { Jab = 1 }
[weights.Gone]
always = { Jab = 1 }
[weights.Jab]";
    let cpu = with("by = ['hit']", lines);
    assert_eq!(percents(&cpu, Sight::default()), [25, 25, 50]);
    assert_eq!(
        unused(&cpu),
        [
            r#"9: the node "N" has no row named "Sweep""#,
            r#"10: the node "N" has another line for the situation "hit ""#,
            r#"11: the node "N" has no situation "hit, cornered""#,
            r#"12: the node "N" has no situation "always""#,
            r#"13: there is no `learn` node named "Gone""#,
            r#"15: there is no `learn` node named "Jab""#,
        ]
    );
}

#[test]
fn a_node_has_one_table_wherever_it_is_used() {
    let text = learner(&format!("[weights.N]\nalways = {KICK}")).replace(
        "root = 'N'\n[moves]",
        "root = 'A'\n[moves]\nA = [{ do = 'N' }, '8', { do = 'N' }]",
    );
    assert_eq!(
        play_on(&load(&text).unwrap(), &mut Playhead::new(1), "..."),
        "5K 8 5K"
    );
}
