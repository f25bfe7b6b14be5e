use decision_tree::record::Recorder;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{files, play, skirmish};

const GOLDEN_JSON: &str = include_str!("../golden/recording.json");
const GOLDEN_POSTCARD: &[u8] = include_bytes!("../golden/recording.postcard");

const GOLDEN_2_JSON: &str = include_str!("../golden/recording-2.json");
const GOLDEN_2_POSTCARD: &[u8] = include_bytes!("../golden/recording-2.postcard");

fn refusal(saved: &Value) -> String {
    serde_json::from_value::<Recorder>(saved.clone())
        .unwrap_err()
        .to_string()
}

#[test]
fn a_recording_of_version_1_opens_whole() {
    let from_json: Recorder = serde_json::from_str(GOLDEN_JSON).unwrap();
    let from_postcard: Recorder = postcard::from_bytes(GOLDEN_POSTCARD).unwrap();

    assert!(from_postcard.to_html() == from_json.to_html());
    assert_eq!(from_json.first_difference(&skirmish::recorded()), None);

    // Saved again, it has every text and number that it had, with the new fields among them.
    let old: Value = serde_json::from_str(GOLDEN_JSON).unwrap();
    let new = serde_json::to_value(&from_json).unwrap();
    for field in ["window", "texts", "frames", "abandoned"] {
        assert_eq!(old[field], new[field], "{field}");
    }
    let lists = |saved: &Value| Vec::<Vec<u32>>::deserialize(&saved["lists"]).unwrap();
    assert_eq!(lists(&old).len(), lists(&new).len());
    for (old, new) in lists(&old).iter().zip(lists(&new)) {
        let mut rest = new.iter();
        assert!(old.iter().all(|number| rest.any(|it| it == number)));
    }
    let answers = [("cpu", 102), ("cpu", 109), ("referee", 117)]
        .map(|(agent, frame)| from_json.why(agent, frame));
    tests::snapshot!(
        "record_golden",
        format!("{from_json}\n\n{}", answers.join("\n\n"))
    );
}

#[test]
fn a_recording_of_version_2_opens_whole() {
    let from_json: Recorder = serde_json::from_str(GOLDEN_2_JSON).unwrap();
    let from_postcard: Recorder = postcard::from_bytes(GOLDEN_2_POSTCARD).unwrap();

    assert_eq!(
        serde_json::to_string(&from_postcard).unwrap(),
        GOLDEN_2_JSON.trim_end()
    );
    assert_eq!(
        postcard::to_allocvec(&from_json).unwrap(),
        GOLDEN_2_POSTCARD
    );
    let answers = [("ryu", 5), ("crowd", 13)].map(|(agent, frame)| from_json.why(agent, frame));
    let lines = answers.iter().flat_map(|why| why.lines());
    let lines: Vec<_> = lines.filter(|&line| line != "  n = 0").collect();
    tests::snapshot!("record_golden_2", lines.join("\n"));
}

#[test]
fn what_came_with_version_2_survives_a_save() {
    let original = files::recorded();
    let loaded: Recorder =
        postcard::from_bytes(&postcard::to_allocvec(&original).unwrap()).unwrap();
    assert_eq!(loaded.why("ryu", 5), original.why("ryu", 5));
    assert!(loaded.to_html() == original.to_html());
}

#[test]
fn the_manual_quotes_a_real_answer() {
    let golden: Recorder = serde_json::from_str(GOLDEN_JSON).unwrap();
    let manual = include_str!("../../decision-tree/docs/recording.md").replace('\r', "");
    assert!(manual.contains(&golden.why("cpu", 109)));
}

#[test]
fn a_loaded_recorder_has_the_same_page_and_records_on_in_its_window() {
    let mut original = skirmish::recorded();
    let mut loaded: Recorder =
        serde_json::from_str(&serde_json::to_string(&original).unwrap()).unwrap();
    assert!(loaded.to_html() == original.to_html());

    for recorder in [&mut original, &mut loaded] {
        play(recorder, (112..705).map(|frame| (frame, frame)));
    }
    assert_eq!(loaded.frames(), Some(105..=704));
    assert!(loaded.to_html() == original.to_html());
}

#[test]
fn a_later_version_is_refused_before_the_rest_is_read() {
    let expected =
        "this recording has version 3, and this release of decision-tree reads up to version 2";
    let later = r#"{"version": 3, "texts": {"another": "form"}}"#;
    let error = serde_json::from_str::<Recorder>(later)
        .unwrap_err()
        .to_string();
    assert!(error.starts_with(expected), "{error}");
    assert!(refusal(&json!("text")).contains("expected a recording"));
}

#[test]
fn a_change_to_any_number_or_text_is_reported_as_damage() {
    let golden: Value = serde_json::from_str(GOLDEN_JSON).unwrap();
    let places = [
        "/window",
        "/texts/0",
        "/texts/20",
        "/lists/3/0",
        "/frames/4",
        "/abandoned/0",
        "/checksum",
    ];
    for place in places {
        let mut damaged = golden.clone();
        let value = damaged.pointer_mut(place).unwrap();
        *value = value
            .as_u64()
            .map_or(json!("other"), |number| json!(number ^ 1));
        assert_eq!(
            refusal(&damaged),
            "this recording is damaged: its contents do not match its checksum",
            "{place}"
        );
    }
    for length in (0..GOLDEN_POSTCARD.len()).step_by(97) {
        assert!(postcard::from_bytes::<Recorder>(&GOLDEN_POSTCARD[..length]).is_err());
    }
}
