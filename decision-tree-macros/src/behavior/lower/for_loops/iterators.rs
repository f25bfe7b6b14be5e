//! The expressions that make a loop's iterator again.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprRange};

use crate::behavior::{
    graph::{Access, Code, Hole, Use, VarId},
    model::{Projection, Reshaping, View},
};

/// A [`Sequence`](crate::behavior::model::Sequence) whose parts have been saved.
pub(super) struct ItemSource {
    pub span: Span,
    pub base: Base,
    pub path: Vec<Projection<Number>>,
    pub view: View,
    pub adapters: Vec<Reshaping<ItemSource, Number>>,
}

pub(super) enum Base {
    /// `make` is a closure of the prelude.
    Range {
        make: Ident,
        written: Box<ExprRange>,
    },
    /// A `RangeLoop` that stays at its start, and the `PhantomData` of its integer type.
    SavedRange {
        var: VarId,
        integer: Ident,
    },
    Constant {
        place: TokenStream,
        written: Box<Expr>,
    },
    Local(VarId),
    LoopVariable(Code),
    Each(Code),
}

pub(super) enum Number {
    Constant(Box<Expr>),
    Saved(VarId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Items {
    AsWritten,
    /// References, where a list taken by value would give clones.
    InPlace,
}

impl ToTokens for Number {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Constant(number) => number.to_tokens(tokens),
            Self::Saved(var) => Hole::Reached(*var).to_tokens(tokens),
        }
    }
}

impl ItemSource {
    pub fn iterator(&self, items: Items) -> TokenStream {
        let span = self.span;
        let mut iterator = match &self.base {
            Base::Range { make, .. } => quote_spanned!(span=> #make()),
            Base::SavedRange { var, integer } => {
                let range = Hole::Reached(*var).at(span);
                quote_spanned!(span=> #range.all(#integer))
            }
            Base::Each(Code { tokens, .. })
                if self.path.is_empty() && matches!(self.view, View::Value) =>
            {
                quote_spanned!(span=> ::core::iter::IntoIterator::into_iter(#tokens))
            }
            Base::Each(Code { tokens, .. }) | Base::LoopVariable(Code { tokens, .. }) => {
                self.viewed(quote_spanned!(span=> (#tokens)), items, false)
            }
            Base::Constant { place, .. } => self.viewed(place.clone(), items, false),
            Base::Local(list) => self.viewed(
                Hole::Reached(*list).at(span).into_token_stream(),
                items,
                false,
            ),
        };
        for adapter in &self.adapters {
            iterator = match adapter {
                Reshaping::Cloned if items == Items::InPlace => iterator,
                Reshaping::Cloned => quote_spanned!(span=> __rt::cloned(#iterator)),
                Reshaping::Rev => quote_spanned!(span=> ::core::iter::Iterator::rev(#iterator)),
                Reshaping::Enumerate => {
                    quote_spanned!(span=> ::core::iter::Iterator::enumerate(#iterator))
                }
                Reshaping::Zip(other) => {
                    let other = other.iterator(items);
                    quote_spanned!(span=> __rt::Zipped(#iterator, #other))
                }
                Reshaping::Counting(name, number) => {
                    let name = Ident::new(name, span);
                    quote_spanned!(span=> ::core::iter::Iterator::#name(#iterator, #number))
                }
            };
        }
        iterator
    }

    /// The iterator over what the path leads to from `place`. If `checked`, an index that is out of
    /// range leaves by `?`.
    fn viewed(&self, mut place: TokenStream, items: Items, checked: bool) -> TokenStream {
        let span = self.span;
        for projection in &self.path {
            let index = |index: TokenStream| match checked {
                true => quote_spanned!(span=> (*#place.get(#index)?)),
                false => quote_spanned!(span=> #place[#index]),
            };
            place = match projection {
                Projection::Field(member) => quote_spanned!(span=> #place.#member),
                Projection::Deref => quote_spanned!(span=> (*#place)),
                Projection::Index(number) => index(number.to_token_stream()),
                Projection::Slice { from, limits, to } => index(quote!(#from #limits #to)),
            };
        }
        match (&self.view, items) {
            (View::Method(method), _) => quote_spanned!(span=> #place.#method()),
            (View::Value, Items::AsWritten) => quote_spanned!(span=> __rt::List::items(&#place)),
            (View::Value, Items::InPlace) => quote_spanned!(span=> __rt::List::in_place(&#place)),
            // As a method, so that it looks through references and smart pointers.
            (View::Reference, _) => quote_spanned!(span=> {
                #[allow(unused_imports)]
                use __rt::IterateByReference as _;
                #place.__items()
            }),
        }
    }

    /// For checking a save: `Some` of whether there are items, or `None` if asking would panic.
    pub fn probe(&self) -> TokenStream {
        let outline = self.outline();
        quote!(__rt::has_items(|| ::core::option::Option::Some(#outline)))
    }

    /// An iterator of the same length that needs no context, and no type that only the body infers.
    fn outline(&self) -> TokenStream {
        let mut iterator = match &self.base {
            Base::Each(_) | Base::LoopVariable(_) => quote!((0_u64..)),
            Base::Range { written, .. } => {
                let ExprRange {
                    start, limits, end, ..
                } = &**written;
                let end = end.iter();
                quote!((((#start) as i128) #limits #(((#end) as i128))*))
            }
            Base::SavedRange { var, .. } => {
                let range = Hole::Reached(*var);
                quote!(#range.places())
            }
            Base::Constant { written, .. } => match &**written {
                Expr::Array(array) if self.path.is_empty() => {
                    let length = array.elems.len();
                    quote!((0..#length))
                }
                Expr::Array(_) => quote!((0_u64..)),
                constant => self.viewed(quote!((*const { &(#constant) })), Items::InPlace, true),
            },
            Base::Local(list) => self.viewed(
                Hole::Reached(*list).into_token_stream(),
                Items::InPlace,
                true,
            ),
        };
        for adapter in &self.adapters {
            iterator = match adapter {
                Reshaping::Rev | Reshaping::Cloned | Reshaping::Enumerate => iterator,
                Reshaping::Zip(other) => {
                    let other = other.outline();
                    quote!(__rt::Zipped(#iterator, #other))
                }
                Reshaping::Counting("step_by", step) => {
                    quote!({ ::core::num::NonZeroUsize::new(#step)?; #iterator })
                }
                Reshaping::Counting(name, number) => {
                    let name = Ident::new(name, self.span);
                    quote!(::core::iter::Iterator::#name(#iterator, #number))
                }
            };
        }
        iterator
    }

    /// It, and all that it is zipped with.
    fn parts(&self) -> Vec<&Self> {
        let others = self.adapters.iter().flat_map(|adapter| match adapter {
            Reshaping::Zip(other) => other.parts(),
            _ => Vec::new(),
        });
        [self].into_iter().chain(others).collect()
    }

    fn numbers(&self) -> impl Iterator<Item = &Number> {
        let in_path = self.path.iter().flat_map(|projection| match projection {
            Projection::Field(_) | Projection::Deref => [None, None],
            Projection::Index(number) => [Some(number), None],
            Projection::Slice { from, to, .. } => [from.as_ref(), to.as_ref()],
        });
        let in_adapters = self.adapters.iter().map(|adapter| match adapter {
            Reshaping::Counting(_, number) => Some(number),
            _ => None,
        });
        in_path.chain(in_adapters).flatten()
    }

    /// What making the iterator reads, with the count of `turns`.
    pub fn uses(&self, turns: VarId) -> Vec<Use> {
        let reach = |var| Use {
            var,
            access: Access::Reach,
            reads: true,
        };
        let mut uses = vec![reach(turns)];
        for part in self.parts() {
            match &part.base {
                Base::Range { .. } | Base::Constant { .. } => {}
                Base::SavedRange { var, .. } | Base::Local(var) => uses.push(reach(*var)),
                Base::LoopVariable(code) | Base::Each(code) => uses.extend(&code.uses),
            }
            uses.extend(part.numbers().filter_map(|number| match number {
                Number::Saved(var) => Some(reach(*var)),
                Number::Constant(_) => None,
            }));
        }
        uses
    }

    pub fn may_be_out_of_range(&self) -> bool {
        self.parts()
            .iter()
            .any(|part| part.numbers().next().is_some())
    }

    /// Whether its items are clones out of a local that the loop has to itself.
    pub fn clones_its_own_items(&self) -> bool {
        let parts = self.parts();
        let clones_others = |part: &&Self| {
            part.adapters
                .iter()
                .any(|it| matches!(it, Reshaping::Cloned))
        };
        let owns = |part: &&Self| matches!((&part.base, &part.view), (Base::Local(_), View::Value));
        parts.iter().any(owns) && !parts.iter().any(clones_others)
    }
}
