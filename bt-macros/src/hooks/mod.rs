//! `#[task]`, `#[service]`, `#[decorator]` and `#[composite]`.

mod codegen;
mod misnamed;
mod parse;

use crate::cfg::Cfgs;
use crate::errors::Errors;
use crate::paths;
use crate::tokens::list;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Task,
    Service,
    Decorator,
    Composite,
}

impl Family {
    fn name(self) -> &'static str {
        match self {
            Self::Task => "task",
            Self::Service => "service",
            Self::Decorator => "decorator",
            Self::Composite => "composite",
        }
    }

    /// In the order of `Hooks::NAMED`.
    fn hooks(self) -> &'static [&'static str] {
        match self {
            Self::Task => &["start", "tick", "abort", "finish"],
            Self::Service => &["enter", "tick", "exit"],
            Self::Decorator => &["check", "enter", "tick", "exit"],
            Self::Composite => &["next"],
        }
    }
}

/// The type of the value that the library itself gives to this hook.
fn supplied(hook: &str) -> Option<&'static str> {
    match hook {
        "finish" | "exit" => Some("Outcome"),
        "next" => Some("Turn"),
        _ => None,
    }
}

pub fn expand(family: Family, options: TokenStream, item: TokenStream) -> TokenStream {
    let (options, mut errors) = (list(options), Errors::default());
    let (mut cfgs, options) = Cfgs::read(&options);
    if let Some(option) = options.first() {
        errors.at(option.span(), format!("`#[{}]` takes no options here", family.name()));
    }
    let generated = match syn::parse2::<syn::ItemImpl>(item.clone()) {
        Ok(block) => codegen::generate(family, &block, &parse::read(family, &block, &mut cfgs, &mut errors)),
        // rustc reports a syntax error inside an `impl` block by itself.
        Err(_) if item.clone().into_iter().any(|token| token.to_string() == "impl") => quote!(),
        Err(error) => {
            errors.at(error.span(), format!("`#[{}]` goes on the `impl` block that holds the hooks", family.name()));
            return misplaced(item, errors.into_tokens());
        }
    };
    let (errors, core, name) = (errors.into_tokens(), paths::core(), format_ident!("{}", family.name()));
    // A hook's signature is the library's choice.
    cfgs.settle(|answers| quote!(#[#core::#name(#answers #(#options)*)] #item)).unwrap_or_else(
        || quote!(#errors #[allow(clippy::unused_self, clippy::trivially_copy_pass_by_ref)] #item #generated),
    )
}

/// An item that is no `impl` block, and its errors. They go inside a function, as none can stand beside a method.
fn misplaced(item: TokenStream, errors: TokenStream) -> TokenStream {
    let Ok(mut function) = syn::parse2::<syn::ImplItemFn>(item.clone()) else { return quote!(#errors #item) };
    function.block.stmts.insert(0, syn::Stmt::Item(syn::Item::Verbatim(errors)));
    quote!(#function)
}
