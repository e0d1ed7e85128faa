//! Decorators and services.

use super::Parser;
use super::call::{call, starts_with_type, type_call};
use super::condition;
use super::node::COMPOSITES;
use super::options::Options;
use super::stray::{constructor, lends};
use crate::spot::line;
use crate::tokens::{At, label, list, split_commas, unwrapped};
use crate::tree::ast::{Code, Kind, Node, Param, Time, Work};
use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use quote::quote;

pub const ATTRIBUTES: [&str; 20] = [
    "when",
    "on",
    "cooldown",
    "service",
    "decorator",
    "time_limit",
    "forever",
    "repeat",
    "retry",
    "repeat_while",
    "invert",
    "force_success",
    "force_failure",
    "chance",
    "scope",
    "carry_on",
    "local",
    "keep",
    "weight",
    "score",
];

impl Parser<'_> {
    /// Wraps `child` in what the attribute stands for. A `#[weight]` or `#[score]` goes to `rank` instead.
    pub(super) fn attribute(
        &mut self,
        attribute: &Group,
        child: Node,
        ranked: Option<&str>,
        rank: &mut Option<Code>,
    ) -> Node {
        let tokens = unwrapped(&list(attribute.stream()));
        let span = tokens.first().map_or_else(|| attribute.span(), TokenTree::span);
        let (name, inside) = match (tokens.ident(0), tokens.group(1, Delimiter::Parenthesis), tokens.len()) {
            // A decorator's type can stand alone.
            _ if starts_with_type(&tokens) && !self.means_built_in(&tokens, &ATTRIBUTES) => {
                (Ident::new("decorator", span), tokens.clone())
            }
            (Some(name), None, 1) => (name.clone(), Vec::new()),
            (Some(name), Some(inside), 2) => (name.clone(), list(inside.stream())),
            _ => {
                self.errors.at(span, "an attribute is written `#[name]` or `#[name(value, option = ..)]`");
                return self.with_lost_names(&tokens, child);
            }
        };
        let mut word = name.to_string();
        if COMPOSITES.contains(&&*word) {
            self.errors.at(span, format!("`{word}` is a composite: write `{word} {{ .. }}` around its children"));
            return child;
        }
        if !ATTRIBUTES.contains(&&*word) {
            let Some(near) = self.errors.unknown(span, "attribute", &word, &ATTRIBUTES) else {
                return self.with_lost_names(&inside, child);
            };
            word = near.to_owned();
        }
        let name = Ident::new(&word, name.span());
        if word == "local" || word == "keep" {
            return self.variables(&name, &inside, child);
        }

        let mut options = Options::new(&name, &inside, self.errors);
        if word == "weight" || word == "score" {
            let home = if word == "weight" { "random" } else { "utility" };
            if ranked != Some(&word) {
                options.errors.at(span, format!("`#[{word}]` goes on a child of `{home} {{ .. }}`"));
            } else if rank.is_some() {
                options.errors.at(span, format!("this child has two `#[{word}]`s: remove one"));
            }
            *rank = options.required("2").or_else(|| Some(list(quote!(1))));
            options.finish();
            return child;
        }
        let kinds = match word.as_str() {
            "when" => guards(&mut options),
            _ => {
                let value = split_commas(&inside).first().map(|value| label(value));
                kind(&word, &mut options, &self.params).map(|kind| vec![(kind, value)])
            }
        };
        options.finish();
        let Some(kinds) = kinds else { return self.with_lost_names(&inside, child) };
        kinds.into_iter().rev().fold(child, |child, (kind, value)| {
            let label = value.map_or_else(|| word.clone(), |value| format!("{word}({value})"));
            let kind = self.configured(kind);
            self.without_mut(Node { kind, span, line: line(&tokens), label, children: vec![child] })
        })
    }
}

/// A guard for each link of the condition, with that link's text.
fn guards(options: &mut Options<'_>) -> Option<Vec<(Kind, Option<String>)>> {
    let (condition, abort) = (options.required("bb.health < 20"), options.abort());
    let notify = options.choice("notify", "notify mode", &["result", "value"]);
    let (mut on_value, poll) =
        (notify.filter(|&(mode, _)| mode == "value").map(|(_, span)| span), options.flag("poll"));
    let links = condition::links(&condition?, options.errors)?;
    if let Some(span) = on_value.take_if(|_| links.len() > 1) {
        let advice = "give each `let` a `#[when(let ..)]` of its own, and put this on those that need it";
        options.errors.at(span, format!("`notify = value` goes with one `let`, at the front: {advice}"));
    }
    let guard = |(condition, code): (_, Code)| (Kind::When { condition, abort, on_value, poll }, Some(label(&code)));
    Some(links.into_iter().map(guard).collect())
}

/// What a service does. What would do nothing is a mistake.
fn work(code: Code, options: &mut Options<'_>, params: &[Param]) -> Option<Work> {
    let tokens = unwrapped(&code);
    let is_name = |at| tokens.ident(at).is_some() || tokens.punct(at, ':') || tokens.punct(at, '.');
    let is_path = (0..tokens.len()).all(is_name) && tokens.ident(tokens.len().wrapping_sub(1)).is_some();
    // `Lamp` and `Lamp::new(3)` can do nothing by themselves, so they are service types without arguments.
    let is_type = is_path || constructor(&tokens).is_some_and(|args| !lends(args, params));
    if let Some(call) = if is_type { type_call(&tokens) } else { call(&tokens) } {
        return Some(Work::Typed(call));
    }
    if tokens.punct(usize::from(tokens.word(0, "move")), '|') {
        options.errors.at(code[0].span(), "this closure is never called: write just its body");
        return None;
    }
    if is_path {
        let advice = "write a call with its arguments, or an assignment";
        options.errors.at(code[0].span(), format!("naming `{}` runs nothing: {advice}", label(&tokens)));
    }
    Some(Work::Expression(code))
}

fn kind(name: &str, options: &mut Options<'_>, params: &[Param]) -> Option<Kind> {
    Some(match name {
        "on" => {
            let (message, abort) = (options.required("Noise(at) = bb.inbox")?, options.abort());
            Kind::On { message: condition::message(&message, options.errors)?, abort }
        }
        "cooldown" => {
            let (time, after_success) = (options.required("2s"), options.switch("after", "any", "success"));
            let (key, abort) = (options.value("key"), options.abort());
            Kind::Cooldown { time: time?, after_success, key, abort }
        }
        "decorator" => {
            let (value, abort) = (options.required("InCone::new(45.0)(body)")?, options.abort());
            let call = type_call(&value);
            if call.is_none() {
                let message = "expected a `#[decorator]` type: for a plain condition, write `#[when(..)]`";
                options.errors.at(value[0].span(), message);
            }
            Kind::Decorator { call: call?, abort }
        }
        "service" => {
            let (code, every) = (options.required("look(body), every = 200ms"), options.value("every"));
            let deviation = options.value("deviation");
            if let (None, Some(deviation)) = (&every, &deviation) {
                options.errors.at(deviation[0].span(), "a deviation needs a period: add `every = ..`");
            }
            let (on_entry, restart_timer) = (options.flag("on_entry"), options.flag("restart_timer"));
            let work = work(code?, options, params)?;
            Kind::Service { work, period: every.map(|time| Time { time, deviation }), on_entry, restart_timer }
        }
        "time_limit" => Kind::TimeLimit(options.time()?),
        "forever" => Kind::Forever,
        "repeat" => Kind::Repeat(options.optional()),
        "retry" => Kind::Retry(options.optional()),
        "repeat_while" => Kind::RepeatWhile(condition::of_loop(&options.required("bb.ammo > 0")?, options.errors)?),
        "invert" => Kind::Invert,
        "force_success" => Kind::ForceSuccess,
        "force_failure" => Kind::ForceFailure,
        "chance" => Kind::Chance(options.required("0.25")?),
        "carry_on" => Kind::CarryOn,
        _ => Kind::Scope,
    })
}
