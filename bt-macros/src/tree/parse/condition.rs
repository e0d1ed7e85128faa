//! Conditions, and the `let`s in them.

use crate::errors::Errors;
use crate::spot::generated;
use crate::tokens::{At, is_type_name, list, mentions, stream};
use crate::tree::ast::{Code, Condition, Pattern};
use crate::tree::usage::bindings;
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote_spanned;

/// Each nests what follows it.
const MAX_LETS: usize = 32;

/// Is there an `&&` here that joins two conditions? The first may be a half-typed `bb.`.
fn joins(tokens: &[TokenTree], at: usize) -> bool {
    let before = at.wrapping_sub(1);
    tokens.joint(at, '&', '&') && (tokens.follows_operand(at) || tokens.punct(before, '.') || tokens.punct(before, '>'))
}

fn is_if(tokens: &[TokenTree], at: usize) -> bool {
    tokens.word(at, "if") || tokens.word(at, "while")
}

/// Where a whole `if` expression begins, whose `let`s are its own, or else the end.
fn own_end(tokens: &[TokenTree]) -> usize {
    let has_block = |from| (from..tokens.len()).any(|at| tokens.group(at, Delimiter::Brace).is_some());
    (0..tokens.len()).find(|&at| is_if(tokens, at)).filter(|&at| has_block(at)).unwrap_or(tokens.len())
}

/// Is this `Some(x)`, `(x, y)` or the like?
fn is_binding_pattern(tokens: &[TokenTree]) -> bool {
    let has_shape = match tokens {
        [.., TokenTree::Ident(name), TokenTree::Group(_)] => is_type_name(&name.to_string()),
        _ => matches!(tokens, [TokenTree::Group(_)]),
    };
    has_shape && !bindings(tokens).is_empty()
}

/// Reports the near misses of `let`, `==` and `&&`, and gives what was meant.
fn mended(tokens: &[TokenTree], errors: &mut Errors) -> Code {
    let (mut code, mut term, mut at, end) = (Code::new(), 0, 0, own_end(tokens));
    while at < end {
        let (span, mut next) = (tokens[at].span(), tokens.after(at).min(end));
        // Whether the term so far has a `let` that waits for its `=`.
        let in_pattern = |code: &Code| {
            (term..code.len()).any(|at| code.word(at, "let")) && !(term..code.len()).any(|at| code.equals(at))
        };
        if is_if(tokens, at) && at == term && at + 1 < end {
            errors.at(span, format!("a condition stands alone: remove `{}`", tokens[at]));
        } else if tokens.word(at, "if") && at + 1 < end {
            errors.at(span, "conditions are joined by `&&`: write that in place of `if`");
            code.extend(quote_spanned!(span=> &&));
            term = code.len();
        } else if tokens.joint(at, '=', '=') && in_pattern(&code) {
            errors.at(span, "a `let` matches with `=`: write that in place of `==`");
            code.extend(quote_spanned!(span=> =));
            next = at + 2;
        } else if tokens.punct(at, '=') && tokens.equals(at) && !in_pattern(&code) {
            let left = &code[term..];
            if is_binding_pattern(left) {
                errors.at(left[0].span(), "a pattern needs `let`: write that before it");
                code.splice(term..term, quote_spanned!(left[0].span()=> let));
                code.extend(quote_spanned!(span=> =));
            } else {
                errors.at(span, "a condition cannot assign: to compare, write `==`");
                code.extend(quote_spanned!(span=> ==));
            }
        } else {
            code.extend_from_slice(&tokens[at..next]);
            term = if joins(tokens, at.wrapping_sub(1)) { code.len() } else { term };
        }
        at = next;
    }
    code.extend_from_slice(&tokens[at.min(tokens.len())..]);
    code
}

/// A condition, cut before each `&& let`. Each link comes with its tokens.
pub fn links(tokens: &[TokenTree], errors: &mut Errors) -> Option<Vec<(Condition, Code)>> {
    let bracketed = tokens.group(0, Delimiter::Parenthesis).filter(|_| tokens.len() == 1);
    let inside = bracketed.map(|group| list(group.stream())).filter(|inside| inside.word(0, "let"));
    let code = mended(inside.as_deref().unwrap_or(tokens), errors);
    let lets: Vec<_> = (0..own_end(&code)).filter(|&at| code.word(at, "let")).collect();
    if let Some(&at) = lets.get(MAX_LETS) {
        errors.at(code[at].span(), format!("a condition has {MAX_LETS} `let`s at most: move some to a function"));
        return None;
    }
    if let Some(&at) = lets.iter().find(|&&at| at > 0 && !joins(&code, at.wrapping_sub(2))) {
        errors.at(code[at].span(), "a `let` can be joined only by `&&`: write `matches!(value, pattern)` for this");
        return None;
    }
    let or = At::find(&*code, |at| code.joint(at, '|', '|') && code.follows_operand(at));
    if let Some(at) = or.filter(|&at| !lets.is_empty() && at < own_end(&code)) {
        errors.at(code[at].span(), "a `let` can be joined only by `&&`: put `a || b` in parentheses");
        return None;
    }
    let starts: Vec<_> = [0].into_iter().chain(lets.into_iter().filter(|&at| at > 0)).collect();
    let ends = starts[1..].iter().map(|start| start - 2).chain([code.len()]);
    let link = |(&start, end): (&usize, usize)| {
        let link = &code[start..end];
        let condition = match link.word(0, "let") {
            true => Condition::Let(pattern(&link[1..], link[0].span(), errors)?),
            false => Condition::Plain(link.to_vec()),
        };
        Some((condition, link.to_vec()))
    };
    starts.iter().zip(ends).map(link).collect()
}

/// The links as one `bool`.
pub fn joined(links: &[(Condition, Code)]) -> Code {
    let all = links.iter().rev().fold(None, |rest: Option<TokenStream>, (condition, tokens)| {
        let span = tokens.first().map_or_else(Span::call_site, |first| generated(first.span()));
        let and = |code: &Code| match (stream(code), &rest) {
            (code, Some(rest)) => quote_spanned!(span=> (#code) && #rest),
            (code, None) => code,
        };
        Some(match condition {
            Condition::Plain(code) => and(code),
            Condition::Let(Pattern { pattern, key, filter }) => {
                let then = filter.as_ref().map(and).or(rest).unwrap_or_else(|| quote_spanned!(span=> true));
                quote_spanned!(span=> if let #(#pattern)* = #(#key)* { #then } else { false })
            }
        })
    });
    list(all.unwrap_or_default())
}

/// The condition of `#[repeat_while]`. A name that it binds and does not use was meant for the loop's body.
pub fn of_loop(tokens: &[TokenTree], errors: &mut Errors) -> Option<Code> {
    let links = links(tokens, errors)?;
    for (at, (condition, _)) in links.iter().enumerate() {
        let Condition::Let(Pattern { pattern, filter, .. }) = condition else { continue };
        let later = || filter.iter().chain(links[at + 1..].iter().map(|(_, code)| code));
        let is_used = |name: &Ident| later().any(|code| mentions(stream(code), &|word| word == name));
        if let Some(name) = bindings(pattern).iter().find(|name| !name.to_string().starts_with('_') && !is_used(name)) {
            let advice = "write `_`, and bind it with a `#[when(let ..)]` below";
            errors.at(name.span(), format!("`repeat_while` does not bind `{name}` for its node: {advice}"));
            return None;
        }
    }
    Some(joined(&links))
}

/// What `#[on]` takes, with or without a `let`.
pub fn message(tokens: &[TokenTree], errors: &mut Errors) -> Option<Pattern> {
    let span = tokens.first()?.span();
    let has_let = tokens.word(usize::from(is_if(tokens, 0)), "let");
    let with_let: Code = quote_spanned!(span=> let).into_iter().filter(|_| !has_let).chain(tokens.to_vec()).collect();
    let mut links = links(&with_let, errors)?;
    if let Some((_, extra)) = links.get(1) {
        errors.at(extra[0].span(), "`on` matches one message: put this in a `#[when(let ..)]` of its own");
        return None;
    }
    if let (Condition::Let(pattern), _) = links.pop()? { Some(pattern) } else { None }
}

/// `pattern = bb.key`, and perhaps `&& filter`.
fn pattern(tokens: &[TokenTree], span: Span, errors: &mut Errors) -> Option<Pattern> {
    let Some(equals) = (1..tokens.len().saturating_sub(1)).find(|&at| tokens.equals(at)) else {
        errors.at(span, "expected a pattern and a key, such as `Some(enemy) = bb.enemy`");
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
