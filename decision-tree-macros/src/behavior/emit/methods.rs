//! The state type's methods, and the traits that forward to them.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Emitter, Holder};
use crate::behavior::{
    graph::{RunningChild, VarId, hidden},
    parse::Function,
};

impl Emitter<'_> {
    pub(super) fn methods(&self) -> TokenStream {
        let Function {
            vis,
            state_generics,
            yields,
            returns,
            ..
        } = self.function;
        let (state, (parameters, _, where_clause)) = (self.ty(), state_generics.split_for_impl());
        let lifetimes = self.call_lifetimes();
        let context = self.context_type();
        let cx = hidden("context");
        let done = self.done();
        let blank = self.new_state(&done, std::iter::empty());
        let (trace, entry) = (hidden("trace"), self.entry());
        let (run, children, traits) = (self.run(), self.append_children(&trace), self.traits());
        quote! {
            #[allow(dead_code)]
            impl #parameters #state #where_clause {
                /// Runs up to the next action. Gives `None` once finished, for good.
                #[inline]
                #vis fn tick<#lifetimes>(&mut self, #cx: #context) -> ::core::option::Option<#yields> {
                    self.__enter::<false>(#cx).into_action()
                }

                /// Runs up to the next action, or to the end.
                ///
                /// # Panics
                ///
                /// Once the behaviour has finished.
                #[inline]
                #[track_caller]
                #vis fn resume<#lifetimes>(&mut self, #cx: #context) -> __rt::Step<#yields, #returns> {
                    self.__enter::<false>(#cx).into_step(<Self as __rt::Machine>::BLUEPRINT)
                }

                /// Stops for good: cancels its children and runs its `defer!`s, innermost first.
                #vis fn cancel<#lifetimes>(&mut self, #cx: #context) {
                    self.__enter::<true>(#cx);
                }

                /// Whether it has returned, been cancelled or panicked.
                #[inline]
                #[must_use]
                #vis fn is_done(&self) -> bool {
                    self.__point.number() == #done
                }

                /// Where it stands, with the children it is running.
                #[must_use]
                #vis fn backtrace(&self) -> __rt::Backtrace {
                    #[allow(unused_mut)]
                    let mut #trace = <Self as __rt::Machine>::BLUEPRINT.backtrace(self.__point.number());
                    #children
                    #trace
                }

                fn __blank() -> Self {
                    #blank
                }

                #entry

                #run
            }

            #traits
        }
    }

    /// The lifetimes that only the context has.
    pub(super) fn call_lifetimes(&self) -> TokenStream {
        let Function {
            generics,
            state_generics,
            ..
        } = self.function;
        let of_state = |it: &&syn::LifetimeParam| {
            state_generics
                .lifetimes()
                .any(|kept| kept.lifetime == it.lifetime)
        };
        let lifetimes = generics.lifetimes().filter(|it| !of_state(it));
        quote!(#(#lifetimes,)*)
    }

    /// `&mut World`.
    pub(super) fn context_type(&self) -> TokenStream {
        let target = &self.function.context.target;
        let mutability = self.function.context.mutable.then(|| quote!(mut));
        quote!(&#mutability #target)
    }

    fn append_children(&self, trace: &Ident) -> TokenStream {
        let appended = self.graph.children.iter().filter_map(|child| {
            self.while_running(child, |place| {
                let frames =
                    quote_spanned!(self.span_of(self.home(child.var))=> __rt::Progress::backtrace);
                quote!(#trace = #trace.then(#frames(#place));)
            })
        });
        appended.collect()
    }

    /// Runs the `statements` for a reference to `child` if the state is at a point where it runs.
    pub(super) fn while_running(
        &self,
        child: &RunningChild,
        statements: impl FnOnce(TokenStream) -> TokenStream,
    ) -> Option<TokenStream> {
        let needed = [&[child.var], &child.slots[..]].concat();
        let points = self.points_where(child.points.clone(), &needed)?;
        let statements = statements(self.borrow(child.var, false));
        let slots = child.slots.iter().map(|&slot| self.borrow(slot, false));
        Some(
            quote!(if ::core::matches!(self.__point.number(), #points) #(&& !__rt::Slot::has_ended(#slots))* { #statements }),
        )
    }

    /// A pattern for those of the suspensions `points` where all of `vars` are live.
    pub(super) fn points_where(
        &self,
        points: impl Iterator<Item = usize>,
        vars: &[VarId],
    ) -> Option<TokenStream> {
        let is_live = |&point: &usize| {
            vars.iter()
                .all(|&var| self.analysis.liveness.is_live_at(point, var))
        };
        let numbers: Vec<_> = points
            .filter(is_live)
            .map(|point| Literal::usize_unsuffixed(point + 1))
            .collect();
        (!numbers.is_empty()).then(|| quote!(#(#numbers)|*))
    }

    fn traits(&self) -> TokenStream {
        let Function {
            generics,
            state_generics,
            context,
            yields,
            returns,
            ..
        } = self.function;
        let (target, cx) = (&context.target, hidden("context"));
        let run = quote!((if __is_recorded { self.__run_recorded::<false>(#cx) } else { self.__run::<false, false>(#cx) }));
        let forward = |suffix: &str, context: TokenStream| {
            let [resume, tick, cancel] =
                ["resume", "tick", "cancel"].map(|name| format_ident!("{name}{suffix}"));
            let [child_resume, child_tick] =
                [&resume, &tick].map(|name| format_ident!("__child_{name}"));
            quote! {
                __rt::with_record! {
                    #[inline(always)]
                    fn #child_resume(&mut self, #cx: #context, __is_recorded: ::core::primitive::bool) -> __rt::Step<#yields, #returns> {
                        #run.into_step(<Self as __rt::Machine>::BLUEPRINT)
                    }

                    #[inline(always)]
                    fn #child_tick(&mut self, #cx: #context, __is_recorded: ::core::primitive::bool) -> ::core::option::Option<#yields> {
                        #run.into_action()
                    }
                }

                #[inline]
                fn #resume(&mut self, #cx: #context) -> __rt::Step<#yields, #returns> {
                    Self::resume(self, #cx)
                }

                #[inline]
                fn #tick(&mut self, #cx: #context) -> ::core::option::Option<#yields> {
                    Self::tick(self, #cx)
                }

                #[inline]
                fn #cancel(&mut self, #cx: #context) {
                    Self::cancel(self, #cx);
                }
            }
        };
        let methods = forward("", quote!(&mut #target));
        let items = quote!(type Yield = #yields; type Return = #returns; #methods);
        let behavior = self.implement(generics, quote!(__rt::Behavior<#target>), items);
        let shared = (!context.mutable).then(|| {
            let methods = forward("_shared", quote!(&#target));
            self.implement(generics, quote!(__rt::SharedBehavior<#target>), methods)
        });
        let finishes = self.implement(
            state_generics,
            quote!(__rt::Finishes),
            quote!(type Return = #returns;),
        );
        let progress = quote! {
            #[inline]
            fn is_done(&self) -> bool {
                Self::is_done(self)
            }

            fn backtrace(&self) -> __rt::Backtrace {
                Self::backtrace(self)
            }

            fn __refuses_to_resume(&self) -> bool {
                Self::is_done(self)
            }

            __rt::with_record! {
                fn __reports_its_cancelling(&self) -> bool {
                    __rt::Machine::is_under_way(self)
                }
            }
        };
        let progress = self.implement(state_generics, quote!(__rt::Progress), progress);
        quote!(#progress #behavior #shared #finishes)
    }
}
