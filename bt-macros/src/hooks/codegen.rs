//! Implements a family's trait by calling the user's hooks.

use super::parse::{Hook, Hooks};
use super::{Family, supplied};
use crate::generics::Split;
use crate::paths;
use crate::spot::{Spot, generated};
use crate::tokens::{bare_type, list, name, named_type};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ItemImpl, ReturnType, Type};

pub fn generate(family: Family, block: &ItemImpl, found: &Hooks<'_>) -> TokenStream {
    let (owner, (own_generics, _, own_bounds)) = (&block.self_ty, block.generics.split_for_impl());
    let get = |name: &str| found.hooks.iter().find(|hook| hook.name == name);
    let types = found.args.iter().map(|(_, ty)| ty);
    let args = quote!((#(__bt::Option<#types>,)*));

    // A task that can sleep names its clock. Any other serves every clock.
    let sleeps = found.hooks.iter().filter_map(|hook| named_type(result(hook)?)).find(|(name, _)| name == "Progress");
    let clock = match &sleeps {
        Some((_, arguments)) => arguments.first().map_or_else(|| quote!(__bt::Duration), |clock| quote!(#clock)),
        None => quote!(__Clock),
    };
    let split = Split::of(&found.generics);
    let generics = if family == Family::Task && sleeps.is_none() { split.params_and(&clock) } else { split.params };
    let bounds = split.bounds;

    // With nothing to tick and nothing to undo, a task is done once it has started.
    let instant = family == Family::Task && get("tick").is_none() && get("abort").is_none();
    let mut methods: Vec<_> =
        found.hooks.iter().map(|hook| method(family, hook, found, &args, &clock, instant)).collect();
    let mut named: Vec<_> = family.hooks().iter().map(|name| get(name).map(|hook| mask(hook, found))).collect();
    named.resize(4, None);
    if instant && named[0].is_none() {
        named[0] = Some(0);
        methods.push(quote!(fn start(&mut self, _: #args) -> __bt::Progress<#clock> { __bt::Progress::Success }));
    }
    if family == Family::Composite && methods.is_empty() {
        methods.push(quote!(fn next(&mut self, _: __bt::Turn, _: #args) -> __bt::Next { __bt::Next::Failure }));
    }
    let named = named.iter().map(|mask| mask.map_or_else(|| quote!(__bt::None), |mask| quote!(__bt::Some(#mask))));

    let signature = signature(family, found, sleeps.is_some().then_some(&clock));
    let flag = |on: bool| if on { quote!(__bt::Yes) } else { quote!(__bt::No) };
    let (latent, sleeps) = (flag(get("abort").and_then(result).is_some()), flag(sleeps.is_some()));
    let (implemented, callee) = match family {
        Family::Task => (
            quote!(Task<#args, #clock>),
            quote!(impl #own_generics __bt::Callee for #owner #own_bounds { type Kind = __bt::TaskKind<#latent, #sleeps>; }),
        ),
        Family::Service => (quote!(Service<#args>), quote!()),
        Family::Decorator => (quote!(Decorator<#args>), quote!()),
        Family::Composite => (quote!(Composite<#args>), quote!()),
    };
    let import = paths::import();
    quote! {
        const _: () = {
            #import
            impl #own_generics __bt::Hooks for #owner #own_bounds {
                const NAMED: [__bt::Option<__bt::u32>; 4] = [#(#named),*];
                const SIGNATURE: __bt::Option<__bt::Signature> = __bt::Some(#signature);
            }
            #callee
            impl #generics __bt::#implemented for #owner #bounds { #(#methods)* }
        };
    }
}

/// What the hooks take, for the checks of their calls. `clock` is the one that a task sleeps on.
fn signature(family: Family, found: &Hooks<'_>, clock: Option<&TokenStream>) -> TokenStream {
    let names = found.args.iter().map(|(name, _)| if name.starts_with('_') { "_" } else { name });
    let integer_clock = match clock.and_then(|clock| clock.clone().into_iter().last()) {
        Some(TokenTree::Ident(name)) if name == "u32" => quote!(__bt::Some(true)),
        Some(TokenTree::Ident(name)) if name == "Duration" => quote!(__bt::Some(false)),
        _ => quote!(__bt::None),
    };
    let family = format_ident!("{}", format!("{family:?}"));
    quote!(__bt::Signature {
        family: __bt::Family::#family,
        params: &[#(__bt::Parameter { name: #names, board: __bt::None }),*],
        integer_clock: #integer_clock,
    })
}

/// What a hook gives, unless that is `()`.
fn result<'a>(hook: &Hook<'a>) -> Option<&'a Type> {
    match &hook.signature.output {
        ReturnType::Type(_, ty) if !matches!(bare_type(ty), Type::Tuple(tuple) if tuple.elems.is_empty()) => Some(ty),
        _ => None,
    }
}

fn position(name: &str, found: &Hooks<'_>) -> usize {
    found.args.iter().position(|(known, _)| known == name).unwrap_or(0)
}

fn mask(hook: &Hook<'_>, found: &Hooks<'_>) -> u32 {
    hook.params.iter().flatten().fold(0, |mask, (name, _)| mask | 1 << (position(name, found) % 32))
}

fn method(
    family: Family,
    hook: &Hook<'_>,
    found: &Hooks<'_>,
    args: &TokenStream,
    clock: &TokenStream,
    instant: bool,
) -> TokenStream {
    let passed = hook.params.iter().map(|param| match param {
        Some((name, ty)) => {
            format_ident!("__arg{}", position(name, found), span = generated(ty.span()))
        }
        None => format_ident!("__supplied"),
    });
    // An error about what the call gives points at the hook's result.
    let spot =
        Spot::of(&list(result(hook).map_or_else(|| hook.signature.ident.to_token_stream(), Type::to_token_stream)));
    let (ident, span) = (Ident::new(&name(&hook.signature.ident), generated(hook.signature.ident.span())), spot.anchor);
    let receiver = hook.signature.receiver().map(|_| quote!(self,));
    let call = spot.call(quote!(<Self>::#ident), quote!(#receiver #(#passed),*));

    let or_unit = |unit: TokenStream, converted: TokenStream| {
        if result(hook).is_some() { converted } else { quote!(#call; #unit) }
    };
    let progress = quote_spanned!(span=> __bt::IntoProgress::into_progress(#call));
    let (returns, missing, body) = match (family, hook.name.as_str()) {
        (Family::Task, "start") if !instant => (
            quote!(__bt::Progress<#clock>),
            quote!(__bt::Progress::Failure),
            or_unit(quote!(__bt::Progress::Running), progress),
        ),
        (Family::Task, "start" | "tick") => (quote!(__bt::Progress<#clock>), quote!(__bt::Progress::Failure), progress),
        (Family::Task, "abort") => (
            quote!(__bt::Poll<()>),
            quote!(__bt::Poll::Ready(())),
            or_unit(quote!(__bt::Poll::Ready(())), call.clone()),
        ),
        (Family::Task | Family::Service, _) => (quote!(()), quote!(()), call.clone()),
        (Family::Decorator, "check") => (quote!(__bt::bool), quote!(false), call.clone()),
        (Family::Decorator, _) => {
            let status = quote_spanned!(span=> __bt::IntoStatus::into_status(#call));
            (quote!(__bt::Status), quote!(__bt::Status::Failure), or_unit(quote!(__bt::Status::Running), status))
        }
        (Family::Composite, _) => (quote!(__bt::Next), quote!(__bt::Next::Failure), call.clone()),
    };

    let (returns, body) = (spot.place(returns), if hook.callable { body } else { missing.clone() });
    let mask = mask(hook, found);
    let patterns = (0..found.args.len()).map(|index| {
        let arg = format_ident!("__arg{index}");
        if mask >> (index % 32) & 1 == 0 { quote!(_) } else { quote!(__bt::Some(#arg)) }
    });
    let this = if hook.name == "check" { quote!(&self) } else { quote!(&mut self) };
    let supplied = supplied(&hook.name).map(|ty| format_ident!("{ty}")).map(|ty| quote!(__supplied: __bt::#ty,));
    let name = format_ident!("{}", hook.name);
    quote! {
        #[inline(always)]
        fn #name(#this, #supplied __args: #args) -> #returns {
            let (true, (#(#patterns,)*)) = (true, __args) else { return #missing };
            #body
        }
    }
}
