//! The tree's struct, its methods, and the `impl`s that tie it to the engine.

use super::header::{phantom, referent, with_static};
use super::{Generator, balanced, number};
use crate::generics::Split;
use crate::paths;
use crate::spot::{disowned, located};
use crate::tokens::{bare_type, named_type};
use crate::tree::ast::ParamKind;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Path, Token};

/// The derives that the engine implements whenever the tasks' state does.
const FORWARDED: [&str; 6] = ["Clone", "Debug", "PartialEq", "Eq", "Hash", "Default"];

/// The attributes of a tree that hold for its expressions too.
const LINT_LEVELS: [&str; 3] = ["allow", "warn", "deny"];

/// A type-level "or" of flags.
fn any(flags: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let flags: Vec<_> = flags.into_iter().collect();
    balanced(&flags, &|left, right| quote!(<#left as __bt::Flag>::Or<#right>)).unwrap_or_else(|| quote!(__bt::No))
}

impl Generator<'_> {
    pub(super) fn finish(mut self, root: &TokenStream, data: &TokenStream) -> TokenStream {
        let (tree, core, import) = (self.tree, paths::core(), paths::import());
        let (attributes, derives) = split_derives(&tree.attributes);
        let memory = self.memory();
        let parts = [self.shape(root, data, &memory), self.args(), self.methods(), self.derives(&derives)];
        let (vis, name, generics, bounds, items) =
            (&tree.vis, &tree.name, &self.header.own, &self.own.bounds, &self.items);
        let phantom = (!generics.params.is_empty()).then(|| phantom(generics));
        let serde = super::saving::serde_options(tree, &self.own.args, phantom.is_some());
        let lints =
            tree.attributes.iter().filter(|attribute| LINT_LEVELS.iter().any(|level| attribute.path().is_ident(level)));
        let (checks, hints) = (&self.gates.items, &tree.hints);
        // rust-analyzer completes a name by expanding the macro with and without it, and expects it at one offset in
        // both. So the user's expressions come before all that depends on them.
        quote! {
            #(#attributes)*
            #serde
            #vis struct #name #generics (#core::__private::Engine<Self>, #phantom) #bounds;

            #(#lints)*
            const _: () = {
                #import
                #items
                #checks
                #hints
                #(#parts)*
            };
        }
    }

    /// Whether the board that is this parameter is held whole, as a flag.
    fn whole(&self, param: usize) -> TokenStream {
        let (whole, callees) = &self.wholes[param];
        let callees = callees
            .iter()
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .map(|&callee| &self.state.callees[callee].kind);
        if *whole { quote!(__bt::Yes) } else { any(callees.map(|kind| quote!(#kind::Whole))) }
    }

    fn shape(&self, root: &TokenStream, data: &TokenStream, memory: &TokenStream) -> TokenStream {
        let (name, shape, clock, Split { params, args, bounds }) =
            (&self.tree.name, &self.shape, &self.clock, &self.own);
        let (info, len, phantom) = (self.tree_info(), self.table.len(), phantom(&self.header.own));
        let kinds = || self.state.callees.iter().map(|callee| &callee.kind);
        let latent = any(kinds().map(|kind| quote!(#kind::Latent)));
        let draws = if self.draws { quote!(__bt::Yes) } else { any(kinds().map(|kind| quote!(#kind::Draws))) };
        let whole = any(self.boards().map(|(param, _)| self.whole(param)));
        let pos = if 3 * self.table.len() + 2 <= u8::MAX.into() { quote!(u8) } else { quote!(u16) };
        let boards: Vec<_> = self.boards().map(|(param, _)| self.values_of(param)).collect();
        let forms = self.tree.params.iter().map(|param| match (bare_type(&param.ty), param.mutable) {
            (_, true) => quote!(__bt::ByMut),
            (syn::Type::Reference(_), _) => quote!(__bt::ByRef),
            _ => quote!(__bt::ByValue),
        });
        let signature = self.signature();
        let board_count = boards.len();
        let mask_bytes = match boards.iter().any(|values| self.header.is_generic(values)) {
            true => quote!(8),
            false => quote!(__bt::mask_bytes(0 #(+ <#boards as __bt::Blackboard>::INFO.len())*)),
        };
        let marker = (!self.header.own.params.is_empty()).then(|| quote!(__bt::PhantomData));
        let hidden_params = self.own.params_and(&quote!(__S: __bt::Shape));
        let hidden_bounds = self.own.bounds_and(&quote!(__bt::PhantomData<#shape>: __bt::Is<Same = __S>));
        quote! {
            struct __Shape #params (#phantom) #bounds;

            #info

            impl #params __bt::Shape for #shape #bounds {
                type Length = __bt::Length<#len>;
                const SIGNATURE: __bt::Signature = #signature;
                type Levels<__F: __bt::Fuel> = __bt::Measured<Self, __F>;
                type Clock = #clock;
                type Pos = __bt::#pos;
                type Latent = #latent;
                type Draws = #draws;
                type Whole = #whole;
                type Forms = (#(#forms,)*);
                type Cursors = __bt::Many<__bt::Cursor, #board_count>;
                type Watched = [__bt::u8; #mask_bytes];
                #memory
                type Data = #data;
                type Root = #root;
            }

            impl #hidden_params __bt::Tree for #name #args #hidden_bounds {
                type Shape = __S;
                #[inline(always)]
                fn engine(&self) -> &__bt::Engine<Self> { &self.0 }
                #[inline(always)]
                fn engine_mut(&mut self) -> &mut __bt::Engine<Self> { &mut self.0 }
                #[inline(always)]
                fn from_engine(__engine: __bt::Engine<Self>) -> Self { Self(__engine, #marker) }
            }
        }
    }

    /// The struct that holds one tick's parameters.
    fn args(&self) -> TokenStream {
        let (mut fields, mut given, mut packed) = (Vec::new(), Vec::new(), Vec::new());
        let (mut records, mut records_mut, mut ages, mut bits) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut lenders = Vec::new();
        for (index, (param, ty)) in self.tree.params.iter().zip(&self.header.types).enumerate() {
            let (whole, checked, index) = (self.whole(index), self.values_of(index), number(index));
            let (ParamKind::Board(_, board), Some((_, values))) = (&param.kind, named_type(referent(ty))) else {
                fields.push(self.header.stored(ty));
                given.push(quote!(#ty));
                packed.push(quote!(__params.#index));
                continue;
            };
            let (named, erased) = (values[0].to_token_stream(), with_static(values[0]).to_token_stream());
            let values = if named.to_string() == erased.to_string() { checked } else { &named };
            let (lender, board) = (format_ident!("__Board{board}"), number((*board).into()));
            records.push(quote!(#board => __bt::Some(__bt::View::record(&self.#index)),));
            if param.mutable {
                fields.push(quote!(<#whole as __bt::Whole>::Mut<'__a, #values>));
                given.push(quote!(&'__a mut #lender));
                packed.push(quote!(__bt::LendsMut::lend_mut(__params.#index)));
                lenders.push(quote!(#lender: __bt::LendsMut<#values, #whole>));
                bits.push(quote!(#board => __bt::Blackboard::bits(__bt::View::values(&self.#index), __key),));
                records_mut.push(quote!(#board => __bt::Some(__bt::ViewMut::record_mut(&mut self.#index)),));
                ages.push(quote!(__bt::Blackboard::age(__bt::ViewMut::values_mut(&mut self.#index), __before, __dt);));
            } else {
                fields.push(quote!(<#whole as __bt::Whole>::Ref<'__a, #values>));
                given.push(quote!(&'__a #lender));
                packed.push(quote!(__bt::Lends::lend(__params.#index)));
                lenders.push(quote!(#lender: __bt::Lends<#values, #whole>));
            }
        }
        let (shape, Split { params, args, bounds }) = (&self.shape, &self.lent);
        let packing = self.lent.params_and(&quote!(#(#lenders),*));
        let phantom = phantom(&self.header.lent);
        // Each field is read once, so that a parameter that no node uses raises no lint.
        let indices = (0..fields.len()).map(number);
        quote! {
            struct __Args #params (#(#fields,)* #phantom) #bounds;

            impl #params __bt::Boards for __Args #args #bounds {
                #[inline(always)]
                fn record(&self, __board: __bt::usize) -> __bt::Option<&__bt::Record> {
                    #(let _ = &self.#indices;)*
                    match __board { #(#records)* _ => __bt::None }
                }
                #[inline(always)]
                fn record_mut(&mut self, __board: __bt::usize) -> __bt::Option<&mut __bt::Record> {
                    match __board { #(#records_mut)* _ => __bt::None }
                }
                #[inline(always)]
                fn bits(&self, __board: __bt::usize, __key: __bt::usize) -> __bt::Option<__bt::u64> {
                    match __board { #(#bits)* _ => __bt::None }
                }
                #[inline(always)]
                fn age(&mut self, __before: __bt::u64, __dt: __bt::u64) { #(#ages)* }
            }

            impl #params __bt::Body<__Args #args> for #shape #bounds { type Runs = <Self as __bt::Shape>::Root; }

            impl #packing __bt::Pack<(#(#given,)*)> for #shape #bounds {
                type Args = __Args #args;
                #[inline(always)]
                fn pack(__params: (#(#given,)*)) -> Self::Args { __Args(#(#packed,)* __bt::PhantomData) }
            }
        }
    }

    fn methods(&self) -> TokenStream {
        let (name, clock, Split { params, args, bounds }) = (&self.tree.name, &self.clock, &self.own);
        // A method that began with a `macro_rules!` macro's own `pub` would be reported if it is never called.
        let vis = &self.tree.vis;
        let vis = disowned(quote!(#vis));
        // Clippy objects to each use of a `_name` that it takes for the user's.
        let names: Vec<_> = self.tree.params.iter().map(|param| disowned(param.name.to_token_stream())).collect();
        let (mut inputs, mut board_inputs, mut boards) = (Vec::new(), Vec::new(), Vec::new());
        for (index, param) in self.tree.params.iter().enumerate() {
            let (ident, ty) = (&names[index], &param.ty);
            let ParamKind::Board(values, _) = &param.kind else {
                inputs.push(quote!(#ident: #ty));
                continue;
            };
            let (mutable, whole) = (param.mutable.then(|| quote!(mut)), self.whole(index));
            let fits = match &self.wholes[index] {
                (true, _) => quote!(#values),
                (false, callees) if callees.is_empty() => quote!(impl __bt::Fits<#values>),
                // This is what an editor shows, and it is shorter.
                (false, _) if self.boards().count() == 1 => quote!(impl __bt::Fits<#values, __bt::WholeOf<Self>>),
                (false, _) => quote!(impl __bt::Fits<#values, #whole>),
            };
            inputs.push(quote!(#ident: &#mutable __bt::Board<#fits>));
            board_inputs.push(quote!(#ident: &__bt::Board<#fits>));
            boards.push(ident);
        }
        let lifetimes = self.tree.generics.lifetimes();
        let (given, inputs, lifetimes) = (quote!((#(#names,)*)), quote!(#(#inputs),*), quote!(<#(#lifetimes),*>));
        let [dt, now, tracer, seed] = ["dt", "now", "tracer", "seed"].map(|name| Ident::new(name, Span::mixed_site()));
        let draws = quote!(<<Self as __bt::Tree>::Shape as __bt::Shape>::Draws);
        let phantom = (!self.header.own.params.is_empty()).then(|| quote!(__bt::PhantomData));
        // Whether a generic tree stores a generator is not known here.
        let (count, counted) = match phantom.is_some() {
            true => (quote!(<const __N: __bt::usize>), quote!(where #draws: __bt::Flag<Rng = [__bt::Rng; __N]>)),
            false => Default::default(),
        };
        // `tick_traced` has three parameters of its own, and clippy stops at seven.
        let many = (self.tree.params.len() > 4).then(|| quote!(#[allow(clippy::too_many_arguments)]));
        quote! {
            #many
            impl #params #name #args #bounds {
                /// A tree that has not started. One that draws random numbers is made with `seeded` instead.
                #[must_use]
                #vis const fn new() -> Self where for<'__x> #draws: __bt::Seedless<Self> {
                    Self(__bt::Engine::unseeded(), #phantom)
                }

                /// A tree that has not started, whose random numbers follow from `seed`.
                #[must_use]
                #vis const fn seeded #count (#seed: __bt::u64) -> Self #counted {
                    Self(__bt::Engine::seeded(#seed), #phantom)
                }

                /// Advances the tree's clock by `dt`, and runs it.
                #[inline(always)]
                #vis fn tick #lifetimes (&mut self, #dt: #clock, #inputs) -> __bt::Status {
                    __bt::Tick::tick(self, #dt, #given)
                }

                /// Sets the tree's clock to `now`, and runs it. The clock never goes back.
                #[inline(always)]
                #vis fn tick_at #lifetimes (&mut self, #now: #clock, #inputs) -> __bt::Status {
                    __bt::Tick::tick_at(self, #now, #given)
                }

                /// As `tick`, and tells `tracer` what happens.
                #[inline]
                #vis fn tick_traced #lifetimes (&mut self, #tracer: &mut (impl __bt::Tracer + ?Sized), #dt: #clock, #inputs) -> __bt::Status {
                    __bt::Tick::tick_traced(self, #tracer, #dt, #given)
                }

                /// Aborts whatever is running. It is `Pending` while a task winds down.
                #[inline]
                #vis fn stop #lifetimes (&mut self, #inputs) -> __bt::Poll<()> {
                    __bt::Tick::stop(self, #given)
                }

                /// Aborts whatever is running, and waits for nothing.
                #[inline]
                #vis fn stop_now #lifetimes (&mut self, #inputs) {
                    __bt::Tick::stop_now(self, #given)
                }

                /// As `stop_now`, and forgets what outlives a run: cooldowns, service timers and `keep` variables.
                #[inline]
                #vis fn reset #lifetimes (&mut self, #inputs) {
                    __bt::Tick::reset(self, #given)
                }

                /// Would `tick_at(now, ..)` do anything?
                #[inline]
                #[must_use]
                #vis fn is_due #lifetimes (&self, #now: #clock, #(#board_inputs),*) -> __bt::bool {
                    self.0.is_due(#now, &[#(__bt::record(#boards)),*])
                }
            }
        }
    }

    /// `Clone` and `Default` are there whenever they can be. A derive that was asked for must hold, unless the tree is generic.
    fn derives(&self, asked: &[Ident]) -> TokenStream {
        let (name, Split { params, args, .. }) = (&self.tree.name, &self.own);
        let (label, phantom) =
            (crate::tokens::name(name), (!self.header.own.params.is_empty()).then(|| quote!(self.1)));
        let each = FORWARDED.iter().filter_map(|&derive| {
            let asked = asked.iter().find(|asked| *asked == derive);
            if asked.is_none() && derive != "Clone" && derive != "Default" {
                return None;
            }
            let span = asked.map_or_else(Span::call_site, |asked| Span::call_site().located_at(asked.span()));
            let (path, body) = match derive {
                "Clone" => (quote!(::core::clone::Clone), quote!(fn clone(&self) -> Self { Self(__bt::Clone::clone(&self.0), #phantom) })),
                "Default" => (quote!(::core::default::Default), quote!(fn default() -> Self { Self::new() })),
                "PartialEq" => (quote!(::core::cmp::PartialEq), quote!(fn eq(&self, other: &Self) -> bool { ::core::cmp::PartialEq::eq(&self.0, &other.0) })),
                "Eq" => (quote!(::core::cmp::Eq), quote!()),
                "Hash" => (
                    quote!(::core::hash::Hash),
                    quote!(fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) { ::core::hash::Hash::hash(&self.0, state) }),
                ),
                _ => (
                    quote!(::core::fmt::Debug),
                    quote!(fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { f.debug_tuple(#label).field(&self.0).finish() }),
                ),
            };
            let bounds = match (asked.is_none() || phantom.is_some(), derive) {
                (true, "Default") => self.own.bounds_and(&quote!(for<'__x> <<Self as __bt::Tree>::Shape as __bt::Shape>::Draws: __bt::Seedless<Self>)),
                (true, _) => self.own.bounds_and(&quote!(for<'__x> __bt::Engine<Self>: #path)),
                (false, _) => self.own.bounds.clone(),
            };
            let body = if asked.is_some() { located(body, span) } else { body };
            Some(quote_spanned!(span=> #[automatically_derived] impl #params #path for #name #args #bounds { #body }))
        });
        each.collect()
    }
}

/// The struct's attributes without the forwarded derives, and those.
fn split_derives(attributes: &[Attribute]) -> (Vec<TokenStream>, Vec<Ident>) {
    let mut forwarded = Vec::new();
    let kept = attributes.iter().map(|attribute| {
        let paths = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
        let (true, Ok(paths)) = (attribute.path().is_ident("derive"), paths) else { return quote!(#attribute) };
        let others = paths.into_iter().filter(|path| {
            let last =
                path.segments.last().map(|last| &last.ident).filter(|last| FORWARDED.iter().any(|name| *last == name));
            forwarded.extend(last.cloned());
            last.is_none()
        });
        let others: Vec<_> = others.collect();
        quote_spanned!(attribute.span()=> #[derive(#(#others),*)])
    });
    (kept.collect(), forwarded)
}
