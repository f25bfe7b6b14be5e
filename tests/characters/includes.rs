//! Files that build on others.

use std::{
    fs,
    thread::sleep,
    time::{Duration, Instant},
};

use decision_tree::file::{FileError, Reloader, TreeFile};

use crate::fixtures::{
    RYU, SHOTO, Sight, beside_ryu, bout, learner, make, only_message, percents, play, read, ryu,
    words,
};

const BASE: (&str, &str) = ("base.toml", "root = 'A'\nmoves.A = '1'");

fn plays(files: &[(&str, &str)]) -> String {
    play(&make(&read(files).unwrap()), ".")
}

#[test]
fn a_files_own_definitions_replace_those_that_it_includes() {
    for (own, expected) in [
        ("", "1"),
        ("moves.A = '2'", "2"),
        ("nodes.A.first = [{ do = 'Taunt' }]", "5T"),
        ("root = 'B'\nmoves.B = '3'", "3"),
    ] {
        let text = format!("include = ['base.toml']\n{own}");
        assert_eq!(plays(&[("a.toml", &text), BASE]), expected);
    }
    // A knob is replaced whole, and the included moves and derived knobs follow it.
    let file = beside_ryu("include = 'ryu.toml'\nknobs.skill = 140");
    assert_eq!(file.knobs().iter().next().unwrap().range(), None);
    assert_eq!(make(&file).knobs()["delay"], 2);
}

#[test]
fn presets_merge_knob_by_knob() {
    let base =
        "knobs = { a = 1, b = 1, c = 1 }\npresets.easy = { a = 2, b = 2 }\npresets.hard.c = 9";
    let file = read(&[
        ("a.toml", "include = ['b.toml']\npresets.easy.b = 3"),
        ("b.toml", base),
    ])
    .unwrap();
    assert_eq!(
        file.preset("easy").unwrap().to_string(),
        "a = 2, b = 3, c = 1"
    );
    assert!(file.presets().eq(["easy", "hard"]));
}

#[test]
fn weights_are_replaced_node_by_node() {
    let base = learner("by = ['hit']\n[weights.N]\nhit = { Jab = 1, Kick = 0, Taunt = 0 }");
    let hit = Sight::sketched('h');
    for (own, expected) in [
        ("", [100, 0, 0]),
        (
            "weights.N.'not hit' = { Jab = 0, Kick = 1, Taunt = 0 }",
            [0, 100, 0],
        ),
    ] {
        let text = format!("include = ['b.toml']\n{own}");
        assert_eq!(
            percents(
                &make(&read(&[("a.toml", &text), ("b.toml", &base)]).unwrap()),
                hit
            ),
            expected
        );
    }
}

#[test]
fn the_file_that_includes_the_other_wins_whatever_the_order() {
    let middle = ("middle.toml", "include = ['base.toml']\nmoves.A = '2'");
    let side = ("side.toml", "include = ['base.toml']");
    let far = ("far.toml", "include = ['side.toml']\nmoves.A = '3'");
    for (list, expected) in [
        ("'base.toml', 'middle.toml'", "2"),
        ("'middle.toml', 'base.toml'", "2"),
        ("'side.toml', 'middle.toml'", "2"),
        ("'base.toml', 'far.toml'", "3"),
        ("'base.toml', './x/../base.toml', 'side.toml'", "1"),
    ] {
        let text = format!("include = [{list}]");
        assert_eq!(
            plays(&[("a.toml", &text), BASE, middle, side, far]),
            expected,
            "{list}"
        );
    }
}

#[test]
fn rivals_are_a_mistake_unless_a_file_above_both_settles_it() {
    for definition in [
        "root = 'A'",
        "moves.B = '2'",
        "knobs.b = 1",
        "presets.easy.a = 1",
        "weights.N = {}",
    ] {
        let rival = format!("include = ['base.toml']\n{definition}");
        let read = |own: &str| {
            read(&[
                ("top.toml", "include = ['one.toml', 'both.toml']"),
                (
                    "both.toml",
                    &format!("include = ['one.toml', 'two.toml']\n{own}"),
                ),
                ("one.toml", &rival),
                ("two.toml", &rival),
                ("base.toml", "root = 'A'\nmoves.A = '1'\nknobs.a = 0"),
            ])
        };
        assert!(only_message(&read("").unwrap_err()).ends_with("neither file includes the other"));
        read(definition).unwrap();
    }
}

#[test]
fn only_the_merged_whole_is_checked() {
    let base =
        "root = 'A'\n[moves]\nA = [{ do = 'Special', for = 'reach' }]\nSpecial = { pres = 3 }";
    let own = "include = ['b.toml']\nknobs.reach = 1\nmoves.Special = '8'";
    assert_eq!(plays(&[("a.toml", own), ("b.toml", base)]), "8");
}

#[test]
fn paths_start_from_the_including_file_with_either_slash() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("cast/levels/easy.toml", r"include = ['..\ryu.toml']"),
        (
            "cast/ryu.toml",
            &RYU.replace("shoto.toml", "../común/shoto.TOML"),
        ),
        ("común/shoto.TOML", SHOTO),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let file = TreeFile::read(folder.path().join("cast/levels/easy.toml")).unwrap();
    assert_eq!(bout(&make(&file), 1), bout(&ryu(), 1));
}

#[test]
fn nothing_but_a_relative_toml_file_is_even_asked_for() {
    for path in [
        "/base.toml",
        r"\base.toml",
        r"C:\base.toml",
        r"\\server\base.toml",
        "base.txt",
        "",
        "..",
    ] {
        let mut asked = Vec::new();
        let error = TreeFile::read_with("a.toml", |name| {
            asked.push(name.to_string());
            Some(format!("include = ['{path}']"))
        });
        assert!(
            only_message(&error.unwrap_err()).starts_with("only a "),
            "{path}"
        );
        assert_eq!(asked, ["a.toml"]);
    }
}

#[test]
fn each_mistake_names_its_own_file_line_and_column() {
    let outer = "\u{feff}# é\r\ninclude = ['sub/b.toml']\r\nmoves.B = '23X'";
    let middle = "include = ['../c.toml']\n\n\nroot = 'A'\nmoves.A = { do = 'Nothing' }";
    let inner = "\u{feff}moves.C = { hold = '1', until = 'hti' }";
    let file = read(&[("a.toml", outer), ("sub/b.toml", middle), ("c.toml", inner)]).unwrap();
    let error = file.character(&words(), &file.knobs()).unwrap_err();
    let places = error
        .mistakes()
        .iter()
        .map(|it| (it.file().unwrap(), it.line().unwrap(), it.column().unwrap()));
    assert_eq!(
        Vec::from_iter(places),
        [("a.toml", 3, 14), ("sub/b.toml", 5, 18), ("c.toml", 1, 34)]
    );
}

#[test]
fn only_the_outer_file_is_shown_and_written() {
    let text = "include = ['ryu.toml'] # mine\n";
    let mut file = beside_ryu(text);
    assert_eq!(file.to_string(), text);
    file.set_preset("easy", &file.preset("easy").unwrap())
        .unwrap();
    assert_eq!(file.preset("easy").unwrap()["skill"], 10);
    // The default needs a line here, or the included preset would show through.
    file.set_preset("easy", &file.knobs()).unwrap();
    assert_eq!(
        file.to_string(),
        format!("{text}\n[presets.easy]\nskill = 70\n")
    );
    assert_eq!(
        beside_ryu(&file.to_string()).preset("easy").unwrap()["skill"],
        70
    );
}

#[test]
fn a_tree_can_include_too() {
    let base = "root = 'N'\nnodes.N.first = [{ do = 'M' }]\nnodes.M.first = [{ do = 'Taunt' }]";
    let file = read(&[
        (
            "a.toml",
            "include = ['b.toml']\nnodes.M.first = [{ do = 'Throw' }]",
        ),
        ("b.toml", base),
    ])
    .unwrap();
    let tree = file.build(&words(), &file.knobs()).unwrap();
    assert_eq!(tree.evaluate(&Sight::default()).full_name(), "N/M/Throw");
}

fn next(reloader: &mut Reloader<String>) -> Result<String, FileError> {
    let start = Instant::now();
    loop {
        if let Some(news) = reloader.poll() {
            return news;
        }
        assert!(start.elapsed() < Duration::from_secs(20), "nothing came");
        sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_reloader_watches_every_file_and_a_broken_one_gives_no_character() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let save = |name, text: &str| {
        fs::write(path("draft"), text).unwrap();
        fs::rename(path("draft"), path(name)).unwrap();
    };
    save("a.toml", "include = ['base.toml']");
    save(BASE.0, BASE.1);
    let load = |file: &TreeFile| Ok(play(&file.character(&words(), &file.knobs())?, "."));
    let (mut reloader, first) = Reloader::start(path("a.toml"), load).unwrap();
    assert_eq!(first, "1");
    let mut news = || {
        next(&mut reloader).unwrap_or_else(|error| {
            let file = error.mistakes()[0].file().unwrap();
            format!("error in {}", file.rsplit(['/', '\\']).next().unwrap())
        })
    };

    save("base.toml", "root = 'A'\nmoves.A = '2'");
    assert_eq!(news(), "2");
    for broken in ["root = 'A'\nmoves.A = '2X'", "root = ", ""] {
        save("base.toml", broken);
        assert_eq!(news(), "error in base.toml");
    }
    fs::remove_file(path("base.toml")).unwrap();
    assert_eq!(news(), "error in a.toml");
    // A file that is named before it exists is watched for.
    save("base.toml", "root = 'A'\ninclude = ['new.toml']");
    assert_eq!(news(), "error in base.toml");
    save("new.toml", "moves.A = '3'");
    assert_eq!(news(), "3");

    save("a.toml", "root = 'A'\nmoves.A = '4'");
    assert_eq!(news(), "4");
    save("new.toml", "no longer included");
    sleep(Duration::from_millis(350));
    assert!(reloader.poll().is_none());
}
