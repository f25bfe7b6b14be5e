//! The way into the dispatcher, which takes a cold copy of it while something records.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::behavior::{
    graph::{VarKind, hidden},
    parse::Function,
};

impl Emitter<'_> {
    pub(super) fn entry(&self) -> TokenStream {
        let Function {
            yields, returns, ..
        } = self.function;
        let lifetimes = self.call_lifetimes();
        let context = self.context_type();
        let cx = hidden("context");
        let signature = quote!(<#lifetimes const __CANCEL: bool>(&mut self, #cx: #context) -> __rt::Outcome<#yields, #returns>);
        let [visit, outcome, value, index] = ["visit", "outcome", "value", "index"].map(hidden);
        let local = self.match_local(&index, |var| {
            let is_the_users = !matches!(
                self.graph.vars[var].kind,
                VarKind::Hidden(_) | VarKind::Turns
            );
            if !is_the_users || self.graph.children.iter().any(|child| child.var == var) {
                return quote!(::core::option::Option::None);
            }
            let place = self.borrow(var, false);
            quote!(__rt::Shown(#place).debug())
        });
        quote! {
            #[inline(always)]
            fn __enter #signature {
                __rt::with_record! {
                    if __rt::is_recording() {
                        return self.__run_recorded::<__CANCEL>(#cx);
                    }
                }
                self.__run::<__CANCEL, false>(#cx)
            }

            __rt::with_record! {
                #[cold]
                #[inline(never)]
                #[allow(unused_imports, unreachable_code, unreachable_patterns)]
                fn __run_recorded #signature {
                    use __rt::NotDebug as _;
                    let #visit = __rt::begin_visit(self, __CANCEL);
                    let #outcome = self.__run::<__CANCEL, true>(#cx);
                    let #value = match &#outcome {
                        __rt::Outcome::Yielded(#value) => __rt::Shown(#value).debug(),
                        __rt::Outcome::Returned(#value) => __rt::Shown(#value).debug(),
                        __rt::Outcome::Stopped => ::core::option::Option::None,
                    };
                    __rt::end_visit::<Self>(#visit, self, __CANCEL, #value, &|#index| #local);
                    #outcome
                }
            }
        }
    }
}
