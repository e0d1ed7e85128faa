//! Keys whose whole value fits in a `u64`, so that a tree can tell cheaply and exactly whether lending one changed it.

use crate::tokens::bare_type;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

/// The types that leave room for an `Option`'s tag.
const NARROW: [&str; 9] = ["bool", "char", "u8", "u16", "u32", "i8", "i16", "i32", "f32"];
const WIDE: [&str; 5] = ["u64", "i64", "usize", "isize", "f64"];

/// The name of a primitive type, if it is written as one word.
fn primitive(ty: &Type) -> Option<String> {
    let Type::Path(path) = bare_type(ty) else { return None };
    Some(path.path.get_ident()?.to_string()).filter(|name| NARROW.contains(&&**name) || WIDE.contains(&&**name))
}

/// A `u64` that differs whenever `value`, a `ty`, does.
pub fn bits(ty: &Type, value: &TokenStream) -> Option<TokenStream> {
    if let Some(name) = primitive(ty) {
        let value = if name.starts_with('f') { quote!(#value.to_bits()) } else { value.clone() };
        return Some(quote!(#value as __bt::u64));
    }
    let (name, inner) = crate::tokens::named_type(ty)?;
    let inner = inner
        .first()
        .filter(|inner| name == "Option" && primitive(inner).is_some_and(|name| NARROW.contains(&&*name)))?;
    let some = bits(inner, &quote!(__value))?;
    Some(quote!(match #value { __bt::Some(__value) => (#some) << 1 | 1, __bt::None => 0 }))
}
