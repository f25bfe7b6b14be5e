//! The variables of the graph under construction, and their scopes.

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::{Type, ext::IdentExt, parse_quote};

use super::Lowering;
use crate::behavior::{
    graph::{Code, Role, Scope, Var, VarId, VarKind, hidden},
    inspect::Binding,
};

/// The start of a scope.
pub(super) struct Mark {
    variables: usize,
    cleanups: usize,
}

impl Lowering<'_> {
    pub(super) fn innermost(&self) -> Scope {
        Scope(self.scope.last().copied())
    }

    pub(super) fn new_var(
        &mut self,
        ident: Ident,
        ty: Option<Type>,
        mutable: bool,
        kind: VarKind,
    ) -> VarId {
        let var = self.graph.vars.len();
        self.shadow(&ident);
        self.names
            .entry(ident.unraw().to_string())
            .or_default()
            .push(var);
        let outer = self.innermost();
        self.graph.vars.push(Var {
            ident,
            ty,
            mutable,
            kind,
            outer,
            scope_end: VarId::MAX,
            shadowed: false,
            moved_from: None,
        });
        var
    }

    pub(super) fn declare(
        &mut self,
        ident: Ident,
        ty: Option<Type>,
        mutable: bool,
        kind: VarKind,
    ) -> VarId {
        let var = self.new_var(ident, ty, mutable, kind);
        self.scope.push(var);
        var
    }

    pub(super) fn temp(&mut self, ty: Option<Type>) -> VarId {
        self.new_var(
            hidden(format_args!("value{}", self.graph.vars.len())),
            ty,
            true,
            VarKind::Temp,
        )
    }

    /// Declares and initialises a variable of the lowering's own.
    pub(super) fn hidden_local(&mut self, role: Role, ty: Type, value: syn::Expr) -> VarId {
        let ident = hidden(format_args!("{}{}", role.key, self.graph.vars.len()));
        let code = self.resolve(|code| {
            let value = code.expr(value);
            quote!(let mut #ident: #ty = #value;)
        });
        let var = self.declare(ident, Some(ty), true, VarKind::Hidden(role));
        self.push_declaration(code, vec![var]);
        var
    }

    pub(super) fn hidden_primitive(
        &mut self,
        key: &'static str,
        primitive: &str,
        value: syn::Expr,
    ) -> VarId {
        let name = Ident::new(primitive, Span::call_site());
        let role = Role {
            key,
            type_text: primitive.to_owned(),
            takes_over: false,
        };
        self.hidden_local(role, parse_quote!(::core::primitive::#name), value)
    }

    pub(super) fn push_declaration(&mut self, mut code: Code, variables: Vec<VarId>) {
        code.defines.extend(&variables);
        self.push(Code {
            declares: variables,
            ..code
        });
    }

    /// Declares what a pattern has bound on the way into the current block.
    pub(super) fn bind(&mut self, bindings: Vec<Binding>) {
        let block = self.current();
        for binding in bindings {
            let var = self.declare(binding.ident, None, binding.mutable, VarKind::Binding);
            self.graph.blocks[block].binds.push(var);
        }
    }

    pub(super) fn shadow(&mut self, ident: &Ident) {
        if let Some(&var) = self
            .names
            .get(&ident.unraw().to_string())
            .and_then(|namesakes| namesakes.last())
        {
            self.graph.vars[var].shadowed = true;
        }
    }

    pub(super) fn lookup(&self, ident: &Ident) -> Option<VarId> {
        let candidates = self.names.get(&ident.unraw().to_string())?;
        let same_origin = |var: &&VarId| hygiene(&self.graph.vars[**var].ident) == hygiene(ident);
        match candidates[..] {
            [only] => Some(only),
            _ => candidates
                .iter()
                .rfind(same_origin)
                .or(candidates.last())
                .copied(),
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            variables: self.scope.len(),
            cleanups: self.cleanups.len(),
        }
    }

    pub(super) fn leave(&mut self, mark: Mark) {
        self.cleanups.truncate(mark.cleanups);
        for var in self.scope.split_off(mark.variables) {
            self.graph.vars[var].scope_end = self.graph.vars.len();
            self.names
                .get_mut(&self.graph.vars[var].ident.unraw().to_string())
                .map(Vec::pop);
        }
    }
}

/// Tells apart two names of one spelling from different `macro_rules!`. Stable Rust shows a span's
/// hygiene only through `Debug`.
pub(super) fn hygiene(ident: &Ident) -> String {
    format!("{:?}", Span::call_site().resolved_at(ident.span()))
}
