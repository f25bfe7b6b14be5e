//! One error, rather than one for each trait, for a saved type that lacks its holder's derives.
//!
//! Every derive reaches such a value through [`Derives`], which asks for all of them at once. rustc
//! then makes the same complaint each time, and prints it once.

use core::hash::{Hash, Hasher};

#[cfg(feature = "serde")]
use serde::{
    Serialize,
    de::{DeserializeOwned, MapAccess},
    ser::SerializeMap,
};

use super::unreachable;

/// Whether a derive was asked for.
pub struct Asked<const YES: bool>;

/// Defines, for each derive, a trait that `Asked<true>` has just for the types with that derive and
/// `Asked<false>` for all, and then `Derives` over them.
macro_rules! derives {
    ($(
        $(#[$cfg:meta])? $asked:ident, $of:ident: $bound:path =>
        fn $name:ident [$($generics:tt)*] ($($parameter:ident: $ty:ty),*) $(-> $output:ty)? $body:block
    )*) => {
        $(
            pub trait $of<T> {
                $(#[$cfg])?
                fn $name<$($generics)*>($($parameter: $ty),*) $(-> $output)? {
                    let _ = ($($parameter,)*);
                    unreachable()
                }
            }

            impl<T> $of<T> for Asked<false> {}

            impl<T: $bound> $of<T> for Asked<true> {
                $(#[$cfg])?
                #[inline]
                fn $name<$($generics)*>($($parameter: $ty),*) $(-> $output)? $body
            }
        )*

        #[diagnostic::on_unimplemented(
            message = "`{Self}` lacks a derive of the behaviour that keeps it",
            label = "give this the same derives",
            note = "`#[derive(..)] type Each;` at the top of a `behavior!` derives for all that is in it"
        )]
        pub trait Derives<T, $(const $asked: bool),*> {
            $($(#[$cfg])? fn $name<$($generics)*>($($parameter: $ty),*) $(-> $output)?;)*
        }

        #[diagnostic::do_not_recommend]
        impl<T, $(const $asked: bool),*> Derives<T, $($asked),*> for T
        where
            $(Asked<$asked>: $of<T>),*
        {
            $(
                $(#[$cfg])?
                #[inline]
                fn $name<$($generics)*>($($parameter: $ty),*) $(-> $output)? {
                    <Asked<$asked> as $of<T>>::$name($($parameter),*)
                }
            )*
        }
    };
}

// Without the feature these ask nothing, and the derive itself is the one error.
#[cfg(not(feature = "serde"))]
use core::marker::{Sized as DeserializeOwned, Sized as Serialize};

derives! {
    PARTIAL_EQ, Compares: PartialEq => fn equal[](one: &T, other: &T) -> bool { one == other }
    EQ, ComparesTotally: Eq => fn require_eq[](_value: &T) {}
    HASH, Hashes: Hash => fn hash[H: Hasher](value: &T, hasher: &mut H) { value.hash(hasher) }
    #[cfg(feature = "serde")]
    SERIALIZE, Saves: Serialize => fn save[M: SerializeMap](map: &mut M, key: &str, value: &T) -> Result<(), M::Error> {
        map.serialize_entry(key, value)
    }
    #[cfg(feature = "serde")]
    DESERIALIZE, Loads: DeserializeOwned => fn load['de, M: MapAccess<'de>](map: &mut M) -> Result<T, M::Error> {
        map.next_value()
    }
}
