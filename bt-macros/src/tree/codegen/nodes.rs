//! The type of each node.

use super::calls::Lender;
use super::gates::Need;
use super::info::Entry;
use super::piece::{Nesting, Piece};
use super::scope::{Home, Mode, conversion, touch};
use super::{Generator, balanced, number};
use crate::spot::Spot;
use crate::tokens::{label, list, stream, unwrapped};
use crate::tree::ast::{Code, Kind, Node, Time, Variable, Work};
use crate::tree::usage::{bound_names, rewrite};
use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, quote_spanned};

/// A service's expression, which is refused if it only builds a value with hooks.
fn without_hooks(code: &[TokenTree]) -> Code {
    if !matches!(unwrapped(code).last(), Some(TokenTree::Group(_))) || rewrite::may_diverge(code) {
        return code.to_vec();
    }
    let (spot, value) = (Spot::of(code), stream(&rewrite::own_braces(code)));
    list([spot.call(quote!(__bt::Probe::of), value), spot.place(quote!(.dropped()))].into_iter().collect())
}

impl Generator<'_> {
    pub(super) fn node(&mut self, node: &Node) -> Piece {
        let mut entry = self.table.open();
        self.check_reach(node);
        let piece = if node.children.is_empty() { self.leaf(node, &mut entry) } else { self.parent(node, &mut entry) };
        self.close_entry(node, entry);
        piece
    }

    fn leaf(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let id = number(entry.id);
        Piece::leaf(match &node.kind {
            Kind::Call(call) => return self.leaf_call(call, entry),
            Kind::Expression(code) => {
                let status = (quote!(__bt::LeafValue::status), quote!(__bt::Status));
                let (marker, usage) = self.converted(code, Mode::Action, status, &mut entry.access);
                let instant = !usage.leaves_early && rewrite::is_instant(code);
                quote!(__bt::Act<#id, #marker, #instant>)
            }
            Kind::Wait(time) => {
                let (marker, clock) = (self.time(time, &mut entry.access), &self.clock);
                let lens = self.lens(quote!(__bt::Stamp<#clock>));
                quote!(__bt::Wait<#id, #marker, #lens>)
            }
            Kind::Until(code) => {
                let (marker, _) = self.condition(code, &mut entry.access);
                quote!(__bt::Until<#id, #marker>)
            }
            _ => quote!(__bt::Until<#id, __bt::Never>),
        })
    }

    fn parent(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let child = &node.children[0];
        let rule = match &node.kind {
            Kind::Selector => {
                let above = std::mem::take(&mut self.gates.decorators);
                let piece = self.frame(Nesting::Else, node, entry);
                self.gates.decorators = above;
                return piece;
            }
            Kind::Sequence => return self.frame(Nesting::Then, node, entry),
            Kind::SimpleParallel { .. } | Kind::Parallel { .. } | Kind::Race => return self.parallel(node, entry),
            Kind::Random { .. } | Kind::Shuffle | Kind::Utility { .. } | Kind::Composite(_) => {
                return self.chooser(node, entry);
            }
            Kind::Match(scrutinee) => return self.matching(scrutinee, node, entry),
            Kind::When { .. } => return self.when(node, entry),
            Kind::On { message, .. } => return self.on(message, child, entry),
            Kind::Cooldown { .. } => return self.cooldown(node, entry),
            Kind::Decorator { call, .. } => return self.decorator(call, node, entry),
            Kind::Local(variable) => return self.local(variable, child, entry),
            Kind::Keep(variable) => return self.keep(variable, child, entry),
            Kind::Service { .. } => self.service(&node.kind, entry),
            Kind::Forever | Kind::Repeat(_) | Kind::Retry(_) | Kind::RepeatWhile(_) => self.looping(&node.kind, entry),
            Kind::TimeLimit(time) => {
                let (marker, clock) = (self.time(time, &mut entry.access), &self.clock);
                (quote!(__bt::TimeLimit<#marker>), Some(quote!(__bt::Limit<__bt::Stamp<#clock>>)))
            }
            Kind::Chance(chance) => {
                self.draws = true;
                let (marker, _) = self.converted(
                    chance,
                    Mode::Setting,
                    (quote!(__bt::Number::number), quote!(__bt::f32)),
                    &mut entry.access,
                );
                (quote!(__bt::Chance<#marker>), None)
            }
            _ => (quote!(__bt::Rewrite), None),
        };
        self.decorated(entry, &rule.0, rule.1, |this| this.node(child))
    }

    /// What `below` generates, under a rule that holds an `own` or nothing.
    pub(super) fn decorated(
        &mut self,
        entry: &Entry,
        rule: &TokenStream,
        own: Option<TokenStream>,
        below: impl FnOnce(&mut Self) -> Piece,
    ) -> Piece {
        let (mut child, hold) = match &own {
            None => (below(self), quote!(__bt::Stateless)),
            Some(own) => {
                let (child, data) = self.in_region(below);
                let lens = self.lens(quote!(__bt::Nest<#own, #data>));
                (child, quote!(__bt::Nested<#lens>))
            }
        };
        child.state_depth += if own.is_some() { 2 } else { 0 };
        let (id, inner) = (number(entry.id), child.ty.clone());
        self.piece(Nesting::Decorated, quote!(__bt::Decorated<#id, #rule, #hold, #inner>), &[child])
    }

    fn children(&mut self, nesting: Nesting, node: &Node) -> Piece {
        let children: Vec<_> = node.children.iter().map(|child| self.node(child)).collect();
        self.pairs(nesting, &children)
    }

    fn frame(&mut self, nesting: Nesting, node: &Node, entry: &Entry) -> Piece {
        let children = self.children(nesting, node);
        let (id, inner) = (number(entry.id), children.ty.clone());
        self.piece(Nesting::Frame, quote!(__bt::Frame<#id, #inner>), &[children])
    }

    fn parallel(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let tally = if let Kind::Parallel { need } = &node.kind {
            let (marker, lanes) = (self.marker(), number(node.children.len()));
            let need = need.clone().unwrap_or_else(|| list(quote!(#lanes)));
            let tally = |codes: &[TokenStream]| {
                let need = conversion(&need, quote!(__bt::Count::count), &codes[0]);
                quote!(__bt::Some(__bt::Tally::need(#need, #lanes)))
            };
            self.evaluate((&marker, &quote!(__bt::Tally)), &[&need], Mode::Setting, &mut entry.access, tally);
            quote!(#marker)
        } else {
            quote!(__bt::First)
        };
        let (mut lanes, data): (Vec<_>, Vec<_>) =
            node.children.iter().map(|child| self.in_region(|this| this.node(child))).unzip();
        let (shape, nodes) = (&self.shape, lanes.iter().map(|lane| &lane.ty));
        let ty = match node.kind {
            Kind::SimpleParallel { delayed } => Some(quote!(__bt::Escorted<#(#nodes,)* #delayed>)),
            _ => balanced(
                &nodes.map(|node| quote!(__bt::Once<#node>)).collect::<Vec<_>>(),
                &|left, right| quote!(__bt::Both<#left, #right>),
            ),
        };
        let strands: Vec<_> = data.iter().map(|data| quote!(__bt::Strand<__bt::LaneOf<#shape>, #data>)).collect();
        let state = balanced(&strands, &|left, right| quote!((#left, #right)));
        let (id, lens) = (number(entry.id), self.lens(quote!(__bt::Split<#state>)));
        let pairs = lanes.len().next_power_of_two().ilog2() as usize;
        lanes.iter_mut().for_each(|lane| lane.state_depth += 3 + pairs);
        self.piece(Nesting::Parallel, quote!(__bt::Parallel<#id, #tally, #lens, #ty>), &lanes)
    }

    fn chooser(&mut self, node: &Node, entry: &mut Entry) -> Piece {
        let count = node.children.len();
        self.draws |= matches!(node.kind, Kind::Random { .. } | Kind::Shuffle);
        let mut own = quote!(__bt::Order<#count>);
        let policy = match &node.kind {
            Kind::Random { weights, give_up } => {
                let weights = self.ranks(weights, entry);
                quote!(__bt::Random<#weights, #count, #give_up>)
            }
            Kind::Utility { scores } => {
                let scores = self.ranks(scores, entry);
                quote!(__bt::Utility<#scores, #count>)
            }
            Kind::Composite(call) => {
                let Lender { marker, ty, .. } = self.hooks(call, "Composite", Mode::Action, entry);
                let bytes = count.div_ceil(8);
                own = quote!(__bt::Choosing<#ty, #bytes>);
                quote!(__bt::Custom<#ty, #marker, #bytes>)
            }
            _ => quote!(__bt::Shuffle<#count>),
        };
        self.decorated(entry, &quote!(__bt::Chooser<#policy>), Some(own), |this| this.children(Nesting::Either, node))
    }

    /// A marker that gives each child's weight or score.
    fn ranks(&mut self, ranks: &[Option<Code>], entry: &mut Entry) -> proc_macro2::Ident {
        let (marker, count, one) = (self.marker(), ranks.len(), list(quote!(1)));
        let codes: Vec<&[TokenTree]> = ranks.iter().map(|rank| rank.as_deref().unwrap_or(&one)).collect();
        let all = |values: &[TokenStream]| {
            let number = |(code, value)| conversion(code, quote!(__bt::Number::number), value);
            let numbers = codes.iter().copied().zip(values).map(number);
            quote!(__bt::Some([#(#numbers),*]))
        };
        self.evaluate((&marker, &quote!([__bt::f32; #count])), &codes, Mode::Setting, &mut entry.access, all);
        marker
    }

    fn matching(&mut self, scrutinee: &Code, node: &Node, entry: &mut Entry) -> Piece {
        let arms = node.children.iter().filter_map(|arm| {
            if let Kind::Arm { pattern, guard, end } = &arm.kind { Some((arm, pattern, (guard, *end))) } else { None }
        });
        let binds = arms.clone().any(|(_, pattern, _)| !bound_names(pattern).is_empty());
        let value = match self.key(scrutinee) {
            Some(key) if key.by_reference => key.borrowed(),
            Some(key) if binds => key.cloned(&self.type_of(&key, Need::Binding)),
            Some(key) => key.place,
            None => stream(scrutinee),
        };
        let cases = arms.clone().enumerate().map(|(index, (_, pattern, (guard, end)))| {
            let (used, guard, index) = (touch(pattern), guard.iter().map(|guard| stream(guard)), number(index));
            let pattern = stream(pattern);
            // rustc offers to add a missing arm after the `end` of the last.
            quote_spanned!(end=> #pattern #(if #guard)* => { #used #index },)
        });
        let (marker, which) = (self.marker(), list(quote_spanned!(node.span=> match #value { #(#cases)* })));
        self.evaluate(
            (&marker, &quote!(__bt::usize)),
            &[&which],
            Mode::Condition,
            &mut entry.access,
            |code| quote!(__bt::Some(#(#code)*)),
        );

        self.decorated(entry, &quote!(__bt::Match<#marker>), None, |this| {
            let arms = arms.map(|(arm, pattern, _)| {
                let entry = this.table.open();
                let bound = |this: &mut Self| this.bind_pattern(&entry, pattern, scrutinee, &arm.children[0]);
                let piece = this.decorated(&entry, &quote!(__bt::Rewrite), None, bound);
                this.close_entry(arm, entry);
                piece
            });
            let arms: Vec<_> = arms.collect();
            this.pairs(Nesting::Either, &arms)
        })
    }

    fn local(&mut self, Variable { name, ty, value }: &Variable, child: &Node, entry: &mut Entry) -> Piece {
        let (marker, stored) = (self.marker(), quote!(__bt::Local<#ty>));
        let made = |value: &[TokenStream]| quote!({ let __value: #ty = #(#value)*; __bt::Some(__bt::Local(__bt::Some(__value))) });
        self.evaluate((&marker, &stored), &[value], Mode::Action, &mut entry.access, made);
        let home = Home::Local(name.clone(), self.contexts.len());
        self.decorated(entry, &quote!(__bt::Rewrite), None, |this| {
            this.bind(entry, home, &stored, (&marker, &quote!(__bt::Unseen)), child)
        })
    }

    fn keep(&mut self, Variable { name, ty, value }: &Variable, child: &Node, entry: &mut Entry) -> Piece {
        let (marker, place) = (self.marker(), self.state.keep(&quote!(#ty)));
        let made = |value: &[TokenStream]| quote!(__bt::Some(if #place.is_none() { let __value: #ty = #(#value)*; #place = __bt::Some(__value); }));
        self.evaluate((&marker, &quote!(())), &[value], Mode::Setting, &mut entry.access, made);
        let home = Home::Kept(name.clone(), place);
        self.decorated(entry, &quote!(__bt::Keep<#marker>), None, |this| {
            this.with_variable(home, None, |this| this.node(child))
        })
    }

    /// A service's rule, and what it holds.
    fn service(&mut self, kind: &Kind, entry: &mut Entry) -> (TokenStream, Option<TokenStream>) {
        let Kind::Service { work, period, on_entry, restart_timer } = kind else { return Default::default() };
        let (work, own, knows_dt) = match work {
            Work::Expression(code) => {
                let discard = (quote!(__bt::discard), quote!(()));
                let (marker, usage) = self.converted(&without_hooks(code), Mode::Action, discard, &mut entry.access);
                (quote!(__bt::Function<#marker>), None, usage.knows_dt)
            }
            Work::Typed(call) => {
                let Lender { marker, ty, knows_dt, .. } = self.hooks(call, "Service", Mode::Action, entry);
                (quote!(__bt::Typed<#ty, #marker>), Some(ty), knows_dt)
            }
        };
        let default = Time { time: list(quote!(500ms)), deviation: Some(list(quote!(100ms))) };
        let period = self.time(period.as_ref().unwrap_or(&default), &mut entry.access);
        self.reserve(entry, 1 + usize::from(knows_dt), 1 + usize::from(knows_dt));
        (quote!(__bt::Serve<#work, #period, #on_entry, #restart_timer, #knows_dt>), own)
    }

    /// A loop's rule, and what it holds.
    fn looping(&mut self, kind: &Kind, entry: &mut Entry) -> (TokenStream, Option<TokenStream>) {
        self.reserve(entry, 1, 0);
        match kind {
            Kind::Repeat(Some(count)) | Kind::Retry(Some(count)) => {
                let left = if label(count).parse::<u8>().is_ok() { quote!(__bt::u8) } else { quote!(__bt::u32) };
                let left = quote!(__bt::Laps<#left>);
                let count = self.count(count, &mut entry.access);
                (quote!(__bt::Loop<#left, #count, __bt::Always>), Some(left))
            }
            Kind::RepeatWhile(condition) => {
                let (marker, _) = self.condition(condition, &mut entry.access);
                (quote!(__bt::Loop<__bt::Nothing, __bt::Always, #marker>), None)
            }
            _ => (quote!(__bt::Loop<__bt::Nothing, __bt::Always, __bt::Always>), None),
        }
    }
}
