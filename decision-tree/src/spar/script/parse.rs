//! The text of a script. Users save it, so whatever parses today always will.
//!
//! ```text
//! script = step { "," step }
//! step   = INPUT "until" CUE | INPUT "for" NUMBER [ "frame" | "frames" ]
//! ```
//!
//! A step is split at its first `until`, or else at its last `for`. So any name may hold `for`, and
//! that of a cue may hold `until`.

use alloc::{string::String, vec::Vec};

use super::{
    End, Step,
    words::{BYTE_ORDER_MARK, Words},
};
use crate::spar::ScriptError;

pub fn steps<I, C>(
    inputs: &Words<I>,
    cues: &Words<C>,
    text: &str,
) -> Result<Vec<Step>, ScriptError> {
    let texts = text.trim_start_matches(BYTE_ORDER_MARK).split(',');
    let texts = texts.filter(|text| !text.trim().is_empty());
    let steps = (1..)
        .zip(texts)
        .map(|(number, text)| step(inputs, cues, number, text));
    let steps: Vec<_> = steps.collect::<Result<_, _>>()?;
    if steps.is_empty() {
        return Err(ScriptError::Empty);
    }
    Ok(steps)
}

fn step<I, C>(
    inputs: &Words<I>,
    cues: &Words<C>,
    step: usize,
    text: &str,
) -> Result<Step, ScriptError> {
    let words: Vec<_> = text.split_whitespace().collect();
    let text = || words.join(" ");
    let until = words.iter().position(|word| is_until(word));
    let Some(split) = until.or_else(|| words.iter().rposition(|word| is_for(word))) else {
        return Err(ScriptError::NoEnd { step, text: text() });
    };
    let (input, ending) = (&words[..split], &words[split + 1..]);

    // An unknown name with an ending inside it is most likely two steps.
    let unknown = |name: &[&str], error| match name.iter().any(|word| is_until(word))
        || name
            .windows(2)
            .any(|pair| is_for(pair[0]) && pair[1].starts_with(char::is_numeric))
    {
        true => ScriptError::MissingComma { step, text: text() },
        false => error,
    };

    let input = inputs.find(&input.concat()).ok_or_else(|| {
        let (name, inputs) = (input.join(" "), inputs.names.clone());
        unknown(input, ScriptError::UnknownInput { step, name, inputs })
    })?;
    let end = if until.is_some() {
        End::Cue(cues.find(&ending.concat()).ok_or_else(|| {
            let (name, cues) = (ending.join(" "), cues.names.clone());
            unknown(ending, ScriptError::UnknownCue { step, name, cues })
        })?)
    } else {
        let text = [&words[split]["for".len()..], &ending.join(" ")].concat();
        End::Frames(frames(&text).ok_or(ScriptError::BadFrames { step, text })?)
    };
    Ok(Step { input, end })
}

fn frames(text: &str) -> Option<u32> {
    // Keyboards set to Chinese or Japanese type full-width digits.
    let narrow = |c| match c {
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        _ => c,
    };
    let text: String = text.to_lowercase().chars().map(narrow).collect();
    let number = text.strip_suffix("frames").or(text.strip_suffix("frame"));
    let frames = number.unwrap_or(&text).trim().parse().ok();
    frames.filter(|&frames| frames > 0)
}

pub fn has_until(name: &str) -> bool {
    name.split_whitespace().any(is_until)
}

fn is_until(word: &str) -> bool {
    word.eq_ignore_ascii_case("until")
}

/// `for`, alone or with its number, as in `for20`.
fn is_for(word: &str) -> bool {
    word.split_at_checked("for".len())
        .is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case("for")
                && rest.chars().next().is_none_or(|c| c.is_ascii_digit())
        })
}
