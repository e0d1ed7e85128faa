//! Guards, and the patterns that bind names for a branch.

use super::calls::Lender;
use super::gates::Need;
use super::info::{Access, Entry, Use};
use super::piece::{Nesting, Piece};
use super::scope::{Home, Mode, touch};
use super::{Generator, number};
use crate::errors::Errors;
use crate::spot::Spot;
use crate::tokens::{At, label, list, mentions, name, stream, unwrapped};
use crate::tree::ast::{Call, Code, Condition, Kind, Node, Param, ParamKind, Pattern, Time};
use crate::tree::usage::{Name, Usage, bound_names};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

/// An expression that is just one key.
pub struct Key {
    pub place: TokenStream,
    param: usize,
    /// Its name, unless the parameter is the key or it is a half-typed `bb.`.
    field: Option<Ident>,
    spot: Spot,
    /// It has an `&` in front, so its pattern binds references.
    pub by_reference: bool,
}

impl Key {
    pub fn borrowed(&self) -> TokenStream {
        self.spot.borrow(&self.place)
    }

    pub fn cloned(&self, ty: &TokenStream) -> TokenStream {
        self.spot.call(quote!(<#ty as __bt::Clone>::clone), self.borrowed())
    }
}

/// Must a pattern be given a copy of its key, as it is in the branch, and not a reference?
fn moves(pattern: &[TokenTree], filter: Option<&Code>) -> bool {
    filter.is_some()
        || bound_names(pattern).is_empty()
        || mentions(stream(pattern), &|word| word == "ref" || word == "mut")
}

/// Whether a value matches, as an expression.
fn matches(pattern: &[TokenTree], value: &TokenStream, filter: Option<&Code>) -> TokenStream {
    // With `true &&`, a filter that is no `bool` is blamed, and not the `match`.
    let holds = |filter: &Code| quote_spanned!(Spot::of(filter).first=> true && #(#filter)*);
    let (used, filter) = (touch(pattern), filter.map_or_else(|| quote!(true), holds));
    let pattern = stream(pattern);
    // The parentheses hide where the value is, so a wrong pattern gives the same error here as in the branch.
    quote!(match (#value) { #pattern => { #used #filter } _ => false })
}

impl Generator<'_> {
    pub(super) fn type_of(&mut self, key: &Key, need: Need) -> TokenStream {
        match &key.field {
            Some(field) => self.key_type(key.param, field, key.spot, need),
            None if matches!(self.tree.params[key.param].kind, ParamKind::Key(_)) => self.values_of(key.param).clone(),
            None => self.no_key_type(),
        }
    }

    /// The type of a key that the node writes, for this `reason`.
    fn written_type(&mut self, key: &Key, need: Need, reason: &str) -> TokenStream {
        let Param { name, mutable: false, kind, .. } = &self.tree.params[key.param] else {
            return self.type_of(key, need);
        };
        let kind = if matches!(kind, ParamKind::Key(_)) { "Key" } else { "Board" };
        let message = format!("{reason}, and `{name}` is lent as `&{kind}`: take it as `&mut {kind}`");
        Errors::as_type(key.field.as_ref().map_or(key.spot.first, Ident::span), message).into_token_stream()
    }

    fn key_param(&self, param: usize, mention: &Ident) -> Option<Key> {
        let spot = Spot::of(&[mention.clone().into()]);
        let key =
            Key { place: quote_spanned!(spot.first=> (*#mention)), param, field: None, spot, by_reference: false };
        matches!(self.tree.params[param].kind, ParamKind::Key(_)).then_some(key)
    }

    /// `bb.key`, or a `Key` parameter, with or without an `&`.
    pub(super) fn key(&self, code: &[TokenTree]) -> Option<Key> {
        let code = unwrapped(code);
        let by_reference = code.punct(0, '&');
        let code = &code[usize::from(by_reference)..];
        if let (2, true, Some(board)) = (code.len(), code.punct(1, '.'), code.ident(0)) {
            let Name::Board(param) = self.resolve(&name(board))? else { return None };
            return Some(Key { place: stream(code), param, field: None, spot: Spot::of(code), by_reference });
        }
        let last = code.ident(code.len().checked_sub(1)?)?;
        let key = match (code.len(), self.resolve(&name(code.ident(0).unwrap_or(last)))?) {
            (3, Name::Board(param)) if code.punct(1, '.') => {
                Key { place: stream(code), param, field: Some(last.clone()), spot: Spot::of(code), by_reference }
            }
            (1, Name::Param(param)) => self.key_param(param, last)?,
            (2, Name::Param(param)) if code.punct(0, '*') => self.key_param(param, last)?,
            _ => return None,
        };
        Some(Key { by_reference, spot: Spot::of(code), ..key })
    }

    /// Makes rustc say nothing more about a key whose type `ty` has failed its check.
    fn hush(&self, key: &Key, ty: &TokenStream) -> TokenStream {
        let root = &self.tree.params[key.param].name;
        quote!(let #root: __bt::Using<_, #ty> = #root;)
    }

    /// Makes `marker` evaluate generated code, after `hush`.
    fn on_key(
        &mut self,
        (marker, out): (&Ident, &TokenStream),
        hush: &TokenStream,
        code: TokenStream,
        mode: Mode,
        access: &mut Access,
    ) {
        self.evaluate((marker, out), &[&list(code)], mode, access, |code| quote!({ #hush #(#code)* }));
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
            std::slice::from_ref(&child),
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
        let Some(key) = self.key(code).filter(|_| !names.is_empty()) else {
            return self.with_names(names, Home::Nowhere, None, |this| this.node(child));
        };
        self.table.outline.stores(&key.place);
        let (marker, ty, by_reference) = (self.marker(), self.type_of(&key, Need::Binding), key.by_reference);
        let (hush, copy) = (self.hush(&key, &ty), key.cloned(&ty));
        let (mut copied, depth) = (Access::default(), self.contexts.len());
        self.on_key((&marker, &ty), &hush, quote!(__bt::Some(#copy)), Mode::Condition, &mut copied);
        let follows = copied.reads.into_iter().find(|&read| read != Use::Unknown);
        let home = Home::Pattern { pattern: stream(pattern), ty: ty.clone(), by_reference, depth, follows };
        self.bind(entry, home, &ty, (&marker, &quote!(#marker)), child)
    }

    fn guard(&mut self, entry: &Entry, test: &TokenStream, child: Piece) -> Piece {
        let (id, inner) = (number(entry.id), &child.ty);
        self.piece(Nesting::Guard, quote!(__bt::Guard<#id, #test, #inner>), std::slice::from_ref(&child))
    }

    pub(super) fn when(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let Kind::When { condition, abort, on_value, poll } = &node.kind else { return Piece::default() };
        self.reserve(entry, if on_value.is_some() { 2 } else { abort.lower.is_some().into() }, 0);
        entry.access.reads.extend(poll.then_some(Use::Unknown));
        if let (Some(_), Condition::Let(Pattern { key, .. })) = (on_value, condition) {
            let compared = self.key(key).and_then(|key| Some((key.param, name(&key.field?))));
            self.gates.compared.extend(compared);
        }
        let code = match condition {
            Condition::Plain(code) => code.clone(),
            Condition::Let(Pattern { pattern, key, filter }) => {
                let value = match self.key(key).filter(|_| !bound_names(pattern).is_empty()) {
                    Some(key) if !key.by_reference && moves(pattern, filter.as_ref()) => {
                        key.cloned(&self.type_of(&key, Need::Binding))
                    }
                    Some(key) => key.borrowed(),
                    None => stream(key),
                };
                list(matches(pattern, &value, filter.as_ref()))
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
        let on_boards = usage.places.iter().filter_map(|place| self.key(place));
        let params = usage.names.iter().filter_map(|(name, mention)| match name {
            Name::Param(param) => self.key_param(*param, mention),
            _ => None,
        });
        let keys: Vec<_> = on_boards.chain(params).collect();
        let types: Vec<_> = keys.iter().map(|key| self.type_of(key, Need::Comparing)).collect();
        let hush: TokenStream = keys.iter().zip(&types).map(|(key, ty)| self.hush(key, ty)).collect();
        let places: Vec<_> = keys.iter().map(|key| &key.place).collect();
        let compare = |(key, ty): (&Key, _)| key.spot.place(quote!(<#ty as __bt::Compare>));
        let compare: Vec<_> = keys.iter().zip(&types).map(compare).collect();
        if places.is_empty() {
            self.errors.at(span, "`notify = value` compares the keys that the condition names, and this names none");
        }
        places.iter().for_each(|place| self.table.outline.stores(place));
        let (marker, slot) = (self.marker(), self.state.keep(&quote!((#(#types,)*))));
        let indices = (0..places.len()).map(number);
        let differs = quote!(__bt::Some(#slot.as_ref().is_some_and(|__seen| false #(|| #compare::differs(&__seen.#indices, &#places))*)));
        let note = quote!({ #slot = __bt::Some((#(#compare::copy(&#places),)*)); __bt::Some(()) });
        for (out, code) in [(quote!(__bt::bool), differs), (quote!(()), note)] {
            self.on_key((&marker, &out), &hush, code, Mode::Condition, &mut Access::default());
        }
        marker
    }

    pub(super) fn on(&mut self, Pattern { pattern, key, filter }: &Pattern, child: &Node, entry: &mut Entry) -> Piece {
        let Some(inbox) = self.key(key) else {
            let span = key.first().map_or(child.span, TokenTree::span);
            self.errors.at(span, "expected an `Inbox` key, such as `bb.inbox`");
            return self.node(&Node::broken(child.span));
        };
        let ty = self.written_type(&inbox, Need::Inbox, "`#[on]` takes messages out of its inbox");
        let (place, by_reference) = (&inbox.place, inbox.by_reference);
        self.table.outline.stores(place);
        let (hush, message) = (self.hush(&inbox, &ty), quote!(<#ty as __bt::Mailbox>::Message));
        let value = match !by_reference && moves(pattern, filter.as_ref()) {
            true => inbox.spot.place(quote!(__bt::Clone::clone(__message))),
            false => quote!(__message),
        };
        let matches = matches(pattern, &value, filter.as_ref());
        let (test, take, peek) = (self.marker(), self.marker(), self.marker());
        let any = quote!(__bt::Some(#place.iter().any(|__message| #matches)));
        self.on_key((&test, &quote!(__bt::bool)), &hush, any, Mode::Condition, &mut entry.access);
        let taken = quote!(#place.take(|__message| #matches));
        self.on_key((&take, &message), &hush, taken, Mode::Action, &mut entry.access);
        let peeked = quote!(#place.iter().find(|&__message| #matches).cloned());
        self.on_key((&peek, &message), &hush, peeked, Mode::Condition, &mut Access::default());
        let depth = self.contexts.len();
        let home = Home::Pattern { pattern: stream(pattern), ty: message.clone(), by_reference, depth, follows: None };
        let child = self.bind(entry, home, &message, (&take, &quote!(#peek)), child);
        self.guard(entry, &quote!(__bt::When<#test, true>), child)
    }

    pub(super) fn cooldown(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let Kind::Cooldown { time, after_success, key, .. } = &node.kind else { return Piece::default() };
        self.reserve(entry, 3, key.is_none().into());
        // What the duration reads does not decide whether the cooldown is over.
        let mut starting = Access::default();
        let timer = if let Some(key) = key {
            let hush = self.key(key).map_or_else(TokenStream::new, |key| {
                let ty = self.written_type(&key, Need::Timer, "a cooldown starts its timer");
                self.hush(&key, &ty)
            });
            let (marker, clock, span) = (self.marker(), self.clock.clone(), Spot::of(key).anchor);
            let (key, ty, time) = (stream(key), Spot::of(time).place(clock.clone()), stream(time));
            let now = quote!(<#clock as __bt::Clock>::from_ticks(__scope.now));
            let remaining = quote_spanned!(span=> __bt::Some((#key).remaining(#now)));
            self.on_key((&marker, &clock), &hush, remaining, Mode::Condition, &mut entry.access);
            let start = quote_spanned!(span=> { let __time: #ty = #time; __bt::Some((#key).start(#now, __time)) });
            self.on_key((&marker, &quote!(())), &hush, start, Mode::Action, &mut starting);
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
        let Lender { marker, ty, .. } = self.hooks(call, "Decorator", Mode::Condition, entry);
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
        entry.decorator = Some(ty.clone());
        let state = quote!(__bt::Controlling<#ty>);
        self.gates.decorators.push((ty.clone(), label(&call.ty)));
        let child = self
            .decorated(entry, &quote!(__bt::Controls<#ty, #marker>), Some(state), |this| this.node(&node.children[0]));
        self.gates.decorators.pop();
        self.guard(entry, &quote!(__bt::Checks<#ty, #marker>), child)
    }
}
