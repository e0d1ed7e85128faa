//! The checks that need types, which only rustc knows.
//!
//! Each is the constant of a `Checked` alias, by which the rest of the output names the type. A failed check is then
//! the only error. A constant cannot name a tree's generic parameters, so what depends on those goes unchecked.

use super::header::{referent, static_values};
use super::{Generator, number};
use crate::errors::refusal;
use crate::spot::{Spot, located};
use crate::tokens::{list, name};
use crate::tree::ast::{Node, ParamKind};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Gates {
    pub items: TokenStream,
    /// The alias for each check that has been made, by a description of it.
    made: HashMap<String, Ident>,
    /// How many checks have each title.
    titles: HashMap<String, usize>,
    /// For each parameter that is a board or a key, the type of its values.
    pub values: Vec<TokenStream>,
    /// The keys of the `notify = value` conditions so far, each with its board's parameter.
    pub compared: HashSet<(usize, String)>,
    /// The user's decorators since the last selector, each with its name.
    pub decorators: Vec<(TokenStream, String)>,
}

/// What a key's type must allow.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    Binding,
    Comparing,
    Inbox,
    Timer,
}

impl Generator<'_> {
    /// An alias of the type that `checked` gives, unless there is one `about` the same. A refusal shows the alias's
    /// name, which is made from the `title`.
    pub(super) fn gate(
        &mut self,
        about: String,
        title: &str,
        checked: impl FnOnce(&Self) -> TokenStream,
    ) -> TokenStream {
        if let Some(alias) = self.gates.made.get(&about) {
            return alias.to_token_stream();
        }
        let count = *self.gates.titles.entry(title.to_owned()).and_modify(|count| *count += 1).or_insert(1_usize);
        let alias = if count == 1 { format_ident!("{title}") } else { format_ident!("{title}_{count}") };
        let ty = checked(self);
        self.gates.items.extend(quote!(type #alias = #ty;));
        self.gates.made.insert(about, alias.clone());
        alias.into_token_stream()
    }

    pub(super) fn check_boards(&mut self) {
        for (index, param) in self.tree.params.iter().enumerate() {
            let mut values = static_values(param).into_token_stream();
            if matches!(param.kind, ParamKind::Board(..)) && !self.header.is_generic(&values) {
                let board = super::header::with_static(referent(&param.ty));
                values = self.gate(
                    format!("board {index}"),
                    "__G",
                    |_| quote!(__bt::Checked<#values, { let _: #board; 0 }>),
                );
            }
            self.gates.values.push(values);
        }
    }

    /// The type of the values of the board or key that is this parameter, with `'static` for each lifetime.
    pub(super) fn values_of(&self, param: usize) -> &TokenStream {
        &self.gates.values[param]
    }

    /// Stands in for the type of a half-typed `bb.`, under the name that a key's would have.
    pub(super) fn no_key_type(&mut self) -> TokenStream {
        self.gate(format!("half {}", self.gates.made.len()), "__G", |_| quote!(()))
    }

    /// The type of a board's key.
    pub(super) fn key_type(&mut self, param: usize, key: &Ident, spot: Spot, need: Need) -> TokenStream {
        let (values, text) = (self.values_of(param).clone(), name(key));
        let (hash, span, clock) = (crate::paths::key_hash(&text), spot.anchor, &self.clock);
        if self.header.is_generic(&values) {
            return quote_spanned!(span=> <#values as __bt::HasKey<#hash>>::Value);
        }
        // A key that can be compared can be copied, and one error says what it lacks.
        let compared = self.gates.compared.contains(&(param, text.clone()));
        let need = if compared && matches!(need, Need::Binding) { Need::Comparing } else { need };
        let function = match need {
            Need::Binding => quote!(__bt::Bindable::check),
            Need::Comparing => quote!(__bt::Compare::copy),
            Need::Inbox => quote!(__bt::Mailbox::check),
            Need::Timer => quote!(__bt::TimerKey::<#clock>::check),
        };
        // An unknown key gives the very error that the user's own expression does, and rustc shows just one.
        let board = Ident::new("board", span);
        let place = spot.call(quote!(), quote_spanned!(span=> #board.#key));
        let call = spot.call(function, spot.borrow(&place));
        self.gate(format!("key {param} {text} {need:?}"), "__G", |_| {
            let depth =
                quote!({ let _ = |#board: &#values| { #call; }; <#values as __bt::Blackboard>::INFO.depth_of(#text) });
            quote!(<<#values as __bt::Ancestor<#depth>>::Board as __bt::HasKey<#hash>>::Value)
        })
    }

    /// A leaf's type, once it is known that the calls below this tree come to an end.
    pub(super) fn within_limit(&mut self, ty: &TokenStream) -> TokenStream {
        if !self.header.own.params.is_empty() {
            return ty.clone();
        }
        let (name, span) = (name(&self.tree.name), self.tree.name.span());
        let gate = self.gate("nesting".to_owned(), &format!("subtrees_of_{name}"), |_| {
            let message = format!(
                "the subtrees of `{name}` call each other in a circle, or are nested too deeply for rustc: \
                 loop with `#[forever]` or `#[repeat]`, or call one through a `Slot`"
            );
            let refusal = refusal(span, span, &quote!(#message));
            let levels = quote!(<__Shape as __bt::Nests<__bt::Full>>::LEVELS);
            quote!(__bt::Checked<(), { if #levels > __bt::MAX_LEVELS { #refusal } 0 }>)
        });
        quote!(__bt::Using<#ty, #gate>)
    }

    /// Says how deep the tree is, which has `own` levels without its subtrees, and `above` its calls.
    pub(super) fn nests(&self, own: usize, above: usize) -> TokenStream {
        let (params, bounds) = (self.own.params_and(&quote!(__F: __bt::Fuel)), &self.own.bounds);
        let (shape, own) = (&self.shape, number(own));
        let below = self.state.callees.iter().map(|callee| {
            let ty = &callee.ty;
            quote!(<__bt::Below<#ty, __F>>::with(#above))
        });
        quote! {
            impl #params __bt::Nests<__F> for #shape #bounds {
                const LEVELS: __bt::usize = __bt::deepest(&[#own, #(#below),*]);
            }
        }
    }

    /// Refuses a lower-priority observer below a user's decorator that does more than check.
    pub(super) fn check_reach(&mut self, node: &Node) {
        let Some(span) = node.kind.abort().lower else { return };
        let each = self.gates.decorators.iter().filter(|(ty, _)| !self.header.is_generic(ty)).map(|(ty, name)| {
            let message = crate::tree::check::out_of_reach(&format!("`{name}`, which has hooks besides `check`,"));
            let refusal = refusal(span, span, &quote!(#message));
            quote!(let __bt::Reach::Passes = __bt::reach_of::<#ty>() else { #refusal };)
        });
        let each: TokenStream = each.collect();
        self.gates.items.extend((!each.is_empty()).then(|| quote!(const _: () = { #each };)));
    }

    /// The value of a parameter that is no reference.
    pub(super) fn copied(&self, param: usize) -> TokenStream {
        let (spot, index) = (Spot::of(&list(self.tree.params[param].ty.to_token_stream())), number(param));
        spot.call(quote!(__bt::Lendable::copy), located(quote!(&__scope.args.#index), spot.first))
    }
}
