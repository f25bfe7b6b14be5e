//! From what a walk's conditions noted to the decision that is kept.

use alloc::string::{String, ToString};
use core::fmt::Display;

use super::{
    frame::{Answer, Decision, List, Method, Named, shared},
    texts::Texts,
};
use crate::tree::observer::{Candidates, Notes, Walk};

pub fn decision(walk: &Walk, texts: &mut Texts) -> Decision {
    let answers = walk.notes.iter().map(|notes| answer(notes, texts));
    Decision {
        tree: walk.tree.clone(),
        reached: walk.reached,
        answers: answers.collect(),
    }
}

fn answer(notes: &Notes, texts: &mut Texts) -> Answer {
    let (method, candidates) = match &notes.candidates {
        Candidates::Unlisted => (Method::Name, List::default()),
        Candidates::Weights { key, weights } => {
            let key = texts.debug(key);
            (Method::Chance { key }, named(weights, texts))
        }
        Candidates::Scores(scores) => (Method::Best, named(scores, texts)),
    };
    Answer {
        method,
        candidates,
        detail: notes.detail.as_deref().map(|detail| texts.share(detail)),
    }
}

fn named(list: &[(String, impl Display)], texts: &mut Texts) -> List<Named> {
    let named = list.iter().map(|(name, number)| Named {
        name: texts.share(name),
        value: texts.share(&number.to_string()),
    });
    shared(named.collect(), None)
}
