//! Reading the user's Rust as tokens. It is never parsed in full, so that a half-typed expression still reaches rustc
//! and rust-analyzer.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

pub const PRIMITIVES: [&str; 15] =
    ["bool", "char", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "f32", "f64", "str"];

pub fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// The tokens inside a `macro_rules!` fragment, if that is all that there is.
pub fn unwrapped(tokens: &[TokenTree]) -> Vec<TokenTree> {
    match tokens {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => unwrapped(&list(group.stream())),
        _ => tokens.to_vec(),
    }
}

/// An identifier's name, without `r#`.
pub fn name(ident: &Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map_or_else(|| name.clone(), str::to_owned)
}

pub fn is_type_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: [&str; 22] = [
        "as", "async", "break", "const", "continue", "dyn", "else", "false", "for", "if", "in", "let", "loop", "match",
        "move", "mut", "ref", "return", "true", "unsafe", "while", "_",
    ];
    KEYWORDS.contains(&word)
}

/// Questions about the token at an index, which may be out of range.
pub trait At {
    fn punct(&self, at: usize, char: char) -> bool;
    fn joint(&self, at: usize, first: char, second: char) -> bool;
    fn ident(&self, at: usize) -> Option<&Ident>;
    fn word(&self, at: usize, word: &str) -> bool;
    fn group(&self, at: usize, delimiter: Delimiter) -> Option<&Group>;
    /// Is it a lone `=`?
    fn equals(&self, at: usize) -> bool;
    /// Does an operand end just before it?
    fn follows_operand(&self, at: usize) -> bool;
    /// The index after the `>` that closes the `<` here.
    fn after_angles(&self, at: usize) -> usize;
    /// The index after this token, or after the generic arguments or closure parameters that it opens.
    fn after(&self, at: usize) -> usize;
    /// The first index, outside any generic arguments and closure parameters, for which `found` holds.
    fn find(&self, found: impl FnMut(usize) -> bool) -> Option<usize>;
}

impl At for [TokenTree] {
    fn punct(&self, at: usize, char: char) -> bool {
        matches!(self.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == char)
    }

    fn joint(&self, at: usize, first: char, second: char) -> bool {
        matches!(self.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == first && punct.spacing() == Spacing::Joint)
            && self.punct(at + 1, second)
    }

    fn ident(&self, at: usize) -> Option<&Ident> {
        if let Some(TokenTree::Ident(ident)) = self.get(at) { Some(ident) } else { None }
    }

    fn word(&self, at: usize, word: &str) -> bool {
        self.ident(at).is_some_and(|ident| ident == word)
    }

    fn group(&self, at: usize, delimiter: Delimiter) -> Option<&Group> {
        match self.get(at) {
            Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group),
            _ => None,
        }
    }

    fn equals(&self, at: usize) -> bool {
        let ends_operator = "=!<>+-*/%^&|.".chars().any(|first| self.joint(at.wrapping_sub(1), first, '='));
        self.punct(at, '=') && !ends_operator && !self.joint(at, '=', '=') && !self.joint(at, '=', '>')
    }

    fn follows_operand(&self, at: usize) -> bool {
        match self.get(at.wrapping_sub(1)) {
            Some(TokenTree::Ident(ident)) => {
                let word = ident.to_string();
                !is_keyword(&word) || word == "true" || word == "false" || word == "_"
            }
            Some(TokenTree::Punct(punct)) => punct.as_char() == '?',
            other => other.is_some(),
        }
    }

    fn after_angles(&self, at: usize) -> usize {
        let mut depth = 0_usize;
        for index in at..self.len() {
            if self.punct(index, '<') {
                depth += 1;
            } else if self.punct(index, '>') && !self.joint(index.wrapping_sub(1), '-', '>') {
                depth = depth.saturating_sub(1);
                if depth == 0 {
                    return index + 1;
                }
            }
        }
        at + 1
    }

    fn after(&self, at: usize) -> usize {
        let Some(TokenTree::Punct(punct)) = self.get(at) else { return at + 1 };
        match punct.as_char() {
            '<' | '|' if self.follows_operand(at) => {
                at + 1 + usize::from(self.joint(at, punct.as_char(), punct.as_char()))
            }
            '<' => self.after_angles(at),
            '|' => (at + 1..self.len()).find(|&index| self.punct(index, '|')).map_or(at + 1, |end| end + 1),
            _ => at + 1,
        }
    }

    fn find(&self, mut found: impl FnMut(usize) -> bool) -> Option<usize> {
        let mut at = 0;
        while at < self.len() {
            if found(at) {
                return Some(at);
            }
            at = self.after(at);
        }
        None
    }
}

/// Splits a list of expressions at its commas.
pub fn split_commas(mut tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let end = At::find(tokens, |at| tokens.punct(at, ',')).unwrap_or(tokens.len());
        parts.push(&tokens[..end]);
        tokens = tokens.get(end + 1..).unwrap_or(&[]);
    }
    parts
}

/// The tokens as a person would space them.
pub fn label(tokens: &[TokenTree]) -> String {
    let mut text = String::new();
    let (mut tight, mut angles_end) = (true, 0);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.wrapping_sub(1);
        if tokens.punct(at, '<') && !tokens.follows_operand(at) && !tokens.joint(before, '<', '<') && at >= angles_end {
            angles_end = tokens.after_angles(at);
        }
        let in_angles = at < angles_end;
        let (word, hugs_last, hugs_next) = match token {
            TokenTree::Group(group) => {
                let inside = label(&list(group.stream()));
                let applied = tokens.follows_operand(at) || (at != 0 && at == angles_end);
                match group.delimiter() {
                    Delimiter::Parenthesis => (format!("({inside})"), applied, false),
                    Delimiter::Bracket => (format!("[{inside}]"), applied, false),
                    Delimiter::Brace => (format!("{{ {inside} }}"), false, false),
                    Delimiter::None => (inside, false, false),
                }
            }
            TokenTree::Punct(punct) => {
                let (char, joint) = (punct.as_char(), punct.spacing() == Spacing::Joint);
                let second = "&|:".chars().any(|first| tokens.joint(before, first, char) && first == char);
                let prefix = "&*-!".contains(char) && !tokens.follows_operand(at) && !second;
                let macro_bang = char == '!' && tokens.follows_operand(at) && !tokens.punct(at + 1, '=');
                let hugs_last = ".,;?:".contains(char) || macro_bang || (in_angles && "<>".contains(char));
                let hugs_next =
                    char == '.' || (char == ':' && second) || prefix || macro_bang || (in_angles && char == '<');
                (char.to_string(), hugs_last, joint || hugs_next)
            }
            other => (other.to_string(), false, false),
        };
        if !tight && !hugs_last {
            text.push(' ');
        }
        text.push_str(&word);
        tight = hugs_next;
    }
    text
}

/// Does any identifier in here, at any depth, satisfy `wanted`?
pub fn mentions(stream: TokenStream, wanted: &impl Fn(&Ident) -> bool) -> bool {
    stream.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => wanted(&ident),
        TokenTree::Group(group) => mentions(group.stream(), wanted),
        _ => false,
    })
}

/// The first bracket that lies within `depth` others.
pub fn nested_beyond(stream: TokenStream, depth: usize) -> Option<Span> {
    stream.into_iter().find_map(|token| match (token, depth.checked_sub(1)) {
        (TokenTree::Group(group), Some(left)) => nested_beyond(group.stream(), left),
        (TokenTree::Group(group), None) => Some(group.span_open()),
        _ => None,
    })
}

/// The type inside parentheses and `macro_rules!` fragments.
pub fn bare_type(ty: &syn::Type) -> &syn::Type {
    match ty {
        syn::Type::Group(group) => bare_type(&group.elem),
        syn::Type::Paren(paren) => bare_type(&paren.elem),
        _ => ty,
    }
}

/// The last name in a type's path, and the types among its arguments.
pub fn named_type(ty: &syn::Type) -> Option<(String, Vec<&syn::Type>)> {
    let syn::Type::Path(path) = bare_type(ty) else { return None };
    let last = path.path.segments.last()?;
    let mut types = Vec::new();
    if let syn::PathArguments::AngleBracketed(angles) = &last.arguments {
        for argument in &angles.args {
            if let syn::GenericArgument::Type(ty) = argument {
                types.push(ty);
            }
        }
    }
    Some((last.ident.to_string(), types))
}
