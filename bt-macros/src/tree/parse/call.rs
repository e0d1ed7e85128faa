//! Tells a call of a type from an ordinary expression.

use crate::tokens::{At, is_type_name, list, name, split_commas, unwrapped};
use crate::tree::ast::Call;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The index after the path at the front, and the end of each of its segments with whether that names a type.
fn path(tokens: &[TokenTree]) -> Vec<(usize, bool)> {
    let mut segments = Vec::new();
    let mut at = if tokens.joint(0, ':', ':') { 2 } else { 0 };
    loop {
        let is_type = match tokens.get(at) {
            Some(TokenTree::Ident(ident)) => {
                is_type_name(&name(ident)) && !["Some", "Ok", "Err"].iter().any(|it| ident == it)
            }
            // A `macro_rules!` fragment.
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::None && at == 0 => {
                let inside = list(group.stream());
                match path(&inside).last() {
                    Some(&(end, is_type)) if end == inside.len() => is_type,
                    _ => return segments,
                }
            }
            _ => return segments,
        };
        at += 1;
        if tokens.joint(at, ':', ':') && tokens.punct(at + 2, '<') {
            at = tokens.after_angles(at + 2);
        }
        segments.push((at, is_type));
        if !tokens.joint(at, ':', ':') {
            return segments;
        }
        at += 2;
    }
}

/// `Type(args)`, `Type::new(..)(args)`, `Type(..)(args)` or `Type { .. }(args)`.
pub fn call(tokens: &[TokenTree]) -> Option<Call> {
    let tokens = unwrapped(tokens);
    let (segments, last) = (path(&tokens), tokens.len().checked_sub(1)?);
    let args = tokens.group(last, Delimiter::Parenthesis)?;
    let &(path_end, ends_in_type) = segments.last()?;
    let built = last > path_end;
    if built && !(is_builder(&tokens[path_end..last])) || !built && !ends_in_type {
        return None;
    }
    // `Gait::Run(..)` is a variant of `Gait`.
    let type_end = segments.iter().find(|&&(_, is_type)| is_type)?.0;
    if !built && type_end != path_end {
        return None;
    }
    Some(Call {
        ty: tokens[..type_end].to_vec(),
        build: built.then(|| tokens[..last].to_vec()),
        args: split_commas(&list(args.stream())).into_iter().map(<[_]>::to_vec).collect(),
        span: tokens[0].span(),
        args_span: args.span_close(),
    })
}

/// `(..)` or `{ .. }`, then any `.method(..)`s.
fn is_builder(tokens: &[TokenTree]) -> bool {
    let is_method = |call: &[TokenTree]| call.punct(0, '.') && call.group(2, Delimiter::Parenthesis).is_some();
    matches!(tokens.first(), Some(TokenTree::Group(_))) && tokens[1..].chunks(3).all(is_method)
}

/// The same, where a type is expected, so that `Type` and `Type::new(..)` need no second list.
pub fn type_call(tokens: &[TokenTree]) -> Option<Call> {
    call(tokens).or_else(|| {
        let mut tokens = unwrapped(tokens);
        let mut args = Group::new(Delimiter::Parenthesis, TokenStream::new());
        args.set_span(tokens.last()?.span());
        tokens.push(args.into());
        call(&tokens)
    })
}

/// Does this begin with a type's name?
pub fn starts_with_type(tokens: &[TokenTree]) -> bool {
    path(tokens).iter().any(|&(_, is_type)| is_type)
}
