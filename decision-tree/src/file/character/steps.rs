//! Gives a step's motion and expressions their meanings.

use alloc::{format, sync::Arc, vec::Vec};

use super::stage::{Play, Step};
use crate::{
    Notation, State,
    file::{
        expression::{Formula, Place, Purpose, Scope, Term},
        mistakes::{Fault, Mistakes},
        outline::{self, Node, Verb},
        source::Source,
    },
    text::Quoted,
};

pub struct StepMaker<'a, S: State + ?Sized> {
    scope: &'a Scope<'a, S>,
    notation: Option<Notation<'static>>,
    /// Whether a `do` could name this.
    can_do: &'a dyn Fn(&str) -> bool,
    source: &'a Source,
    files: Vec<Arc<str>>,
    /// Where each line of the source ends.
    newlines: Vec<usize>,
    has_asked_for_motions: bool,
}

impl<'a, S: State + ?Sized> StepMaker<'a, S> {
    pub fn new(
        source: &'a Source,
        scope: &'a Scope<'a, S>,
        notation: Option<Notation<'static>>,
        can_do: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        let names = source
            .parts
            .iter()
            .map(|part| part.name.as_deref().unwrap_or("character"));
        Self {
            scope,
            notation,
            can_do,
            source,
            files: names.map(Arc::from).collect(),
            newlines: source.text.match_indices('\n').map(|(at, _)| at).collect(),
            has_asked_for_motions: false,
        }
    }

    pub fn make(&mut self, node: &Node, step: &outline::Step, mistakes: &mut Mistakes) -> Step<S> {
        let mut compile = |formula: &Option<Formula>, purpose| {
            Some(self.scope.compile(formula.as_ref()?, purpose, mistakes))
        };
        let (guard, until) = (
            compile(&step.guard, Purpose::Condition),
            compile(&step.until, Purpose::Condition),
        );
        let (limit, longest) = (
            compile(&step.limit, Purpose::Frames),
            compile(&step.longest, Purpose::Frames),
        );
        for (term, formula) in [(&limit, &step.limit), (&longest, &step.longest)] {
            if let (Some(frames), Some(formula)) = (term.as_ref().and_then(Term::constant), formula)
                && frames > u16::MAX.into()
            {
                let message = format!("a `for` is at most {} frames", u16::MAX);
                let help = "to go on for ever, write `until = false`";
                mistakes.add(Fault::at(formula.span(), message).help(help));
            }
        }
        // Only plain numbers, since a search over knobs may well cross the ends.
        let number = |formula: &Formula| formula.text.trim().parse::<i64>().ok();
        if let (Some(from), Some(to)) = (&step.limit, &step.longest)
            && let (Some(least), Some(most)) = (number(from), number(to))
            && most < least
        {
            let message = format!("this `to` is {most}, which is less than its `from` of {least}");
            mistakes.add(Fault::at(to.span(), message));
        }
        let play = match (step.verb, &step.motion) {
            (verb, Some((text, place))) => self
                .motion(verb, text, place, mistakes)
                .unwrap_or(Play::Nothing),
            _ if node.children.is_empty() => Play::Nothing,
            (Verb::Repeat, _) => Play::Repeat,
            _ => Play::Through,
        };
        let part = self.source.part_at(node.span.start);
        let [first, line] = [self.source.parts[part].span.start, node.span.start]
            .map(|offset| self.newlines.partition_point(|&newline| newline < offset));
        let (file, line) = (Arc::clone(&self.files[part]), (line - first + 1) as u32);
        Step {
            play,
            guard,
            until,
            limit,
            longest,
            file,
            line,
        }
    }

    fn motion(
        &mut self,
        verb: Verb,
        text: &str,
        place: &Place,
        mistakes: &mut Mistakes,
    ) -> Option<Play> {
        let whole = place.locate(&(0..text.len()));
        let fault = match self.notation.map(|notation| notation.parse(text)) {
            Some(Ok(motion)) if verb == Verb::Press => return Some(Play::Press(motion)),
            Some(Ok(motion)) if motion.step_count() == 1 && !text.contains('{') => {
                return motion.at(0).map(Play::Hold);
            }
            Some(Ok(_)) => Fault::at(whole, "a `hold` is one direction, with any buttons")
                .help("give its length with `for`, and play a motion with `press`"),
            _ if (self.can_do)(text) => Fault::at(
                whole,
                format!("{} is a name, and not a motion", Quoted(text)),
            )
            .help(match verb {
                Verb::Press => format!("write `{{ do = {} }}`", Quoted(text)),
                _ => format!("write `repeat = {}` in place of `hold`", Quoted(text)),
            }),
            Some(Err(error)) => Fault::at(
                place.locate(&error.span()),
                format!("this motion cannot be read: {}", error.cause()),
            ),
            None if self.has_asked_for_motions => return None,
            None => {
                self.has_asked_for_motions = true;
                Fault::at(
                    whole,
                    "this is a motion, but the game has not said what its buttons are",
                )
                .help("give the vocabulary a notation, with `Vocabulary::motions`")
            }
        };
        mistakes.add(fault);
        None
    }
}
