//! Generics, as the tokens of an `impl`. Adding to them this way is quicker than parsing what is added.

use crate::tokens::{At, list};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::Generics;

pub struct Split {
    pub params: TokenStream,
    pub args: TokenStream,
    pub bounds: TokenStream,
}

/// `items`, with or without a last comma, and then `more`.
fn joined(items: &[TokenTree], more: &TokenStream) -> TokenStream {
    let comma = (!items.is_empty() && !items.punct(items.len() - 1, ',')).then(|| quote!(,));
    quote!(#(#items)* #comma #more)
}

impl Split {
    pub fn of(generics: &Generics) -> Self {
        let (params, args, bounds) = generics.split_for_impl();
        Self { params: quote!(#params), args: quote!(#args), bounds: quote!(#bounds) }
    }

    /// `params`, and more type parameters.
    pub fn params_and(&self, more: &TokenStream) -> TokenStream {
        let params = list(self.params.clone());
        let all = joined(params.get(1..params.len().saturating_sub(1)).unwrap_or_default(), more);
        quote!(<#all>)
    }

    /// `bounds`, and one more.
    pub fn bounds_and(&self, more: &TokenStream) -> TokenStream {
        let all = joined(list(self.bounds.clone()).get(1..).unwrap_or_default(), more);
        quote!(where #all)
    }
}
