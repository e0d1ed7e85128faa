//! `tree!`: parse, check, and generate.

mod ast;
mod check;
mod codegen;
mod parse;
mod usage;

use crate::errors::Errors;
use crate::tokens::{At, list, nested_beyond, stream};
use parse::cfg::Cfgs;
use proc_macro2::{Delimiter, TokenStream};

/// The stages recurse into brackets, and must not run out of stack.
const MAX_BRACKETS: usize = 256;

pub fn expand(input: TokenStream) -> TokenStream {
    if let Some(span) = nested_beyond(input.clone(), MAX_BRACKETS) {
        return syn::Error::new(span, format!("brackets nest {MAX_BRACKETS} deep at most")).into_compile_error();
    }
    let tokens = list(input);
    let (mut cfgs, mut rest) = Cfgs::read(&tokens);
    let (mut output, mut errors) = (TokenStream::new(), Errors::default());
    let declarations = stream(rest);
    loop {
        // A tree ends with its body.
        let end =
            (0..rest.len()).find(|&at| rest.group(at, Delimiter::Brace).is_some()).map_or(rest.len(), |at| at + 1);
        if let Some(mut tree) = parse::tree(&rest[..end], &mut cfgs, &mut errors) {
            if cfgs.are_settled() {
                check::check(&mut tree, &mut errors);
                output.extend(codegen::generate(&mut tree, &mut errors));
            }
        }
        rest = &rest[end..];
        if rest.is_empty() {
            break;
        }
    }
    cfgs.settle(&declarations).unwrap_or_else(|| [output, errors.into_tokens()].into_iter().collect())
}
