//! Files at and past the limits.

use std::{
    fmt::Write,
    thread,
    time::{Duration, Instant},
};

use decision_tree::{
    Knobs,
    file::{FileError, TreeFile},
};

use crate::fixtures::{Sight, node, parry_if, words};

/// Runs on the stack of an ordinary thread, whatever the test runner's is.
fn on_2_mb(test: impl FnOnce() + Send + 'static) {
    let thread = thread::Builder::new().stack_size(2 << 20).spawn(test);
    thread.unwrap().join().unwrap();
}

fn chain(length: usize, last: &str) -> String {
    let mut text = String::from("root = 'N0'\n[nodes]\n");
    for link in 1..length {
        writeln!(text, "N{}.first = [{{ do = 'N{link}' }}]", link - 1).unwrap();
    }
    text + &format!("N{}.first = [{{ do = '{last}' }}]", length - 1)
}

fn message(error: FileError) -> String {
    assert_eq!(error.mistakes().len(), 1, "{error}");
    error.mistakes()[0].message().into()
}

#[test]
fn a_file_that_doubles_at_each_level_is_refused_at_once() {
    let mut text = String::from("root = 'A0'\n[nodes]\n");
    for level in 0..60 {
        let next = level + 1;
        for name in ["A", "B"] {
            let rows = format!("{{ do = 'A{next}', if = 'cornered' }}, {{ do = 'B{next}' }}");
            writeln!(text, "{name}{level}.first = [{rows}]").unwrap();
        }
    }
    let text = text.replace("A60", "Parry").replace("B60", "Watch");
    let start = Instant::now();
    let error = words().load(&text).unwrap_err();
    assert!(start.elapsed() < Duration::from_secs(1));
    assert_eq!(
        message(error),
        "this tree would have more than 200000 nodes"
    );
}

#[test]
fn a_chain_30_000_deep_loads_and_runs() {
    on_2_mb(|| {
        let tree = words().load(&chain(30_000, "Parry")).unwrap();
        assert_eq!(tree.evaluate(&Sight::default()).depth(), 30_000);
        assert_eq!(tree.run(&mut Sight::default()), "Parry");
    });
}

#[test]
fn a_long_cycle_is_shown_by_its_ends() {
    let cycle = message(words().load(&chain(1000, "N0")).unwrap_err());
    assert!(cycle.contains(r#""N7" -> (984 more) -> "N992""#), "{cycle}");
    assert!(cycle.ends_with(r#""N999" -> "N0""#), "{cycle}");
}

#[test]
fn an_expression_may_be_64_levels_deep_and_any_length() {
    on_2_mb(|| {
        let nested = |levels| {
            let opening = "cornered or true and threatened == (".repeat(levels);
            parry_if(&format!("{opening}gap + 1 * gap < 1{}", ")".repeat(levels)))
        };
        let tree = words().load(&nested(64)).unwrap();
        assert_eq!(tree.run(&mut Sight::default()), "Parry");
        for levels in [65, 10_000] {
            let error = words().load(&nested(levels)).unwrap_err();
            assert_eq!(
                message(error),
                "this expression is more than 64 levels deep"
            );
        }

        let sum = parry_if(&format!("{}0 == 20000", "gap + ".repeat(20_000)));
        let tree = words().load(&sum).unwrap();
        assert_eq!(
            tree.run(&mut Sight {
                gap: 1,
                ..Sight::default()
            }),
            "Parry"
        );
    });
}

#[test]
fn thousands_of_mistakes_on_one_line_make_a_short_report() {
    let rows = "{ do = 'Pary', score = 1 },".repeat(5000);
    let error = words()
        .load(&node(&format!("best = [{rows}]")))
        .unwrap_err();
    let report = error.to_string();
    assert_eq!(error.mistakes().len(), 200);
    assert_eq!(error.mistakes()[199].column(), Some(16 + 199 * 27));
    assert!(report.ends_with("and 4800 more"));
    assert!(report.len() < 200 * 500, "{}", report.len());
}

#[test]
fn thousands_of_knobs_from_the_game_and_in_the_file_are_not_compared() {
    let own = String::from_iter((0..12_000).map(|nth| format!("own_{nth} = 1\n")));
    let mut file: TreeFile = (parry_if("cornered") + "[knobs]\n" + &own).parse().unwrap();
    let given = (0..1000).fold(Knobs::new(), |knobs, nth| {
        knobs.with_fixed(format!("given_{nth}"), 1)
    });
    let start = Instant::now();
    file.build(&words(), &given).unwrap();
    assert!(start.elapsed() < Duration::from_secs(5));
    if cfg!(feature = "slow") {
        assert!(
            file.set_preset("easy", &given)
                .unwrap_err()
                .to_string()
                .ends_with("and 800 more")
        );
        assert!(start.elapsed() < Duration::from_secs(60));
    }
}

#[test]
fn odds_through_diamonds_take_no_longer_than_the_tree_is_large() {
    let mut text = String::from("root = 'D0'\n[nodes]\n");
    for level in 0..14 {
        let rows = format!("{{ do = 'L{level}', weight = 1 }}, {{ do = 'R{level}', weight = 1 }}");
        writeln!(text, "D{level} = {{ key = ['seed'], chance = [{rows}] }}").unwrap();
        for side in ["L", "R"] {
            writeln!(text, "{side}{level}.first = [{{ do = 'D{}' }}]", level + 1).unwrap();
        }
    }
    let rows = "{ do = 'Parry', weight = 1 },".repeat(1000);
    let tree = words()
        .load(&format!(
            "{text}D14 = {{ key = ['seed'], chance = [{rows}] }}"
        ))
        .unwrap();
    assert_eq!(tree.nodes().len(), 81_917);
    let start = Instant::now();
    assert_eq!(tree.odds(&Sight::default()).unwrap().len(), 1 << 14);
    assert!(
        start.elapsed() < Duration::from_secs(5),
        "{:?}",
        start.elapsed()
    );
}

#[test]
fn tables_within_tables_under_long_keys_are_refused_on_an_ordinary_thread() {
    on_2_mb(|| {
        for (tables, parts) in [(78, 79), (78, 4), (4, 64), (3, 79)] {
            let key = vec!["a"; parts].join(".");
            let text = format!(
                "[{key}]\n{}b = 1{}",
                format!("{key} = {{ ").repeat(tables),
                " }".repeat(tables)
            );
            assert!(text.parse::<TreeFile>().is_err());
            let supply = |path: &str| {
                Some(if path == "a.toml" {
                    "include = ['b.toml']"
                } else {
                    &text
                })
            };
            assert!(TreeFile::read_with("a.toml", supply).is_err());
        }
    });
}
