//! What the spelling of a local's type says. It chooses between two saved forms, never a meaning.

use syn::{GenericArgument, PathArguments, Type};

use crate::behavior::inspect::last_name;

pub fn is_list(ty: &Type) -> bool {
    match ty {
        Type::Reference(it) => it.mutability.is_none(),
        Type::Path(it) if matches!(&*last_name(&it.path), "Range" | "RangeInclusive") => true,
        other => element_type(other).is_some(),
    }
}

/// The `T` of `[T; N]`, `[T]` or `Vec<T>`, or of a reference to one.
pub fn element_type(ty: &Type) -> Option<&Type> {
    match ty {
        Type::Array(array) => Some(&array.elem),
        Type::Slice(slice) => Some(&slice.elem),
        Type::Reference(reference) => element_type(&reference.elem),
        Type::Path(path) => {
            let last = path
                .path
                .segments
                .last()
                .filter(|last| last.ident == "Vec")?;
            let PathArguments::AngleBracketed(arguments) = &last.arguments else {
                return None;
            };
            let GenericArgument::Type(element) = arguments.args.first()? else {
                return None;
            };
            Some(element)
        }
        _ => None,
    }
}
