//! Guards, and the patterns that bind names for a branch.

use super::header::static_values;
use super::info::{Access, Entry, Use};
use super::piece::{Nesting, Piece};
use super::scope::{Home, Mode};
use super::{Generator, number};
use crate::paths::key_hash;
use crate::tokens::{At, list, mentions, name, stream, unwrapped};
use crate::tree::ast::{Call, Code, Condition, Kind, Node, ParamKind, Pattern, Time};
use crate::tree::usage::{Name, Usage, bound_names};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;

/// An expression that is just one key.
pub struct Key {
    pub place: TokenStream,
    pub ty: TokenStream,
    /// It has an `&` in front, so its pattern binds references.
    pub by_reference: bool,
}

/// Whether the value behind `reference` matches, as an expression.
pub fn matches(
    pattern: &[TokenTree],
    reference: &TokenStream,
    by_reference: bool,
    filter: Option<&Code>,
) -> TokenStream {
    let moves = filter.is_some()
        || bound_names(pattern).is_empty()
        || mentions(stream(pattern), &|word| word == "ref" || word == "mut");
    let value = if moves && !by_reference { quote!(__bt::Clone::clone(#reference)) } else { reference.clone() };
    let (pattern, filter) = (stream(pattern), filter.map_or_else(|| quote!(true), |filter| stream(filter)));
    quote!(if let #pattern = #value { #filter } else { false })
}

impl Generator<'_> {
    fn key_type(&self, param: usize, key: &Ident) -> TokenStream {
        let (values, name) = (static_values(&self.tree.params[param]), name(key));
        let hash = key_hash(&name);
        let owner = match self.header.is_generic(&values) {
            true => quote!(#values),
            false => {
                quote!(<#values as __bt::Ancestor<{ <#values as __bt::Blackboard>::INFO.depth_of(#name) }>>::Board)
            }
        };
        quote::quote_spanned!(Span::call_site().located_at(key.span())=> <#owner as __bt::HasKey<#hash>>::Value)
    }

    fn key_param(&self, param: usize) -> Option<Key> {
        let found = &self.tree.params[param];
        let (ident, ty) = (&found.name, static_values(found));
        matches!(found.kind, ParamKind::Key(_)).then(|| Key {
            place: quote!((*#ident)),
            ty: quote!(#ty),
            by_reference: false,
        })
    }

    /// `bb.key`, or a `Key` parameter, with or without an `&`.
    pub(super) fn key(&self, code: &[TokenTree]) -> Option<Key> {
        let code = unwrapped(code);
        let by_reference = code.punct(0, '&');
        let code = &code[usize::from(by_reference)..];
        let last = code.ident(code.len().checked_sub(1)?)?;
        let key = match (code.len(), self.resolve(&name(code.ident(0).unwrap_or(last)))?) {
            (3, Name::Board(param)) if code.punct(1, '.') => {
                Key { place: stream(code), ty: self.key_type(param, last), by_reference }
            }
            (1, Name::Param(param)) => self.key_param(param)?,
            (2, Name::Param(param)) if code.punct(0, '*') => self.key_param(param)?,
            _ => return None,
        };
        Some(Key { by_reference, ..key })
    }

    /// The child, with a variable that is stored as `ty`. `take` gives it on entry, and `peek` without any effect.
    pub(super) fn bind(
        &mut self,
        entry: &Entry,
        home: Home,
        ty: &TokenStream,
        (take, peek): (&Ident, &TokenStream),
        child: &Node,
    ) -> Piece {
        let (child, below) = self.in_region(|this| this.with_variable(home, Some(ty), |this| this.node(child)));
        let (id, lens, inner) = (number(entry.id), self.lens(quote!(__bt::Nest<#ty, #below>)), &child.ty);
        let mut piece = self.piece(
            Nesting::Bind,
            quote!(__bt::Bind<#id, #take, #peek, __bt::Nested<#lens>, #inner>),
            &[child.clone()],
        );
        piece.state_depth += 2;
        piece
    }

    /// The child, with the names that `pattern` binds in the value of `code`.
    pub(super) fn bind_pattern(
        &mut self,
        entry: &Entry,
        pattern: &[TokenTree],
        code: &[TokenTree],
        child: &Node,
    ) -> Piece {
        let names = bound_names(pattern);
        let Some(Key { place, ty, by_reference }) = self.key(code).filter(|_| !names.is_empty()) else {
            return self.with_names(names, Home::Nowhere, None, |this| this.node(child));
        };
        self.table.outline.stores(&place);
        let (marker, copy) = (self.marker(), list(quote!(__bt::Some(__bt::Clone::clone(&#place)))));
        let mut copied = Access::default();
        self.evaluate((&marker, &ty), &[&copy], Mode::Condition, &mut copied, |code| code[0].clone());
        let follows = copied.reads.into_iter().find(|&read| read != Use::Unknown);
        let home = Home::Pattern { pattern: stream(pattern), by_reference, depth: self.contexts.len(), follows };
        self.bind(entry, home, &ty, (&marker, &quote!(#marker)), child)
    }

    fn guard(&mut self, entry: &Entry, test: &TokenStream, child: Piece) -> Piece {
        let (id, inner) = (number(entry.id), &child.ty);
        self.piece(Nesting::Guard, quote!(__bt::Guard<#id, #test, #inner>), &[child.clone()])
    }

    pub(super) fn when(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let Kind::When { condition, abort, on_value, poll } = &node.kind else { return Piece::default() };
        self.reserve(entry, if on_value.is_some() { 2 } else { abort.lower.is_some().into() }, 0);
        entry.fields.extend(quote!(reach: __bt::Reach::Passes,));
        entry.access.reads.extend(poll.then_some(Use::Unknown));
        let code = match condition {
            Condition::Plain(code) => code.clone(),
            Condition::Let(Pattern { pattern, key, filter }) => {
                list(match self.key(key).filter(|_| !bound_names(pattern).is_empty()) {
                    Some(Key { place, by_reference, .. }) => {
                        matches(pattern, &quote!(&#place), by_reference, filter.as_ref())
                    }
                    None => matches(pattern, &stream(key), true, filter.as_ref()),
                })
            }
        };
        let (marker, usage) = self.condition(&code, &mut entry.access);
        let mut test = quote!(__bt::When<#marker>);
        if let Some(span) = on_value {
            let values = self.values(&usage, *span);
            test = quote!(__bt::OnValue<#test, #values>);
        }
        let child = match condition {
            Condition::Plain(_) => self.node(&node.children[0]),
            Condition::Let(Pattern { pattern, key, .. }) => self.bind_pattern(entry, pattern, key, &node.children[0]),
        };
        self.guard(entry, &test, child)
    }

    /// A marker that compares, and notes, the values of the keys that a condition names.
    fn values(&mut self, usage: &Usage, span: Span) -> Ident {
        let on_boards = usage.keys.iter().map(|(param, key, _)| {
            let board = &self.tree.params[*param].name;
            Key { place: quote!(#board.#key), ty: self.key_type(*param, key), by_reference: false }
        });
        let params = usage
            .names
            .iter()
            .filter_map(|&(name, _)| if let Name::Param(param) = name { self.key_param(param) } else { None });
        let (places, types): (Vec<_>, Vec<_>) = on_boards.chain(params).map(|key| (key.place, key.ty)).unzip();
        if places.is_empty() {
            self.errors.at(span, "`notify = value` compares the keys that the condition names, and this names none");
        }
        places.iter().for_each(|place| self.table.outline.stores(place));
        let (marker, slot) = (self.marker(), self.state.keep(&quote!((#(#types,)*))));
        let indices = (0..places.len()).map(number);
        let differs = quote!(__bt::Some(#slot.as_ref().is_some_and(|__seen| false #(|| __bt::Compare::differs(&__seen.#indices, &#places))*)));
        let note = quote!({ #slot = __bt::Some((#(__bt::Compare::copy(&#places),)*)); __bt::Some(()) });
        for (out, code) in [(quote!(__bt::bool), differs), (quote!(()), note)] {
            self.evaluate((&marker, &out), &[&list(code)], Mode::Condition, &mut Access::default(), |code| {
                code[0].clone()
            });
        }
        marker
    }

    pub(super) fn on(&mut self, Pattern { pattern, key, filter }: &Pattern, child: &Node, entry: &mut Entry) -> Piece {
        entry.fields.extend(quote!(reach: __bt::Reach::Passes,));
        let Some(Key { place, ty, by_reference }) = self.key(key) else {
            self.errors
                .at(key.first().map_or(child.span, TokenTree::span), "expected an `Inbox` key, such as `bb.inbox`");
            return self.node(&Node::broken(child.span));
        };
        self.table.outline.stores(&place);
        let matches = matches(pattern, &quote!(__message), by_reference, filter.as_ref());
        let (test, _) = self.condition(&list(quote!(#place.iter().any(|__message| #matches))), &mut entry.access);
        let (take, peek, message) = (self.marker(), self.marker(), quote!(<#ty as __bt::Mailbox>::Message));
        let taken = list(quote!(#place.take(|__message| #matches)));
        self.evaluate((&take, &message), &[&taken], Mode::Action, &mut entry.access, |code| code[0].clone());
        let peeked = list(quote!(#place.iter().find(|&__message| #matches).cloned()));
        self.evaluate((&peek, &message), &[&peeked], Mode::Condition, &mut Access::default(), |code| code[0].clone());
        let home = Home::Pattern { pattern: stream(pattern), by_reference, depth: self.contexts.len(), follows: None };
        let child = self.bind(entry, home, &message, (&take, &quote!(#peek)), child);
        self.guard(entry, &quote!(__bt::When<#test, true>), child)
    }

    pub(super) fn cooldown(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let Kind::Cooldown { time, after_success, key, .. } = &node.kind else { return Piece::default() };
        self.reserve(entry, 3, key.is_none().into());
        entry.fields.extend(quote!(reach: __bt::Reach::Passes,));
        // What the duration reads does not decide whether the cooldown is over.
        let mut starting = Access::default();
        let timer = if let Some(key) = key {
            let (marker, clock, key, time) = (self.marker(), self.clock.clone(), stream(key), stream(time));
            let now = quote!(<#clock as __bt::Clock>::from_ticks(__scope.now));
            let remaining = list(quote!(__bt::Some((#key).remaining(#now))));
            self.evaluate((&marker, &clock), &[&remaining], Mode::Condition, &mut entry.access, |code| code[0].clone());
            let start = list(quote!({ let __time: #clock = #time; __bt::Some((#key).start(#now, __time)) }));
            self.evaluate((&marker, &quote!(())), &[&start], Mode::Action, &mut starting, |code| code[0].clone());
            quote!(__bt::KeyTimer<#marker>)
        } else {
            let marker = self.time(&Time { time: time.clone(), deviation: None }, &mut starting);
            quote!(__bt::OwnTimer<#marker>)
        };
        entry.access.writes = starting.writes;
        let child = self.decorated(entry, &quote!(__bt::Cooling<#timer, #after_success>), None, |this| {
            this.node(&node.children[0])
        });
        self.guard(entry, &quote!(__bt::Ready<#timer>), child)
    }

    pub(super) fn decorator(&mut self, call: &Call, node: &Node, entry: &mut Entry) -> Piece {
        self.reserve(entry, node.kind.abort().lower.is_some().into(), 0);
        let (marker, ty) =
            (self.hooks(call, &quote!(__bt::DecoratorKind), Mode::Condition, entry).marker, stream(&call.ty));
        // The constructor is a call that is mostly given no key, but only what it is given can change.
        let given =
            call.build.iter().flatten().filter_map(|token| {
                if let TokenTree::Group(group) = token { Some(list(group.stream())) } else { None }
            });
        let observed = |usage: Usage| {
            !usage.blind_call && usage.names.iter().all(|(name, _)| matches!(name, Name::Board(_) | Name::Param(_)))
        };
        if given.map(|code| self.usage(&code)).all(observed) {
            entry.access.reads.remove(&Use::Unknown);
        }
        entry.fields.extend(quote!(reach: __bt::reach_of::<#ty>(),));
        let state = quote!(__bt::Controlling<#ty>);
        let child = self
            .decorated(entry, &quote!(__bt::Controls<#ty, #marker>), Some(state), |this| this.node(&node.children[0]));
        self.guard(entry, &quote!(__bt::Checks<#ty, #marker>), child)
    }
}
