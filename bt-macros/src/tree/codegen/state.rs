//! Lays out the run state, and what outlives a run.

use super::{Distinct, Generator, balanced, number, way_to};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// The variants of `Slots`.
const SLOTS: usize = 8;

/// Nodes of which at most one is active, and so which share one enum.
struct Region {
    name: Ident,
    /// Each distinct type of state, by its text, with the alias of its lens.
    types: Distinct<String, (TokenStream, Ident)>,
}

/// A type that is called as a leaf.
pub struct Callee {
    text: String,
    pub ty: TokenStream,
    /// Its `Kind`, as a qualified path.
    pub kind: TokenStream,
    calls: usize,
    /// The alias of the way to its memories.
    pub path: Ident,
}

pub struct Layout {
    /// The open regions, outermost first.
    regions: Vec<Region>,
    pub callees: Vec<Callee>,
    kept: Vec<TokenStream>,
    kept_count: usize,
    pub flags: usize,
    pub timers: usize,
}

impl Layout {
    pub fn new(kept_count: usize) -> Self {
        Self { regions: Vec::new(), callees: Vec::new(), kept: Vec::new(), kept_count, flags: 0, timers: 0 }
    }

    /// Makes room for an `Option<ty>` that outlives a run, and gives that place.
    pub fn keep(&mut self, ty: &TokenStream) -> TokenStream {
        let fields = way_to(self.kept.len(), self.kept_count).into_iter().map(|right| number(right.into()));
        self.kept.push(quote!(__bt::Option<#ty>));
        quote!((*__scope.kept) #(.#fields)*)
    }
}

/// An enum of `types`, and the lens to each.
fn slots(types: &[TokenStream]) -> (TokenStream, Vec<TokenStream>) {
    let mut lenses = Vec::new();
    let chunks = types.chunks(types.len().div_ceil(SLOTS).max(1)).enumerate().map(|(index, chunk)| {
        let slot = format_ident!("Slot{index}");
        if let [only] = chunk {
            lenses.push(quote!(__bt::#slot));
            return only.clone();
        }
        let (nested, inner) = slots(chunk);
        lenses.extend(inner.iter().map(|inner| quote!(__bt::Within<__bt::#slot, #inner>)));
        nested
    });
    let variants: Vec<_> = chunks.collect();
    (if variants.is_empty() { quote!(()) } else { quote!(__bt::Slots<#(#variants),*>) }, lenses)
}

impl Generator<'_> {
    /// Generates nodes whose state is apart from that of the nodes around them, and gives its type too.
    pub(super) fn in_region<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> (T, TokenStream) {
        let name = self.fresh("D");
        self.state.regions.push(Region { name, types: Distinct::default() });
        let generated = generate(self);
        let Some(Region { name, types }) = self.state.regions.pop() else { return (generated, quote!(())) };
        let (ty, lenses) = slots(&types.values.iter().map(|(ty, _)| ty.clone()).collect::<Vec<_>>());
        for ((_, alias), lens) in types.values.iter().zip(lenses) {
            self.items.extend(quote!(type #alias = #lens;));
        }
        self.alias(&name, &ty);
        (generated, self.aliased(&name))
    }

    /// The state type of the innermost region.
    pub(super) fn data(&self) -> TokenStream {
        self.state.regions.last().map_or_else(|| quote!(()), |region| self.aliased(&region.name))
    }

    /// Makes room for a `ty` in the innermost region, and gives its lens.
    pub(super) fn lens(&mut self, ty: TokenStream) -> Ident {
        let (text, fresh) = (ty.to_string(), self.fresh("L"));
        let Some(region) = self.state.regions.last_mut() else { return fresh };
        let index = region.types.index(text, |_| (ty, fresh));
        self.table.outline.holds(index + 1);
        region.types.values[index].1.clone()
    }

    /// Notes a call of `ty`, which is written as `text`. Gives the callee's index, and that of this call's memory among the callee's.
    pub(super) fn callee(&mut self, text: String, ty: &TokenStream) -> (usize, usize) {
        let index = self.state.callees.iter().position(|callee| callee.text == text).unwrap_or_else(|| {
            let stored = self.within_limit(ty);
            let (kind, path) = (quote!(<<#ty as __bt::Callee>::Kind as __bt::Kind<#stored>>), self.fresh("P"));
            self.state.callees.push(Callee { text, ty: ty.clone(), kind, calls: 0, path });
            self.state.callees.len() - 1
        });
        self.state.callees[index].calls += 1;
        (index, self.state.callees[index].calls - 1)
    }

    /// `Shape::Kept` and `Shape::Memory`.
    pub(super) fn memory(&mut self) -> TokenStream {
        let pairs = |items: &[TokenStream]| {
            balanced(items, &|left, right| quote!((#left, #right))).unwrap_or_else(|| quote!(()))
        };
        let mut called = Vec::new();
        for (index, Callee { kind, calls, path, .. }) in self.state.callees.iter().enumerate() {
            let step = |inner, right| if right { quote!(__bt::Right<#inner>) } else { quote!(__bt::Left<#inner>) };
            let way = way_to(index, self.state.callees.len()).into_iter().rev().fold(quote!(__bt::Here), step);
            self.items.extend(quote!(type #path = #way;));
            called.push(quote!(__bt::Many<#kind::Memory, #calls>));
        }
        self.state.kept.resize(self.state.kept_count, quote!(()));
        let (clock, flags, timers) = (&self.clock, self.state.flags.div_ceil(8), self.state.timers);
        let (kept, called) = (pairs(&self.state.kept), pairs(&called));
        quote! {
            type Kept = #kept;
            type Memory = __bt::Memory<__bt::Ticks<#clock>, #flags, #timers, Self::Kept, #called>;
        }
    }
}
