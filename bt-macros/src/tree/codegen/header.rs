//! The header's generics and types, in the forms that the output needs.

use crate::tokens::{bare_type, mentions};
use crate::tree::ast::{Param, ParamKind, Tree};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, Lifetime, Type, TypeReference, parse_quote};

pub struct Header {
    /// The struct's generics: the declared types and constants. Lifetimes belong to a tick.
    pub own: Generics,
    /// Those, and all that the parameters of one tick are generic over.
    pub lent: Generics,
    /// The parameters' types, with every lifetime named. A reference's own is `'__a`.
    pub types: Vec<Type>,
}

impl Header {
    pub fn new(tree: &Tree) -> Self {
        let mut own = tree.generics.clone();
        own.params = own.params.into_iter().filter(|param| !matches!(param, GenericParam::Lifetime(_))).collect();
        let mut lent = tree.generics.clone();
        let mut namer = Namer { generics: &mut lent, rename: |_| None, prefix: "__a" };
        let types: Vec<_> =
            tree.params.iter().map(|param| namer.name(&param.ty, matches!(param.kind, ParamKind::Board(..)))).collect();
        // A lifetime that only a board had is left over.
        let used = |lifetime: &Lifetime| mentions(quote!(#(#types)*), &|ident| *ident == lifetime.ident);
        let unused = |param: &GenericParam| matches!(param, GenericParam::Lifetime(param) if !used(&param.lifetime));
        lent.params = lent.params.into_iter().filter(|param| !unused(param)).collect();
        Self { own, lent, types }
    }

    /// Requires the generic parameter `callee` to be a tree that takes these parameters.
    pub fn require(&mut self, callee: &syn::Ident, params: &[&Param], clock: &TokenStream, private: &TokenStream) {
        let mut lifetimes: Generics = parse_quote!(<'__r>);
        let rename = |lifetime: &Lifetime| Some(format!("'__r_{}", lifetime.ident));
        let mut namer = Namer { generics: &mut lifetimes, rename, prefix: "__r" };
        let types: Vec<_> = params.iter().map(|param| namer.name(&param.ty, false)).collect();
        for generics in [&mut self.own, &mut self.lent] {
            let bound = parse_quote!(#callee: #private::Tree<Shape: for #lifetimes #private::Pack<(#(#types,)*), Clock = #clock>>);
            generics.make_where_clause().predicates.push(bound);
        }
    }

    /// Is this type, or the one that it refers to, a path that needs none of the header's lifetimes and generics?
    pub fn is_plain(&self, ty: &Type) -> bool {
        let ty = bare_type(referent(ty));
        let borrows = ty.to_token_stream().to_string().contains(['&', '\'']);
        let is_open = |word: &syn::Ident| word == "impl" || self.lent.type_params().any(|param| param.ident == *word);
        matches!(ty, Type::Path(_)) && !borrows && !self.is_generic(ty) && !mentions(quote!(#ty), &is_open)
    }

    /// A parameter's type as a field's. In a function's result a path may hide a lifetime, so the only error for
    /// that is the one from an `impl` header, which says to write `'_`.
    pub fn stored(&self, ty: &Type) -> TokenStream {
        if !self.is_plain(ty) {
            return quote!(#ty);
        }
        let inner = referent(ty);
        let inner = quote!(<fn(&'static ()) -> __bt::PhantomData<#inner> as __bt::Gives>::Type);
        let Type::Reference(TypeReference { lifetime, mutability, .. }) = ty else { return inner };
        quote!(&#lifetime #mutability #inner)
    }

    /// Does this name one of the struct's generic parameters?
    pub fn is_generic(&self, tokens: &impl ToTokens) -> bool {
        let names = |ident: &syn::Ident| {
            self.own.type_params().any(|param| param.ident == *ident)
                || self.own.const_params().any(|param| param.ident == *ident)
        };
        !self.own.params.is_empty() && mentions(tokens.to_token_stream(), &names)
    }
}

/// A type that uses every lifetime and type parameter, and owns none.
pub fn phantom(generics: &Generics) -> TokenStream {
    let lifetimes = generics.lifetimes().map(|param| &param.lifetime);
    let types = generics.type_params().map(|param| &param.ident);
    quote!(::core::marker::PhantomData<fn() -> (#(&#lifetimes (),)* #(*const #types,)*)>)
}

/// The type of a board's values or of a key, with `'static` for each lifetime.
pub fn static_values(param: &Param) -> Type {
    let (ParamKind::Board(ty, _) | ParamKind::Key(ty)) = &param.kind else { return param.ty.clone() };
    with_static(ty)
}

/// The type, with `'static` for each lifetime.
pub fn with_static(ty: &Type) -> Type {
    let mut ty = ty.clone();
    Lifetimes(|_: Option<&Lifetime>| Some(Lifetime::new("'static", Span::call_site()))).visit_type_mut(&mut ty);
    ty
}

/// The type that a reference refers to.
pub fn referent(ty: &Type) -> &Type {
    if let Type::Reference(reference) = bare_type(ty) { &reference.elem } else { ty }
}

/// Names each elided lifetime and each `impl Trait`, and adds it to `generics`.
struct Namer<'a> {
    generics: &'a mut Generics,
    /// Another name for a lifetime that has one.
    rename: fn(&Lifetime) -> Option<String>,
    prefix: &'static str,
}

impl Namer<'_> {
    /// A `board` is borrowed for just the tick, whatever its lifetime is called.
    fn name(&mut self, ty: &Type, board: bool) -> Type {
        let mut ty = bare_type(ty).clone();
        let outer = Lifetime::new(&format!("'{}", self.prefix), Span::call_site());
        if let Type::Reference(reference) = &mut ty {
            if board || reference.lifetime.as_ref().is_none_or(|lifetime| lifetime.ident == "_") {
                reference.lifetime = Some(outer.clone());
            }
        }
        Lifetimes(|written: Option<&Lifetime>| {
            let name = match written.filter(|lifetime| lifetime.ident != "_") {
                Some(lifetime) if lifetime.ident == "static" => return None,
                Some(lifetime) if *lifetime == outer => outer.to_string(),
                Some(lifetime) => (self.rename)(lifetime)?,
                None => format!("{outer}{}", self.generics.params.len()),
            };
            let lifetime = Lifetime::new(&name, Span::call_site());
            if self.generics.lifetimes().all(|known| known.lifetime != lifetime) {
                self.generics.params.insert(0, parse_quote!(#lifetime));
            }
            Some(lifetime)
        })
        .visit_type_mut(&mut ty);
        self.visit_type_mut(&mut ty);
        ty
    }
}

impl VisitMut for Namer<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::ImplTrait(anonymous) = ty {
            let (ident, bounds) = (format_ident!("__Param{}", self.generics.params.len()), &anonymous.bounds);
            self.generics.params.push(parse_quote!(#ident: #bounds));
            *ty = parse_quote!(#ident);
        }
    }
}

/// Replaces lifetimes, elided ones too, apart from those that a function type binds itself.
struct Lifetimes<F>(F);

impl<F: FnMut(Option<&Lifetime>) -> Option<Lifetime>> VisitMut for Lifetimes<F> {
    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}

    fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut syn::ParenthesizedGenericArguments) {}

    fn visit_trait_bound_mut(&mut self, bound: &mut syn::TraitBound) {
        if bound.lifetimes.is_none() {
            visit_mut::visit_trait_bound_mut(self, bound);
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        if let Some(named) = self.0(reference.lifetime.as_ref()) {
            reference.lifetime = Some(named);
        }
        self.visit_type_mut(&mut reference.elem);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if let Some(named) = self.0(Some(lifetime)) {
            *lifetime = named;
        }
    }
}
