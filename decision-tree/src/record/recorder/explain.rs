//! One decision in words, for `why`.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use core::fmt::{self, Display, Formatter};

use super::frame::{Answer, Decision, Formula, Method, Named, Row};
use crate::{text::Plain, tree::observer::Verdict};

/// A line for the decision, and then what each condition on its path made of it.
pub fn decision(f: &mut Formatter<'_>, frame: u32, decision: &Decision) -> fmt::Result {
    let Decision { tree, reached, .. } = decision;
    let verb = if decision.has_failed() {
        "failed to decide"
    } else {
        "decided"
    };
    let full_name = tree.full_name(*reached);
    write!(f, "\n{verb} on frame {frame}: {}", Plain(&full_name))?;

    let path = tree.path(*reached);
    for (depth, (&node, answer)) in path.iter().zip(&*decision.answers).enumerate() {
        let child = path.get(depth + 1).map_or("?", |&child| tree.name(child));
        write!(f, "\n  {} -> {}", Plain(tree.name(node)), Plain(child))?;
        candidates(f, answer)?;
        // The rows say all that these two do.
        if answer.rows.is_empty() {
            if let Some(detail) = &answer.detail {
                write!(f, " ({})", Plain(detail))?;
            }
            for line in tree.source(node).into_iter().flat_map(str::lines) {
                write!(f, "\n      {}", Plain(line))?;
            }
        }
        if let Some(situation) = &answer.situation {
            write!(f, "\n      situation  {}", Plain(situation))?;
        }
        if !answer.read.is_empty() {
            write!(f, "\n      read       {}", listed(answer.read.iter()))?;
        }
        (answer.rows.iter()).try_for_each(|it| row(f, it, &answer.method))?;
    }
    (decision.seen.iter()).try_for_each(|seen| write!(f, "\n  saw {seen}"))
}

/// What follows the chosen child, as in a trace. Learnt weights mean little, so they become odds.
fn candidates(f: &mut Formatter<'_>, answer: &Answer) -> fmt::Result {
    let weight = |it: &Named| it.value.parse().unwrap_or(0.0);
    let total: f64 = answer.candidates.iter().map(weight).sum();
    let as_odds = answer.situation.is_some() && total > 0.0;
    let list = listed(answer.candidates.iter().map(|it| match as_odds {
        true => format!("{} {:.1}%", Plain(&it.name), 100.0 * weight(it) / total),
        false => format!("{} {}", Plain(&it.name), Plain(&it.value)),
    }));
    match &answer.method {
        Method::Name => Ok(()),
        Method::Chance { .. } if as_odds => write!(f, " (odds: {list})"),
        Method::Chance { key } => write!(f, " (chance: {list}) (key {})", Plain(key)),
        Method::Best => write!(f, " (best: {list})"),
    }
}

/// `taken      Throw if gap < reach, weight 2 * greed = 6 (gap = 30, reach = 40, greed = 3)`
fn row(f: &mut Formatter<'_>, row: &Row, method: &Method) -> fmt::Result {
    let verdict = match row.verdict {
        Verdict::Taken => "taken",
        Verdict::Passed => "not picked",
        Verdict::Failed => "skipped",
        Verdict::Unasked => "not asked",
    };
    write!(f, "\n      {verdict:10} {}", Plain(&row.name))?;
    if let Some(guard) = &row.guard {
        write!(f, " if {}", Plain(&guard.source))?;
    }
    if let Some(Formula { source, value, .. }) = &row.amount {
        let word = if *method == Method::Best {
            "score"
        } else {
            "weight"
        };
        write!(f, ", {word} {}", Plain(source))?;
        if !value.is_empty() && value != source {
            write!(f, " = {}", Plain(value))?;
        }
    }
    // A weight that is only a name has been given its value already.
    let mut named: BTreeSet<_> = (row.amount.iter().filter(|it| !it.value.is_empty()))
        .map(|it| &it.source)
        .collect();
    let read = row.guard.iter().chain(&row.amount).flat_map(|it| &*it.read);
    match &*listed(read.filter(|it| named.insert(&it.name))) {
        "" => Ok(()),
        read => write!(f, " ({read})"),
    }
}

pub fn listed(items: impl Iterator<Item = impl Display>) -> String {
    let items = items.map(|item| format!("{item}"));
    items.collect::<Vec<_>>().join(", ")
}

impl Display for Named {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", Plain(&self.name), Plain(&self.value))
    }
}
