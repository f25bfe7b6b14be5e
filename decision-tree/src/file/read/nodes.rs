//! The table `nodes`, and the rules that leave a node with an answer for every state.

use alloc::{collections::BTreeMap, format, vec::Vec};

use super::values::{Field, Fields, Reader, describe};
use crate::{
    file::{
        expression::Formula,
        mistakes::{Fault, Span},
        outline::{Body, Child, Kind, Menu, Node, Row},
    },
    text::Quoted,
};

const KEYS: [&str; 7] = ["first", "chance", "best", "learn", "key", "by", "noise"];

/// A row as it is written.
struct Written<'t> {
    span: Span,
    fields: Fields<'t>,
}

impl Reader<'_> {
    pub fn node(&mut self, entry: &Field<'_>) -> Node {
        let mut children = Vec::new();
        let menu = self.menu(entry, &mut children).unwrap_or_default();
        Node {
            name: entry.name.into(),
            is_named: true,
            span: entry.name_span.clone(),
            body: Body::Menu(menu),
            children,
        }
    }

    fn menu(&mut self, entry: &Field<'_>, children: &mut Vec<Child>) -> Option<Menu> {
        let table = self.table(entry)?;
        let fields = self.fields(table, &KEYS, "a node");
        let (kind, list) = self.only_list(entry, &fields)?;
        let mut menu = Menu {
            kind,
            ..Menu::default()
        };
        let mut setting = |key, owner: Kind| {
            let field = fields.get(key)?;
            if kind != owner {
                let (owner, kind) = (owner.key(), kind.key());
                let message =
                    format!("only a `{owner}` has a `{key}`, and this node is a `{kind}`");
                self.mistakes
                    .add(Fault::at(field.name_span.clone(), message));
            }
            (kind == owner).then_some(field)
        };
        let (key, by, noise) = (
            setting("key", Kind::Chance),
            setting("by", Kind::Learn),
            setting("noise", Kind::Learn),
        );
        match key {
            Some(key) => menu.key = self.key(key),
            None if kind == Kind::Chance && !fields.has_unknown => {
                menu.keyless = Some(list.name_span.clone())
            }
            None => {}
        }
        menu.by = by.map(|by| self.aspects(by)).unwrap_or_default();
        menu.noise = noise.and_then(|noise| self.formula(noise.item));
        menu.rows = self.rows(kind, list, children);
        Some(menu)
    }

    fn only_list<'f, 't>(
        &mut self,
        entry: &Field<'_>,
        fields: &'f Fields<'t>,
    ) -> Option<(Kind, &'f Field<'t>)> {
        let mut lists = Kind::ALL
            .into_iter()
            .filter_map(|kind| Some((kind, fields.get(kind.key())?)));
        let Some((kind, list)) = lists.next() else {
            let message = format!("the node {} has no rows", Quoted(entry.name));
            let help = "give it a `first`, a `chance`, a `best` or a `learn`";
            if !fields.has_unknown {
                self.mistakes
                    .add(Fault::at(entry.name_span.clone(), message).help(help));
            }
            return None;
        };
        for (other, list) in lists {
            let message = format!(
                "a node cannot have both `{}` and `{}`",
                kind.key(),
                other.key()
            );
            let help = "make one of them a node of its own, and `do` that";
            self.mistakes
                .add(Fault::at(list.name_span.clone(), message).help(help));
        }
        Some((kind, list))
    }

    fn rows(&mut self, kind: Kind, list: &Field<'_>, children: &mut Vec<Child>) -> Vec<Row> {
        let rows = self.written_rows(kind, list);
        let is_all_read = list
            .value()
            .as_array()
            .is_some_and(|all| all.len() == rows.len());
        if is_all_read && !rows.iter().any(|row| row.fields.has_unknown) {
            self.check_guards(kind, list, &rows);
        }
        let mut positions = BTreeMap::new();
        let rows = rows.iter().map(|row| {
            let target = self.required(row, "do");
            let child = target.and_then(|target| {
                let (name, span, next) = (self.name(target)?, target.span(), children.len());
                let position = *positions.entry(name).or_insert(next);
                if position == next {
                    children.push(Child {
                        name: name.into(),
                        span: span.clone(),
                        node: None,
                    });
                } else if kind == Kind::Learn {
                    let message = format!("this `learn` names {} twice", Quoted(name));
                    let help =
                        "weights go by name, so join the two rows, and their `if`s with `or`";
                    self.mistakes
                        .add(Fault::at(span.clone(), message).help(help));
                }
                Some((position, span))
            });
            let amount = kind.amount().and_then(|key| self.required(row, key));
            Row {
                child,
                guard: self.formula_at(&row.fields, "if"),
                amount: amount.and_then(|amount| self.formula(amount.item)),
            }
        });
        rows.collect()
    }

    /// A list of expressions, or one alone.
    fn key(&mut self, key: &Field<'_>) -> Vec<Formula> {
        if key.items().next().is_none() {
            self.mistakes.add(Fault::keyless(key.name_span.clone()));
        }
        key.items()
            .filter_map(|part| self.formula(part.item))
            .collect()
    }

    /// The rows, from a list of inline tables or from tables in double square brackets.
    fn written_rows<'t>(&mut self, kind: Kind, list: &Field<'t>) -> Vec<Written<'t>> {
        let Some(rows) = list.value().as_array() else {
            let help = r#"write `[{ do = "Parry" }]`, or give each row a heading in double square brackets"#;
            self.mistakes.add(list.is_not("a list of rows").help(help));
            return Vec::new();
        };
        if rows.is_empty() {
            let message = format!("`{}` needs at least one row", kind.key());
            self.mistakes.add(Fault::at(list.span(), message));
        }
        let keys: &[_] = match kind.amount() {
            Some(amount) => &["do", "if", amount],
            None => &["do", "if"],
        };
        let rows = rows.iter().filter_map(|row| {
            let span = row.span();
            if kind == Kind::Learn && row.get_ref().is_str() {
                let fields = Fields::only("do", list.item(row));
                return Some(Written { span, fields });
            }
            let table = row.get_ref().as_table().ok_or_else(|| {
                let found = describe(row.get_ref());
                let message = format!(
                    r#"a row is a table such as `{{ do = "Parry" }}`, but this is {found}"#
                );
                Fault::at(row.span(), message)
            });
            let table = self.mistakes.take(table)?;
            let fields = self.fields(table, keys, format_args!("a row of `{}`", kind.key()));
            Some(Written { span, fields })
        });
        rows.collect()
    }

    fn check_guards(&mut self, kind: Kind, list: &Field<'_>, rows: &[Written<'_>]) {
        let Some((last, others)) = rows.split_last() else {
            return;
        };
        let is_open = |row: &&Written<'_>| row.fields.get("if").is_none();
        if kind != Kind::First {
            if !rows.iter().any(|row| is_open(&row)) {
                let message = format!("every row of this `{}` has an `if`", kind.key());
                let help = "one row needs none, for when they all fail";
                self.mistakes
                    .add(Fault::at(list.name_span.clone(), message).help(help));
            }
        } else if let Some(row) = others.iter().find(is_open) {
            let message = "this row has no `if`, so the rows after it are never reached";
            let help = "give it an `if`, or make it the last";
            self.mistakes
                .add(Fault::at(row.span.clone(), message).help(help));
        } else if let Some(guard) = last.fields.get("if") {
            let message = "the last row of `first` cannot have an `if`";
            let help = "add a row with none below it, for when they all fail";
            self.mistakes
                .add(Fault::at(guard.name_span.clone(), message).help(help));
        }
    }

    fn required<'r, 't>(&mut self, row: &'r Written<'t>, key: &str) -> Option<&'r Field<'t>> {
        let field = row.fields.get(key);
        if field.is_none() && !row.fields.has_unknown {
            let message = format!("this row has no `{key}`");
            self.mistakes.add(Fault::at(row.span.clone(), message));
        }
        field
    }
}
