//! The table `nodes`, and the rules that leave a node with an answer for every state.

use alloc::{collections::BTreeMap, format, vec::Vec};

use super::{Field, Fields, Reader, values::describe};
use crate::{
    file::{
        expression::Formula,
        mistakes::{Fault, Span},
        outline::{Child, Kind, Node, Row},
    },
    text::Quoted,
};

/// A row as it is written.
struct Written<'t> {
    span: Span,
    fields: Fields<'t>,
}

impl Reader<'_> {
    pub fn node(&mut self, entry: &Field<'_>) -> Node {
        self.check_name(entry.name, entry.name_span.clone());
        let mut node = Node {
            name: entry.name.into(),
            span: entry.name_span.clone(),
            kind: Kind::First,
            key: Vec::new(),
            rows: Vec::new(),
            children: Vec::new(),
        };
        let Some(table) = self.table(entry) else {
            return node;
        };
        let fields = self.fields(table, &["first", "chance", "best", "key"], "a node");
        let mut lists = Kind::ALL
            .into_iter()
            .filter_map(|kind| Some((kind, fields.get(kind.key())?)));
        let Some((kind, list)) = lists.next() else {
            let message = format!("the node {} has no rows", Quoted(&node.name));
            let help = "give it a `first`, a `chance` or a `best`";
            if !fields.has_unknown {
                self.mistakes
                    .add(Fault::at(node.span.clone(), message).help(help));
            }
            return node;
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

        node.kind = kind;
        if fields.get("key").is_some() || !fields.has_unknown {
            node.key = self.key(kind, list, fields.get("key"));
        }
        let rows = self.written_rows(kind, list);
        let is_all_read = list
            .value()
            .as_array()
            .is_some_and(|all| all.len() == rows.len());
        if is_all_read && !rows.iter().any(|row| row.fields.has_unknown) {
            self.check_guards(kind, list, &rows);
        }
        node.rows.reserve_exact(rows.len());
        let mut positions = BTreeMap::new();
        for row in &rows {
            let target = self.required(row, "do");
            let child = target.and_then(|target| {
                let name = self.name(target)?;
                let position = *positions.entry(name).or_insert_with(|| {
                    node.children.push(Child {
                        name: name.into(),
                        span: target.span(),
                        node: None,
                    });
                    node.children.len() - 1
                });
                Some((position, target.span()))
            });
            let amount = kind.amount().and_then(|key| self.required(row, key));
            node.rows.push(Row {
                child,
                guard: row
                    .fields
                    .get("if")
                    .and_then(|guard| self.formula(guard.item)),
                amount: amount.and_then(|amount| self.formula(amount.item)),
            });
        }
        node
    }

    /// A list of expressions, or one alone.
    fn key(&mut self, kind: Kind, list: &Field<'_>, key: Option<&Field<'_>>) -> Vec<Formula> {
        let parts = key.and_then(|key| key.value().as_array());
        match (kind, key, parts) {
            (Kind::Chance, _, Some(parts)) if !parts.is_empty() => {
                return parts.iter().filter_map(|part| self.formula(part)).collect();
            }
            (Kind::Chance, Some(key), None) => return self.formula(key.item).into_iter().collect(),
            (Kind::Chance, ..) => self.mistakes.add(
                Fault::at(key.unwrap_or(list).name_span.clone(), "a `chance` needs a `key`").help(
                    r#"it rolls anew when a number in its key changes, as in `key = ["seed", "frame"]`"#,
                ),
            ),
            (_, Some(key), _) => self.mistakes.add(Fault::at(
                key.name_span.clone(),
                format!("only a `chance` has a `key`, and this node is a `{}`", kind.key()),
            )),
            (_, None, _) => {}
        }
        Vec::new()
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
            let table = row.get_ref().as_table().ok_or_else(|| {
                let found = describe(row.get_ref());
                let message = format!(
                    r#"a row is a table such as `{{ do = "Parry" }}`, but this is {found}"#
                );
                Fault::at(row.span(), message)
            });
            let table = self.mistakes.take(table)?;
            let fields = self.fields(table, keys, format_args!("a row of `{}`", kind.key()));
            let span = row.span();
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
