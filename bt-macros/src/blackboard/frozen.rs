//! Whether a key can change without being written.
//!
//! Stable Rust cannot ask a type if it has interior mutability. So this looks through the containers that it knows, and
//! then asks for traits that rule it out. A type that shows neither way is polled: slower, but it misses no abort.

use crate::tokens::{PRIMITIVES, bare_type, named_type};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

/// Types that have the right traits, and can change all the same.
const CHANGING: [&str; 5] = ["OnceLock", "LazyLock", "Instant", "SystemTime", "Weak"];

const CONTAINERS: [&str; 11] =
    ["Option", "Result", "Vec", "VecDeque", "Box", "Arc", "Rc", "BTreeMap", "BTreeSet", "HashMap", "HashSet"];

/// A constant expression that is true if a value of this type changes only by being written.
pub fn frozen(ty: &Type) -> TokenStream {
    let all = |types: Vec<&Type>| {
        let each = types.into_iter().map(frozen);
        quote!((true #(&& #each)*))
    };
    match bare_type(ty) {
        Type::Reference(reference) if reference.mutability.is_some() => return quote!(false),
        Type::Reference(reference) => return frozen(&reference.elem),
        Type::Array(array) => return frozen(&array.elem),
        Type::Slice(slice) => return frozen(&slice.elem),
        Type::Tuple(tuple) => return all(tuple.elems.iter().collect()),
        Type::TraitObject(_) | Type::FnPtr(_) | Type::Ptr(_) => return quote!(false),
        _ => {}
    }
    match named_type(ty) {
        Some((name, _)) if CHANGING.contains(&name.as_str()) => quote!(false),
        Some((name, _)) if PRIMITIVES.contains(&name.as_str()) => quote!(true),
        Some((name, inner)) if CONTAINERS.contains(&name.as_str()) && !inner.is_empty() => all(inner),
        // What is watched is the arrival, not what arrives.
        Some((name, _)) if name == "Inbox" || name == "Reply" => quote!(<__bt::Probe<#ty>>::SYNC),
        _ => quote!((<__bt::Probe<#ty>>::SYNC && (<__bt::Probe<#ty>>::COMPARES || <__bt::Probe<#ty>>::PLAIN))),
    }
}
