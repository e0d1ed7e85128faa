//! `tree!`: parse, check, and generate.

mod ast;
mod check;
mod codegen;
mod hints;
mod parse;
mod usage;

use crate::cfg::Cfgs;
use crate::errors::{Errors, unknown_type};
use crate::paths;
use crate::tokens::{At, list, stream};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

pub fn expand(input: TokenStream) -> TokenStream {
    let tokens = list(input);
    let (mut cfgs, mut rest) = Cfgs::read(&tokens);
    let (mut output, mut errors) = (TokenStream::new(), Errors::default());
    let declarations = rest;
    loop {
        // A tree ends with its body.
        let end =
            (0..rest.len()).find(|&at| rest.group(at, Delimiter::Brace).is_some()).map_or(rest.len(), |at| at + 1);
        match parse::tree(&rest[..end], &mut cfgs, &mut errors) {
            Ok(Some(mut tree)) if cfgs.are_settled() => {
                check::check(&mut tree, &mut errors);
                output.extend(codegen::generate(&mut tree, &mut errors));
            }
            Ok(_) => {}
            Err(error) => match stand_in(&rest[..end], &error) {
                Some(alias) => output.extend(alias),
                None => _ = errors.keep::<()>(Err(error)),
            },
        }
        rest = &rest[end..];
        if rest.is_empty() {
            break;
        }
    }
    let core = paths::core();
    cfgs.settle(|answers| quote!(#core::tree! { #answers #(#declarations)* }))
        .unwrap_or_else(|| [output, errors.into_tokens()].into_iter().collect())
}

/// Declares the name of a tree that cannot be read, so that its uses give no further errors.
fn stand_in(declaration: &[TokenTree], error: &syn::Error) -> Option<TokenStream> {
    let at = (0..declaration.len()).find(|&at| declaration.word(at, "struct"))? + 1;
    let name: syn::Ident = syn::parse2(stream(declaration.get(at..=at)?)).ok()?;
    let end = if declaration.punct(at + 1, '<') { declaration.after_angles(at + 1) } else { at + 1 };
    let generics: syn::Generics = syn::parse2(stream(&declaration[at + 1..end])).unwrap_or_default();
    let (core, unknown, params) = (paths::core(), unknown_type(error), generics.type_params().map(|it| &it.ident));
    let ty = quote!(#core::__private::Using<#unknown, (#(::core::marker::PhantomData<#params>,)*)>);
    Some(quote!(#[doc(hidden)] #[allow(type_alias_bounds)] pub type #name #generics = #ty;))
}
