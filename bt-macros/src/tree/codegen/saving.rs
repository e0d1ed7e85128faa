//! What serde's derives need to be told about a tree's struct.

use crate::paths;
use crate::tokens::mentions;
use crate::tree::ast::Tree;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

/// Makes the struct save as its engine. Serde would bound a `generic` tree's parameters, and not their state.
pub fn serde_options(tree: &Tree, args: &TokenStream, generic: bool) -> Option<TokenStream> {
    let conditions: Vec<_> = tree.attributes.iter().flat_map(|attribute| derived_when(&attribute.meta)).collect();
    let bounds = generic.then(|| {
        let (core, name) = (paths::core(), &tree.name);
        let bound = |bound| quote!(#core::__private::Engine<#name #args>: #core::__private::#bound).to_string();
        let (save, load) = (bound(quote!(Serialize)), bound(quote!(Deserialize<'de>)));
        quote!(bound(serialize = #save, deserialize = #load))
    });
    (!conditions.is_empty()).then(|| quote!(#[cfg_attr(any(#(#conditions),*), serde(transparent, #bounds))]))
}

/// The `cfg` conditions under which this attribute derives one of serde's traits.
fn derived_when(meta: &Meta) -> Vec<TokenStream> {
    let Meta::List(list) = meta else { return Vec::new() };
    if list.path.is_ident("derive") {
        let derives = mentions(list.tokens.clone(), &|name| name == "Serialize" || name == "Deserialize");
        return derives.then(|| quote!(all())).into_iter().collect();
    }
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).unwrap_or_default();
    let condition = parts.first().filter(|_| list.path.is_ident("cfg_attr")).map(Meta::to_token_stream);
    let Some(condition) = condition else { return Vec::new() };
    parts.iter().skip(1).flat_map(derived_when).map(|inner| quote!(all(#condition, #inner))).collect()
}
