//! Puts the user's expressions in functions, with the names that they mention in scope.

use super::header::referent;
use super::info::{Access, Use};
use super::{Generator, number};
use crate::spot::{Spot, disowned};
use crate::tokens::{bare_type, list, name, named_type};
use crate::tree::ast::{Code, ParamKind, Time};
use crate::tree::usage::{Name, Usage, bindings, bound_names, rewrite};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;

/// What an expression may write.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Nothing.
    Condition,
    /// Its context, but no board: a duration, a count or a weight.
    Setting,
    Action,
}

pub struct Variable {
    names: Vec<String>,
    home: Home,
}

pub enum Home {
    /// A `#[local]`, in the context at this depth.
    Local(Ident, usize),
    /// A `#[keep]`, at this place.
    Kept(Ident, TokenStream),
    /// The value in the context at this depth is matched against the pattern again. It `follows` a key, if any.
    Pattern { pattern: TokenStream, ty: TokenStream, by_reference: bool, depth: usize, follows: Option<Use> },
    /// A pattern on something that is not a key, whose type cannot be named.
    Nowhere,
}

/// Expressions that are ready to stand in one function.
pub struct Prepared {
    pub codes: Vec<TokenStream>,
    pub usages: Vec<Usage>,
    before: TokenStream,
    after: TokenStream,
}

impl Prepared {
    /// The function's body, which gives the `Option` that `value` does.
    pub fn body(&self, value: &TokenStream) -> TokenStream {
        let (before, after) = (&self.before, &self.after);
        match (after.is_empty(), self.usages.iter().any(|usage| usage.leaves_early)) {
            (true, _) => quote!(#before #value),
            (false, false) => quote!(#before let __out = #value; #after __out),
            (false, true) => quote!(#before let __out = (|| #value)(); #after __out),
        }
    }
}

/// Statements that use each name in a pattern. The pattern is repeated for expressions that need only some of them.
pub fn touch(pattern: &[TokenTree]) -> TokenStream {
    let names = bindings(pattern);
    quote!(#(let _ = &#names;)*)
}

/// `convert(value)`, placed on the `code` that `value` was made from. A `todo!()` has no value to convert.
pub fn conversion(code: &[TokenTree], convert: TokenStream, value: &TokenStream) -> TokenStream {
    if rewrite::is_placeholder(code) { value.clone() } else { Spot::of(code).call(convert, value.clone()) }
}

/// Binds `name` to an error at `span`, so that rustc says nothing more about its uses.
fn refused(name: &Ident, span: Span, message: &str) -> TokenStream {
    let error = syn::Error::new(span, message).into_compile_error();
    quote!(let #name = #error;)
}

impl Generator<'_> {
    pub(super) fn context(&self) -> TokenStream {
        self.contexts.last().map(|(context, _)| context.clone()).unwrap_or_default()
    }

    pub(super) fn push_context(&mut self, vars: TokenStream) {
        let (name, shape, args) = (self.fresh("C"), &self.shape, &self.lent.args);
        let params = disowned(self.lent.params.clone());
        self.items.extend(quote!(type #name #params = __bt::Ctx<#shape, __Args #args, #vars>;));
        self.contexts.push((quote!(#name #args), vars));
    }

    /// Generates nodes that can name a variable. If it is stored in the run state, it is a `stored`.
    pub(super) fn with_variable<T>(
        &mut self,
        home: Home,
        stored: Option<&TokenStream>,
        generate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let names = match &home {
            Home::Local(ident, _) | Home::Kept(ident, _) => vec![name(ident)],
            Home::Pattern { pattern, .. } => bound_names(&list(pattern.clone())),
            Home::Nowhere => Vec::new(),
        };
        self.with_names(names, home, stored, generate)
    }

    pub(super) fn with_names<T>(
        &mut self,
        names: Vec<String>,
        home: Home,
        stored: Option<&TokenStream>,
        generate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let depth = self.contexts.len();
        if let (Some(ty), Some((_, outer))) = (stored, self.contexts.last()) {
            self.push_context(quote!((#ty, #outer)));
        }
        self.variables.push(Variable { names, home });
        let generated = generate(self);
        self.variables.pop();
        self.contexts.truncate(depth);
        generated
    }

    pub(super) fn resolve(&self, name: &str) -> Option<Name> {
        if let Some(depth) =
            self.variables.iter().rposition(|variable| variable.names.iter().any(|known| known == name))
        {
            return Some(Name::Variable(depth));
        }
        match self.names.iter().position(|known| known == name) {
            Some(param) if matches!(self.tree.params[param].kind, ParamKind::Board(..)) => Some(Name::Board(param)),
            Some(param) => Some(Name::Param(param)),
            None => (name == "cx").then_some(Name::Cx),
        }
    }

    /// The key that must be written for this name to take another value.
    pub(super) fn followed(&self, name: Name) -> Option<Use> {
        let Name::Variable(depth) = name else { return None };
        if let Home::Pattern { follows, .. } = self.variables[depth].home { follows } else { None }
    }

    pub(super) fn usage(&self, code: &[TokenTree]) -> Usage {
        Usage::of(code, &|name| self.resolve(name))
    }

    /// `convert` is applied to what a `return` gives.
    pub(super) fn prepare(&mut self, codes: &[&[TokenTree]], mode: Mode, convert: &TokenStream) -> Prepared {
        let mut usages: Vec<_> = codes.iter().map(|code| self.usage(code)).collect();
        // What follows the user's `return` is the macro's, and no mistake of theirs. A `todo!()` alone is put in a
        // closure instead, as a crate may forbid the lint.
        let (mut may_diverge, mut rewritten) = (false, Vec::new());
        for (written, usage) in codes.iter().zip(&usages) {
            let mut code = rewrite::durations(&rewrite::own_braces(written), self.errors);
            if usage.leaves_early {
                code = rewrite::early_exits(code, convert);
            }
            match rewrite::is_placeholder(written) && !usage.leaves_early {
                true => code = quote!((|| #code)()),
                false => may_diverge |= rewrite::may_diverge(written),
            }
            rewritten.push(code);
        }
        let mut codes = rewritten;
        let mut names: Vec<_> = usages.iter().flat_map(|usage| usage.names.iter().cloned()).collect();
        names.sort_by_key(|&(name, _)| name);
        names.dedup_by_key(|&mut (name, _)| name);

        let bound: Vec<_> = names
            .iter()
            .filter_map(|(name, mention)| match *name {
                Name::Board(param) | Name::Param(param) => Some(self.tree.params[param].name.clone()),
                Name::Cx => Some(mention.clone()),
                Name::Variable(_) => None,
            })
            .collect();
        let mut before = if may_diverge { quote!(#![allow(unreachable_code)]) } else { TokenStream::new() };
        let mut after = TokenStream::new();
        for (name, mention) in names {
            before.extend(match name {
                Name::Board(param) => self.bind_board(param, mode, &mut codes, &mut usages),
                Name::Param(param) => {
                    let (ident, index) = (&self.tree.params[param].name, number(param));
                    match (self.tree.params[param].mutable, mode) {
                        (true, Mode::Condition) => quote!(let ref #ident = *__scope.args.#index;),
                        (true, _) => quote!(let #ident = &mut *__scope.args.#index;),
                        (false, _) if matches!(bare_type(&self.tree.params[param].ty), syn::Type::Reference(_)) => {
                            quote!(let #ident = __scope.args.#index;)
                        }
                        (false, _) => {
                            let value = self.copied(param);
                            quote!(let #ident = #value;)
                        }
                    }
                }
                Name::Variable(depth) => self.bind_variable(depth, mode, &mention, &mut after),
                Name::Cx => self.bind_cx(&mention, mode, &codes, &usages),
            });
        }
        // A name that is only ever shadowed would leave its binding unused.
        if codes.iter().any(rewrite::may_bind) {
            before.extend(quote!(#(let _ = &#bound;)*));
        }
        Prepared { codes, usages, before, after }
    }

    fn bind_cx(&mut self, mention: &Ident, mode: Mode, codes: &[TokenStream], usages: &[Usage]) -> TokenStream {
        let clock = &self.clock;
        let cx = quote!(__bt::cx::<#clock>(__scope.dt, __scope.now, __scope.rng));
        if mode != Mode::Condition {
            self.draws |= usages.iter().any(|usage| usage.draws);
            return quote!(let #mention = &mut #cx;);
        }
        match usages.iter().find_map(|usage| usage.rng).filter(|_| !codes.iter().any(rewrite::may_bind)) {
            Some(span) => {
                let message =
                    "a condition cannot draw random numbers: write `#[chance(..)]`, or draw into a `#[local]`";
                refused(mention, span, message)
            }
            None => quote!(let ref #mention = #cx;),
        }
    }

    /// Binds the board's values, so that keys are plain fields, unless an expression needs the `Board` itself.
    fn bind_board(&mut self, param: usize, mode: Mode, codes: &mut [TokenStream], usages: &mut [Usage]) -> TokenStream {
        let (ident, index) = (&self.tree.params[param].name, number(param));
        let mut whole = false;
        if usages.iter().any(|usage| usage.bare.contains(&param)) {
            let rewritten: Vec<_> = codes.iter().map(|code| rewrite::beside_whole_board(code, ident)).collect();
            whole = rewritten.iter().any(|&(whole, _)| whole);
            for ((code, usage), (needs_whole, rewritten)) in codes.iter_mut().zip(usages.iter_mut()).zip(rewritten) {
                usage.shadows |= usage.bare.contains(&param);
                usage.bare.retain(|&bare| bare != param || needs_whole);
                if whole {
                    *code = rewritten;
                }
            }
        }
        self.wholes[param].0 |= whole;
        let writes = usages.iter().flat_map(|usage| &usage.keys).any(|&(board, _, written)| board == param && written)
            || usages.iter().any(|usage| usage.half_written.contains(&param));
        let mut certain = usages.iter().filter(|usage| !usage.shadows).flat_map(|usage| &usage.assigned);
        if let Some((_, key)) = certain.find(|(board, _)| *board == param) {
            let refusal = match (mode, self.tree.params[param].mutable) {
                (Mode::Condition, _) => {
                    Some("a condition cannot write a key: do that in a leaf or a service".to_owned())
                }
                (Mode::Setting, _) => Some("only a leaf or a service can write a key: do that there".to_owned()),
                (_, false) => {
                    Some(format!("`{ident}` is lent as `&Board`: to write its keys, take it as `&mut Board`"))
                }
                (_, true) => None,
            };
            if let Some(message) = refusal {
                return refused(ident, key.span(), &message);
            }
        }
        // An editor cannot see through a checked type, so the type is spelt out. With `ref`, rustc offers no change
        // to the header when something is written through a shared board. Both forms are equally long, so that
        // an editor finds a half-typed name at one offset, whichever is picked (see `finish`).
        let board = referent(&self.header.types[param]);
        let values = named_type(board).and_then(|(_, arguments)| arguments.first().copied());
        match (whole, mode == Mode::Action && self.tree.params[param].mutable && (whole || writes)) {
            (true, true) => quote!(let #ident: &mut #board = __bt::ViewMut::bare_mut(&mut __scope.args.#index);),
            (true, false) => quote!(let ref #ident: #board = *__bt::ViewForReading::bare(&__scope.args.#index);),
            (false, true) => quote!(let #ident: &mut #values = __bt::ViewMut::values_mut(&mut __scope.args.#index);),
            (false, false) => quote!(let ref #ident: #values = *__bt::ViewForReading::values(&__scope.args.#index);),
        }
    }

    /// A variable is moved out for the expression and back after it, so that it is a plain variable to the user.
    fn bind_variable(&mut self, depth: usize, mode: Mode, mention: &Ident, after: &mut TokenStream) -> TokenStream {
        let stored = |depth: usize| {
            let outward = (depth + 1..self.contexts.len()).map(|_| number(1));
            quote!((*__scope.vars #(.#outward)* .0))
        };
        let (ident, place) = match &self.variables[depth].home {
            Home::Local(ident, depth) => {
                let local = stored(*depth);
                (ident, quote!(#local.0))
            }
            Home::Kept(ident, place) => (ident, place.clone()),
            Home::Pattern { pattern, ty, by_reference, depth, .. } => {
                let place = stored(*depth);
                let value = if *by_reference { quote!(&#place) } else { quote!(<#ty as __bt::Clone>::clone(&#place)) };
                let used = touch(&list(pattern.clone()));
                return quote!(let (true, #pattern) = (true, #value) else { return __bt::None }; #used);
            }
            Home::Nowhere => {
                let advice = "only a pattern on a key binds names for its branch: `bb.enemy`, where `bb` is a `Board<..>` by that name";
                return refused(mention, mention.span(), &format!("`{mention}` cannot be used here: {advice}"));
            }
        };
        let mutable = (mode != Mode::Condition).then(|| quote!(mut));
        after.extend(quote!(#place = __bt::Some(#ident);));
        quote!(let #mutable #ident = #place.take()?;)
    }

    /// Implements `Eval<_, out>` for `marker`.
    pub(super) fn implement(&mut self, marker: &Ident, out: &TokenStream, body: &TokenStream) {
        let (context, params, bounds) = (self.context(), &self.lent.params, &self.lent.bounds);
        self.items.extend(quote! {
            impl #params __bt::Eval<#context, #out> for #marker #bounds {
                #[inline]
                fn eval(__scope: __bt::Scope<'_, #context>) -> __bt::Option<#out> { #body }
            }
        });
    }

    /// Makes `marker` evaluate some expressions, which `value` combines into an `Option<out>`.
    pub(super) fn evaluate(
        &mut self,
        (marker, out): (&Ident, &TokenStream),
        codes: &[&[TokenTree]],
        mode: Mode,
        access: &mut Access,
        value: impl FnOnce(&[TokenStream]) -> TokenStream,
    ) -> Vec<Usage> {
        let prepared = self.prepare(codes, mode, &quote!(::core::convert::identity));
        prepared.usages.iter().for_each(|usage| self.note(access, usage, mode, mode == Mode::Condition));
        self.implement(marker, out, &prepared.body(&value(&prepared.codes)));
        prepared.usages
    }

    /// A marker that gives `convert(code)`, an `out`.
    pub(super) fn converted(
        &mut self,
        code: &[TokenTree],
        mode: Mode,
        (convert, out): (TokenStream, TokenStream),
        access: &mut Access,
    ) -> (Ident, Usage) {
        let (marker, mut prepared) = (self.marker(), self.prepare(&[code], mode, &convert));
        let value = conversion(code, convert, &prepared.codes[0]);
        let body = prepared.body(&quote!(__bt::Some(#value)));
        self.implement(&marker, &out, &body);
        let usage = prepared.usages.swap_remove(0);
        self.note(access, &usage, mode, mode == Mode::Condition);
        (marker, usage)
    }

    pub(super) fn condition(&mut self, code: &[TokenTree], access: &mut Access) -> (Ident, Usage) {
        self.converted(code, Mode::Condition, (quote!(__bt::Condition::holds), quote!(__bt::bool)), access)
    }

    pub(super) fn count(&mut self, code: &Code, access: &mut Access) -> Ident {
        self.converted(code, Mode::Setting, (quote!(__bt::Count::count), quote!(__bt::u32)), access).0
    }

    /// A marker that gives a duration.
    pub(super) fn time(&mut self, Time { time, deviation }: &Time, access: &mut Access) -> TokenStream {
        // A literal needs no function of its own, and a tree has many.
        if let ([TokenTree::Literal(literal)], None) = (time.as_slice(), deviation) {
            let ticks = match self.tree.integer_clock {
                true => literal.to_string().parse::<u32>().ok().map(u64::from),
                false => rewrite::nanoseconds(literal).and_then(|nanos| nanos.ok()?.try_into().ok()),
            };
            if let Some(ticks) = ticks {
                return quote!(__bt::Lasts<#ticks>);
            }
        }
        let (marker, clock) = (self.marker(), self.clock.clone());
        let ty = Spot::of(time).place(clock.clone());
        self.draws |= deviation.is_some();
        let codes: Vec<&[TokenTree]> =
            [Some(time), deviation.as_ref()].into_iter().flatten().map(Vec::as_slice).collect();
        self.evaluate((&marker, &clock), &codes, Mode::Setting, access, |codes| match codes {
            [time, by] => quote!({ let (__time, __by): (#ty, #ty) = (#time, #by); __bt::Some(__bt::deviate(__time, __by, __scope.rng)) }),
            _ => quote!({ let __time: #ty = #(#codes)*; __bt::Some(__time) }),
        });
        quote!(#marker)
    }
}
