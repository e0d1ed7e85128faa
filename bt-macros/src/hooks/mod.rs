//! `#[task]`, `#[service]`, `#[decorator]` and `#[composite]`.

mod codegen;
mod parse;

use crate::errors::Errors;
use proc_macro2::TokenStream;
use quote::quote;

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
    let mut errors = Errors::default();
    if let Some(option) = options.into_iter().next() {
        errors.at(option.span(), format!("`#[{}]` takes no options here", family.name()));
    }
    let generated = match syn::parse2::<syn::ItemImpl>(item.clone()) {
        Ok(block) => codegen::generate(family, &block, &parse::read(family, &block, &mut errors)),
        Err(error) => {
            // rustc reports a syntax error inside an `impl` block by itself.
            if !item.clone().into_iter().any(|token| token.to_string() == "impl") {
                errors
                    .at(error.span(), format!("`#[{}]` goes on the `impl` block that holds the hooks", family.name()));
            }
            quote!()
        }
    };
    let errors = errors.into_tokens();
    // A hook's signature is the library's choice.
    quote!(#errors #[allow(clippy::unused_self, clippy::trivially_copy_pass_by_ref)] #item #generated)
}
