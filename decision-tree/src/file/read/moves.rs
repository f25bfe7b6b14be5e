//! The table `moves`. Each step becomes a node of the outline, so that one search finds every cycle.

use alloc::{format, string::String, vec::Vec};

use super::values::{Field, Fields, Reader, describe};
use crate::file::{
    expression::Formula,
    mistakes::Fault,
    outline::{Body, Child, Node, Step, Verb},
};

const KEYS: [&str; 8] = [
    "press", "hold", "do", "repeat", "steps", "if", "until", "for",
];
const ENDS: [&str; 2] = ["from", "to"];

impl Reader<'_> {
    /// The steps within it are added to `nodes`.
    pub fn whole_move(&mut self, entry: &Field<'_>, nodes: &mut Vec<Node>) -> Node {
        Node {
            name: entry.name.into(),
            is_named: true,
            span: entry.name_span.clone(),
            ..self.step(entry, nodes)
        }
    }

    /// Its name says what it plays.
    fn step(&mut self, written: &Field<'_>, nodes: &mut Vec<Node>) -> Node {
        let mut step = Step::default();
        let mut children = Vec::new();
        let mut name = String::new();
        if let Some((verb, object)) = self.verb(written, &mut step) {
            step.verb = verb;
            name = caption(verb, object.value().as_str().unwrap_or_default());
            match (verb, object.value().as_str()) {
                (Verb::Press | Verb::Hold, Some(text)) => {
                    step.motion = Some((text.into(), self.place(text, object.span())));
                }
                (Verb::Press | Verb::Hold, None) => {
                    let help = r#"a direction needs quotes too, as in `hold = "4"`"#;
                    self.mistakes
                        .add(object.is_not("a motion in quotes").help(help));
                }
                (Verb::Do | Verb::Repeat, _) => {
                    children.extend(self.name(&object).map(|name| Child {
                        name: name.into(),
                        span: object.span(),
                        node: None,
                    }))
                }
                (Verb::Steps, _) => children = self.steps(&object, nodes),
            }
        }
        Node {
            name,
            is_named: false,
            span: written.span(),
            body: Body::Step(step.into()),
            children,
        }
    }

    /// What a step plays. Its `if`, `until` and `for` go into `step`.
    fn verb<'t>(&mut self, written: &Field<'t>, step: &mut Step) -> Option<(Verb, Field<'t>)> {
        let value = written.value();
        let Some(table) = value.as_table() else {
            if value.is_str() || value.is_array() {
                let verb = if value.is_str() {
                    Verb::Press
                } else {
                    Verb::Steps
                };
                return Some((verb, written.clone()));
            }
            let message = format!(
                "a step is a motion in quotes, a list or a table, but this is {}",
                describe(value)
            );
            let help = r#"write it as in `"236P"`, `["2K", "2K"]` or `{ hold = "4", for = 20 }`"#;
            self.mistakes
                .add(Fault::at(written.span(), message).help(help));
            return None;
        };
        if self.is_dotted_name(written, &KEYS) {
            return None;
        }
        let fields = self.fields(table, &KEYS, "a step");
        [step.guard, step.until] = ["if", "until"].map(|key| self.formula_at(&fields, key));
        if let Some(limit) = fields.get("for") {
            [step.limit, step.longest] = self.limit(limit);
        }
        self.only_verb(written, &fields)
    }

    /// A `for`, or the two ends of one that is rolled.
    fn limit(&mut self, limit: &Field<'_>) -> [Option<Formula>; 2] {
        if !limit.value().is_table() && !limit.value().is_array() {
            return [self.formula(limit.item), None];
        }
        let ends = (limit.value().as_table()).map(|table| self.fields(table, &ENDS, "a `for`"));
        match ends {
            Some(ends) if ends.has_unknown || ENDS.iter().all(|end| ends.get(end).is_some()) => {
                ENDS.map(|end| self.formula_at(&ends, end))
            }
            _ => {
                let fault = Fault::at(
                    limit.span(),
                    "a `for` that varies needs a `from` and a `to`",
                );
                self.mistakes
                    .add(fault.help("write it as in `for = { from = 8, to = 20 }`"));
                [None, None]
            }
        }
    }

    fn only_verb<'t>(
        &mut self,
        written: &Field<'t>,
        fields: &Fields<'t>,
    ) -> Option<(Verb, Field<'t>)> {
        let mut verbs = Verb::ALL
            .into_iter()
            .filter_map(|verb| Some((verb, fields.get(verb.key())?)));
        let (first, second) = (verbs.next(), verbs.next());
        let ends = fields.get("until").or(fields.get("for")).is_some();
        let fault = match (first, second) {
            (Some((one, _)), Some((other, object))) => {
                let message = format!("a step cannot have both `{}` and `{}`", one.key(), other.key());
                Some(Fault::at(object.name_span.clone(), message).help("make them two steps of a list"))
            }
            _ if fields.has_unknown => None,
            (None, _) => Some(
                Fault::at(written.span(), "this step has nothing to play")
                    .help(r#"give it a `press`, `hold`, `do`, `repeat` or `steps`; to wait, write `hold = "5"`"#),
            ),
            (Some((verb @ (Verb::Hold | Verb::Repeat), object)), _) if !ends => Some(
                Fault::at(object.name_span.clone(), format!("this `{}` would never end", verb.key()))
                    .help("give it an `until`, or a number of frames such as `for = 30`"),
            ),
            _ => None,
        };
        fault.into_iter().for_each(|fault| self.mistakes.add(fault));
        first.map(|(verb, object)| (verb, object.clone()))
    }

    fn steps(&mut self, list: &Field<'_>, nodes: &mut Vec<Node>) -> Vec<Child> {
        let items = list.value().as_array().ok_or_else(|| list.is_not("a list"));
        let items = self.mistakes.take(items).into_iter().flatten();
        let children = items.zip(1..).map(|(item, number): (_, usize)| {
            let mut step = self.step(&list.item(item), nodes);
            step.name = format!("{number}. {}", step.name);
            let child = Child {
                name: step.name.as_str().into(),
                span: item.span(),
                node: Some(nodes.len()),
            };
            nodes.push(step);
            child
        });
        children.collect()
    }
}

fn caption(verb: Verb, object: &str) -> String {
    const LONGEST: usize = 60;
    let object = Vec::from_iter(object.split_whitespace()).join(" ");
    match verb {
        Verb::Press => format!("{object:.LONGEST$}"),
        Verb::Steps => verb.key().into(),
        _ => format!("{} {object:.LONGEST$}", verb.key()),
    }
}
