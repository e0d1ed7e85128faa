//! `#[derive(Blackboard)]`.

mod bits;
mod frozen;

use crate::errors::Errors;
use crate::generics::Split;
use crate::paths;
use crate::tokens::{name, named_type};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Data, DeriveInput, Fields, Type, Visibility};

struct Key<'a> {
    ident: &'a Ident,
    vis: &'a Visibility,
    ty: &'a Type,
    /// Set by `#[blackboard(poll)]` or `#[blackboard(observe)]`.
    polled: Option<bool>,
}

pub fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(input) = errors.keep(syn::parse2::<DeriveInput>(input)) else { return errors.into_tokens() };
    let (keys, base) = read(&input, &mut errors);
    let (import, errors) = (paths::import(), errors.into_tokens());
    let items = [blackboard(&input, &keys, base.as_ref()), constants(&input, &keys), extends(&input, base.as_ref())];
    let key_types = keys.iter().map(|key| key_type(&input, key));
    quote! {
        #errors
        const _: () = {
            #import
            #(#items)*
            #(#key_types)*
        };
    }
}

/// The struct's own keys, and its base.
fn read<'a>(input: &'a DeriveInput, errors: &mut Errors) -> (Vec<Key<'a>>, Option<Key<'a>>) {
    let (mut keys, mut base) = (Vec::new(), None);
    let fields = match &input.data {
        Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => &data.fields,
        _ => {
            errors.at(input.ident.span(), "a blackboard is a struct with named fields, each of which is a key");
            return (keys, base);
        }
    };
    for field in fields {
        let Some(ident) = &field.ident else { continue };
        let (mut key, mut is_base) = (Key { ident, vis: &field.vis, ty: &field.ty, polled: None }, false);
        for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("blackboard")) {
            let Some(option) = errors.keep(attribute.parse_args::<Ident>()) else { continue };
            match option.to_string().as_str() {
                "base" if base.is_some() => errors.at(option.span(), "a blackboard has one base at most"),
                "base" => is_base = true,
                "poll" => key.polled = Some(true),
                "observe" => key.polled = Some(false),
                other => {
                    let near = errors.unknown(option.span(), "option", other, &["base", "poll", "observe"]);
                    is_base |= near == Some("base") && base.is_none();
                }
            }
        }
        if is_base { base = Some(key) } else { keys.push(key) }
    }
    (keys, base)
}

fn blackboard(input: &DeriveInput, keys: &[Key<'_>], base: Option<&Key<'_>>) -> TokenStream {
    let (ident, label) = (&input.ident, name(&input.ident));
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let infos = keys.iter().map(|key| {
        let (name, frozen) = (name(key.ident), frozen::frozen(key.ty));
        let polled = key.polled.map_or_else(|| quote!(!#frozen), |polled| quote!(#polled));
        quote!(__bt::KeyInfo { name: #name, polled: #polled })
    });
    let debugs = keys
        .iter()
        .enumerate()
        .map(|(index, Key { ident, ty, .. })| quote!(__bt::Some(#index) => <__bt::Probe<#ty>>::debug(&self.#ident),));
    let bits = keys.iter().enumerate().filter_map(|(index, Key { ident, ty, .. })| {
        let bits = bits::bits(ty, &quote!(self.#ident))?;
        Some(quote!(__bt::Some(#index) => __bt::Some(#bits),))
    });
    let (gate, checked) = base.map(|base| checked_base(input, base.ty)).unwrap_or_default();
    let of_base = quote!(<#checked as __bt::Blackboard>);
    let base_bits = base.map(|Key { ident, .. }| quote!(__bt::None => #of_base::bits(&self.#ident, __key),));
    let timers = keys.iter().filter(|key| named_type(key.ty).is_some_and(|(name, _)| name == "Timer"));
    let ages = timers.map(|Key { ident, ty, .. }| quote!(<__bt::Probe<#ty>>::age(&mut self.#ident, _before, _dt);));
    let log: usize = match keys.len() {
        0..=4 if base.is_none() => 4,
        0..=8 if base.is_none() => 8,
        _ => 16,
    };
    let (base_type, base_info, base_debug, base_age) = match base {
        Some(Key { ident, .. }) => {
            let name = name(ident);
            (
                checked,
                quote!(__bt::Some((#name, #of_base::INFO))),
                quote!(__bt::None => #of_base::debug(&self.#ident, __key),),
                quote!(#of_base::age(&mut self.#ident, _before, _dt);),
            )
        }
        None => (quote!(Self), quote!(__bt::None), quote!(), quote!()),
    };
    let clashes = base.filter(|_| input.generics.params.is_empty()).map(|base| clashes(keys, base, &of_base));
    quote! {
        #gate
        impl #generics __bt::Blackboard for #ident #arguments #bounds {
            const INFO: &'static __bt::BoardInfo = &__bt::BoardInfo { name: #label, keys: &[#(#infos),*], base: #base_info };
            type Log = [__bt::u8; #log];
            type Base = #base_type;

            #[inline]
            fn debug(&self, __key: __bt::usize) -> __bt::Option<&dyn __bt::Debug> {
                match __key.checked_sub(<Self as __bt::Blackboard>::INFO.inherited()) {
                    #(#debugs)*
                    #base_debug
                    _ => __bt::None,
                }
            }

            #[inline(always)]
            fn bits(&self, __key: __bt::usize) -> __bt::Option<__bt::u64> {
                match __key.checked_sub(const { <Self as __bt::Blackboard>::INFO.inherited() }) {
                    #(#bits)*
                    #base_bits
                    _ => __bt::None,
                }
            }

            #[inline]
            fn age(&mut self, _before: __bt::u64, _dt: __bt::u64) {
                #(#ages)*
                #base_age
            }
        }
        #clashes
    }
}

/// An item to declare, and a name for the base's type that makes one error of all its uses if it is no blackboard.
fn checked_base(input: &DeriveInput, ty: &Type) -> (TokenStream, TokenStream) {
    if !input.generics.params.is_empty() {
        return (quote!(), quote!(#ty));
    }
    (quote!(type __G = __bt::Checked<#ty, { let _: <#ty as __bt::Blackboard>::Base; 0 }>;), quote!(__G))
}

/// Rejects a name that the base has too.
fn clashes(keys: &[Key<'_>], base: &Key<'_>, of_base: &TokenStream) -> TokenStream {
    let ty = base.ty;
    let each = keys.iter().map(|key| {
        let name = name(key.ident);
        let message = format!("`{name}` is a key of the base `{}` already: rename one of the two", quote!(#ty));
        let fresh = quote!(#of_base::INFO.find(#name).is_none());
        quote_spanned!(key.ident.span()=> const _: () = ::core::assert!(#fresh, #message);)
    });
    each.collect()
}

fn constants(input: &DeriveInput, keys: &[Key<'_>]) -> TokenStream {
    let (owner, (generics, arguments, bounds)) = (&input.ident, input.generics.split_for_impl());
    let each = keys.iter().zip(0_u16..).map(|(Key { ident, vis, ty, .. }, index)| {
        let (constant, doc) =
            (Ident::new(&name(ident).to_uppercase(), ident.span()), format!("The key `{}`.", name(ident)));
        quote! {
            #[doc = #doc]
            #vis const #constant: __bt::Field<Self, #ty> = __bt::Field::new(#index, |__values| &mut __values.#ident);
        }
    });
    quote!(impl #generics #owner #arguments #bounds { #(#each)* })
}

/// Lets `tree!` name the key's type. `Is` keeps a private type out of the `impl`'s interface.
fn key_type(input: &DeriveInput, Key { ident, ty, .. }: &Key<'_>) -> TokenStream {
    let (owner, hash, own) = (&input.ident, paths::key_hash(&name(ident)), Split::of(&input.generics));
    let (generics, arguments) = (own.params_and(&quote!(__Value)), &own.args);
    let bounds = own.bounds_and(&quote!(__bt::PhantomData<#ty>: __bt::Is<Same = __Value>));
    quote!(impl #generics __bt::HasKey<#hash> for #owner #arguments #bounds { type Value = __Value; })
}

fn extends(input: &DeriveInput, base: Option<&Key<'_>>) -> TokenStream {
    let (owner, split) = (&input.ident, Split::of(&input.generics));
    let Split { params: generics, args: arguments, bounds } = &split;
    let own = quote! {
        impl #generics __bt::Extends<Self> for #owner #arguments #bounds {
            #[inline(always)]
            fn base(&self) -> &Self { self }
            #[inline(always)]
            fn base_mut(&mut self) -> &mut Self { self }
        }
    };
    let Some(Key { ident, ty, .. }) = base else { return own };
    // With `for`, a base that is no blackboard is not reported here too.
    let (wider, wider_bounds) =
        (split.params_and(&quote!(__Base)), split.bounds_and(&quote!(for<'__x> #ty: __bt::Extends<__Base>)));
    quote! {
        #own

        #[diagnostic::do_not_recommend]
        impl #wider __bt::Extends<__Base> for #owner #arguments #wider_bounds {
            #[inline(always)]
            fn base(&self) -> &__Base { __bt::Extends::base(&self.#ident) }
            #[inline(always)]
            fn base_mut(&mut self) -> &mut __Base { __bt::Extends::base_mut(&mut self.#ident) }
        }

        impl #generics ::core::ops::Deref for #owner #arguments #bounds {
            type Target = #ty;
            #[inline(always)]
            fn deref(&self) -> &#ty { &self.#ident }
        }

        impl #generics ::core::ops::DerefMut for #owner #arguments #bounds {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut #ty { &mut self.#ident }
        }
    }
}
