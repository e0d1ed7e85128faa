//! Decorators and services.

use super::Parser;
use super::call::{call, starts_with_type, type_call};
use super::options::Options;
use crate::errors::Errors;
use crate::spot::line;
use crate::tokens::{At, label, list, split_commas, stream, unwrapped};
use crate::tree::ast::{Code, Condition, Kind, Node, Pattern, Time, Variable, Work};
use crate::tree::usage::rewrite::is_instant;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::Token;
use syn::parse::{ParseStream, Parser as _};

const ATTRIBUTES: [&str; 20] = [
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
            _ if starts_with_type(&tokens) => (Ident::new("decorator", span), tokens.clone()),
            (Some(name), None, 1) => (name.clone(), Vec::new()),
            (Some(name), Some(inside), 2) => (name.clone(), list(inside.stream())),
            _ => {
                self.errors.at(span, "an attribute is written `#[name]` or `#[name(value, option = ..)]`");
                return child;
            }
        };
        let mut word = name.to_string();
        if !ATTRIBUTES.contains(&&*word) {
            let Some(near) = self.errors.unknown(span, "attribute", &word, &ATTRIBUTES) else { return child };
            word = near.to_owned();
        }
        let name = Ident::new(&word, name.span());
        if word == "local" || word == "keep" {
            return self.variables(&name, &inside, child);
        }

        let mut options = Options::new(&name, &inside, self.errors);
        let kind = if word == "weight" || word == "score" {
            let home = if word == "weight" { "random" } else { "utility" };
            if ranked != Some(&word) {
                options.errors.at(span, format!("`#[{word}]` goes on a child of `{home} {{ .. }}`"));
            } else if rank.is_some() {
                options.errors.at(span, format!("this child has two `#[{word}]`s: remove one"));
            }
            *rank = options.required("2").or_else(|| Some(list(quote!(1))));
            None
        } else {
            kind(&word, &mut options)
        };
        options.finish();
        let label = match split_commas(&inside).first() {
            Some(value) => format!("{word}({})", label(value)),
            None => word,
        };
        match kind {
            Some(kind) => Node { kind, span, line: line(&tokens), label, children: vec![child] },
            None => child,
        }
    }

    /// `name: Type = value, ..`: a node for each.
    fn variables(&mut self, attribute: &Ident, mut tokens: &[TokenTree], child: Node) -> Node {
        let head = |input: ParseStream<'_>| {
            let name: Ident = input.parse()?;
            let ty = match input.parse::<Option<Token![:]>>()? {
                Some(_) => input.parse()?,
                None => Errors::as_type(name.span(), format!("a variable needs a type: write `{name}: Type = ..`")),
            };
            input.parse::<Token![=]>()?;
            Ok((name, ty, list(input.parse::<TokenStream>()?)))
        };
        let mut variables = Vec::new();
        while !tokens.is_empty() || variables.is_empty() {
            let Some((name, ty, rest)) = head.parse2(stream(tokens)).ok().filter(|(.., rest)| !rest.is_empty()) else {
                let span = tokens.first().map_or_else(|| attribute.span(), TokenTree::span);
                self.errors.at(span, format!("a variable needs a type and a value: `#[{attribute}(next: u8 = 0)]`"));
                break;
            };
            let value = split_commas(&rest)[0].to_vec();
            let (own, later) = tokens.split_at(tokens.len() - (rest.len() - value.len()).min(tokens.len()));
            variables.push((format!("{attribute}({})", label(own)), Variable { name, ty, value }));
            tokens = later.get(1..).unwrap_or(&[]);
        }
        variables.into_iter().rev().fold(child, |child, (label, variable)| {
            let kind = if attribute == "local" { Kind::Local(variable) } else { Kind::Keep(variable) };
            Node { kind, span: attribute.span(), line: attribute.span(), label, children: vec![child] }
        })
    }
}

fn kind(name: &str, options: &mut Options<'_>) -> Option<Kind> {
    Some(match name {
        "when" => {
            let (condition, abort) = (options.required("bb.health < 20"), options.abort());
            let notify = options.choice("notify", "notify mode", &["result", "value"]);
            let (on_value, poll) =
                (notify.filter(|&(mode, _)| mode == "value").map(|(_, span)| span), options.flag("poll"));
            let mut condition = condition?;
            if let Some(at) = (0..condition.len()).find(|&at| condition.equals(at) && is_instant(&condition)) {
                options.errors.at(condition[at].span(), "a condition cannot assign: to compare, write `==`");
                condition.splice(at..=at, quote_spanned!(condition[at].span()=> ==));
            }
            let condition = match condition.word(0, "let") {
                true => Condition::Let(pattern(&condition[1..], condition[0].span(), options)?),
                false => Condition::Plain(condition),
            };
            Kind::When { condition, abort, on_value, poll }
        }
        "on" => {
            let (message, abort) = (options.required("Noise(at) = bb.inbox")?, options.abort());
            Kind::On { message: pattern(&message, message[0].span(), options)?, abort }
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
            let (work, every) = (options.required("look(body), every = 200ms"), options.value("every"));
            let deviation = options.value("deviation");
            if let (None, Some(deviation)) = (&every, &deviation) {
                options.errors.at(deviation[0].span(), "a deviation needs a period: add `every = ..`");
            }
            let (on_entry, restart_timer, work) = (options.flag("on_entry"), options.flag("restart_timer"), work?);
            let work = call(&work).map_or(Work::Expression(work), Work::Typed);
            Kind::Service { work, period: every.map(|time| Time { time, deviation }), on_entry, restart_timer }
        }
        "time_limit" => Kind::TimeLimit(options.time()?),
        "forever" => Kind::Forever,
        "repeat" => Kind::Repeat(options.optional()),
        "retry" => Kind::Retry(options.optional()),
        "repeat_while" => Kind::RepeatWhile(options.required("bb.ammo > 0")?),
        "invert" => Kind::Invert,
        "force_success" => Kind::ForceSuccess,
        "force_failure" => Kind::ForceFailure,
        "chance" => Kind::Chance(options.required("0.25")?),
        "carry_on" => Kind::CarryOn,
        _ => Kind::Scope,
    })
}

/// `pattern = bb.key`, and perhaps `&& filter`.
fn pattern(tokens: &[TokenTree], span: proc_macro2::Span, options: &mut Options<'_>) -> Option<Pattern> {
    let Some(equals) = (1..tokens.len().saturating_sub(1)).find(|&at| tokens.equals(at)) else {
        options.errors.at(span, "expected a pattern and a key, such as `Some(enemy) = bb.enemy`");
        return None;
    };
    let value = &tokens[equals + 1..];
    let and = (1..value.len()).find(|&at| value.joint(at, '&', '&'));
    Some(Pattern {
        pattern: tokens[..equals].to_vec(),
        key: value[..and.unwrap_or(value.len())].to_vec(),
        filter: and.map(|at| value[at + 2..].to_vec()),
    })
}
