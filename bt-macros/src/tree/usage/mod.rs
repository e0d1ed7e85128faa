//! What one of the user's expressions names and may write, judged by its tokens. In doubt, it writes, or is polled.

mod place;
pub mod rewrite;

use crate::tokens::{At, is_keyword, is_type_name, list, name};
use proc_macro2::{Delimiter, Ident, Span, TokenTree};

/// What a name in an expression stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    /// By its index among the parameters.
    Board(usize),
    Param(usize),
    /// By its depth.
    Variable(usize),
    Cx,
}

/// The methods that need the `Board` itself.
const BOARD_METHODS: [&str; 5] = ["set", "get_mut", "values_mut", "replace", "clone"];

/// Macros whose arguments are ordinary expressions.
const PLAIN_MACROS: [&str; 12] = [
    "matches",
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "format",
    "print",
    "println",
    "eprintln",
    "panic",
    "vec",
    "dbg",
];

#[derive(Default)]
pub struct Usage {
    /// Each name once, with the token that first mentions it.
    pub names: Vec<(Name, Ident)>,
    /// Each `bb.key` once: the board's parameter, the key, and whether it may be written.
    pub keys: Vec<(usize, Ident, bool)>,
    /// The tokens that first name each of those.
    pub places: Vec<Vec<TokenTree>>,
    /// The keys that are written for certain, each with its board's parameter.
    pub assigned: Vec<(usize, Ident)>,
    /// The boards of which a key may be written that is not typed yet, as in `&mut bb.`.
    pub half_written: Vec<usize>,
    /// A board's name may stand for something else in it.
    pub shadows: bool,
    /// The boards that are named without a key.
    pub bare: Vec<usize>,
    /// The other parameters that may be written through.
    pub written: Vec<usize>,
    /// It makes a call to which it gives nothing that is watched.
    pub blind_call: bool,
    pub draws: bool,
    /// Where it first names `cx.rng`.
    pub rng: Option<Span>,
    pub knows_dt: bool,
    /// It has a `?` or a `return`.
    pub leaves_early: bool,
    /// The names so far that the expression may have bound to something watched.
    own: Vec<String>,
    /// How often it has named something so far.
    mentions: usize,
}

/// What stands between `match`, `for` or `if let` and its block.
#[derive(Clone, Copy)]
struct Head {
    /// How many names had been bound before it.
    own: usize,
    /// It has something that is watched.
    fed: bool,
    is_match: bool,
}

impl Head {
    fn ends(self, tokens: &[TokenTree], at: usize) -> bool {
        let is_pattern = tokens.equals(at + 1) || tokens.word(at + 1, "in");
        let joins = !self.is_match && tokens.joint(at, '&', '&') && tokens.follows_operand(at);
        joins || tokens.group(at, Delimiter::Brace).is_some() && !is_pattern
    }
}

impl Usage {
    pub fn of(tokens: &[TokenTree], resolve: &impl Fn(&str) -> Option<Name>) -> Self {
        let mut usage = Self::default();
        usage.scan(tokens, place::binds_by_mut(tokens), false, resolve);
        usage
    }

    pub fn names(&self, name: Name) -> bool {
        self.names.iter().any(|&(known, _)| known == name)
    }

    fn mention(&mut self, name: Name, ident: &Ident) {
        self.mentions += 1;
        if !self.names(name) {
            self.names.push((name, ident.clone()));
        }
    }

    /// Was this name bound earlier in the expression? If not, it is being bound now, or is a function's.
    fn is_own(&mut self, word: &str) -> bool {
        let known = self.own.iter().any(|own| own == word);
        self.own.extend((!known).then(|| word.to_owned()));
        known
    }

    /// Says whether the tokens hold a value that is not constant. If they are `written`, so is every key in them.
    /// They may be the `blind_arms` of a `match` on something that is not watched.
    fn scan(
        &mut self,
        tokens: &[TokenTree],
        written: bool,
        blind_arms: bool,
        resolve: &impl Fn(&str) -> Option<Name>,
    ) -> bool {
        // `fed`: the chain of fields and calls so far has been given such a value.
        let (mut any, mut fed, mut callee, mut at) = (false, false, false, 0);
        let (mut statement_fed, mut own_before) = (false, self.own.len());
        let (mut head, own_outside) = (None::<Head>, self.own.len());
        while let Some(token) = tokens.get(at) {
            let (before, was_callee) = (at.wrapping_sub(1), std::mem::take(&mut callee));
            // What a pattern binds is no more watched than the value that it is matched against.
            let blind = head.take_if(|head| head.ends(tokens, at)).filter(|head| !head.fed);
            if let Some(Head { own, .. }) = blind {
                self.own.truncate(own);
            } else if blind_arms && (tokens.joint(at, '=', '>') || tokens.word(at, "if")) {
                self.own.truncate(own_outside);
            }
            match token {
                TokenTree::Ident(ident) => {
                    let word = name(ident);
                    let member = tokens.punct(before, '.') && !tokens.joint(before.wrapping_sub(1), '.', '.');
                    let in_path = tokens.joint(before.wrapping_sub(1), ':', ':') || tokens.joint(at + 1, ':', ':');
                    let is_macro = tokens.punct(at + 1, '!') && !tokens.punct(at + 2, '=');
                    let keyword = is_keyword(&ident.to_string());
                    callee = !keyword && !is_type_name(&word);
                    self.leaves_early |= keyword && word == "return";
                    self.blind_call |= keyword && word == "unsafe";
                    let in_chain = word == "let" && (tokens.punct(before, '&') || tokens.ident(before).is_some());
                    if keyword && (in_chain || word == "match" || word == "for") {
                        head = Some(Head { own: self.own.len(), fed: false, is_match: word == "match" });
                    }
                    if !member {
                        fed = false;
                    }
                    if !(member
                        || in_path
                        || is_macro
                        || keyword
                        || tokens.punct(at + 1, ':')
                        || tokens.punct(before, '\''))
                    {
                        let resolved = resolve(&word);
                        let is_value = callee
                            && tokens.group(at + 1, Delimiter::Parenthesis).is_none()
                            && !tokens.word(before, "as");
                        fed = resolved.is_some() || is_value && self.is_own(&word);
                        if let Some(name) = resolved {
                            self.name(name, ident, tokens, at, written);
                        }
                    }
                }
                TokenTree::Group(group) => {
                    let is_macro = tokens.punct(before, '!') && was_callee;
                    let opaque = is_macro && !PLAIN_MACROS.iter().any(|name| tokens.word(before.wrapping_sub(1), name));
                    let (inner, mentions) = (list(group.stream()), self.mentions);
                    let written = written || opaque || place::is_written_group(tokens, at);
                    let inside = self.scan(&inner, written, blind.is_some_and(|head| head.is_match), resolve);
                    // A closure's parameters come out of the call, as in `FLAG.with(|flag| flag.get())`.
                    let has_closure = (0..inner.len()).any(|at| inner.punct(at, '|'));
                    let called = group.delimiter() == Delimiter::Parenthesis && was_callee || is_macro;
                    fed |= inside && (!has_closure || self.mentions > mentions);
                    self.blind_call |= called && !fed;
                    callee = group.delimiter() != Delimiter::Brace;
                }
                TokenTree::Punct(_) if tokens.joint(at, ':', ':') && tokens.punct(at + 2, '<') => {
                    (at, callee) = (tokens.after_angles(at + 2) - 1, was_callee);
                }
                TokenTree::Punct(punct) => {
                    self.leaves_early |= punct.as_char() == '?';
                    callee = was_callee && punct.as_char() == '!';
                    fed &= ".?".contains(punct.as_char());
                }
                TokenTree::Literal(literal) => {
                    for word in place::captures(&literal.to_string()) {
                        if let (Some(name), Ok(mut ident)) = (resolve(word), syn::parse_str::<Ident>(word)) {
                            ident.set_span(literal.span());
                            self.mention(name, &ident);
                            fed = true;
                        }
                    }
                }
            }
            any |= fed;
            statement_fed |= fed;
            head.iter_mut().for_each(|head| head.fed |= fed);
            if tokens.punct(at, ';') {
                // What `let pin = &BUTTON;` binds is no more watched than `BUTTON` is.
                if !std::mem::take(&mut statement_fed) {
                    self.own.truncate(own_before);
                }
                own_before = self.own.len();
            }
            at += 1;
        }
        any
    }

    fn name(&mut self, name: Name, ident: &Ident, tokens: &[TokenTree], at: usize, written: bool) {
        self.mention(name, ident);
        let dotted = tokens.punct(at + 1, '.') && !tokens.joint(at + 1, '.', '.');
        let member = tokens.ident(at + 2).filter(|_| dotted);
        let written = written || place::is_written(tokens, at);
        match (name, member) {
            (Name::Board(param), Some(key))
                if !(place::is_call(tokens, at + 2) && BOARD_METHODS.iter().any(|it| key == it)) =>
            {
                self.assigned.extend(place::is_assigned(tokens, at).then(|| (param, key.clone())));
                match self.keys.iter_mut().find(|(board, known, _)| *board == param && known == key) {
                    Some((.., known)) => *known |= written,
                    None => {
                        self.keys.push((param, key.clone(), written));
                        self.places.push(tokens[at..at + 3].to_vec());
                    }
                }
            }
            // A half-typed `bb.`.
            (Name::Board(param), None) if dotted => self.half_written.extend(written.then_some(param)),
            (Name::Board(param), _) if !self.bare.contains(&param) => self.bare.push(param),
            (Name::Param(param), _) => {
                let only_read = !written && (dotted || tokens.punct(at.wrapping_sub(1), '*'));
                if !only_read && !self.written.contains(&param) {
                    self.written.push(param);
                }
            }
            (Name::Cx, member) => {
                self.draws |= member.is_none_or(|member| member == "rng") && (member.is_some() || !dotted);
                self.rng = self.rng.or(member.filter(|member| *member == "rng").map(Ident::span));
                self.knows_dt |= member.is_none_or(|member| member == "dt");
            }
            _ => {}
        }
    }
}

/// The names that a pattern binds.
pub fn bound_names(pattern: &[TokenTree]) -> Vec<String> {
    names_in(pattern, true).iter().map(name).collect()
}

/// Those that it binds for certain, which the arguments of a macro need not be.
pub fn bindings(pattern: &[TokenTree]) -> Vec<Ident> {
    names_in(pattern, false)
}

fn names_in(pattern: &[TokenTree], in_macros: bool) -> Vec<Ident> {
    let mut names = Vec::new();
    for (at, token) in pattern.iter().enumerate() {
        match token {
            TokenTree::Group(group) if in_macros || !pattern.punct(at.wrapping_sub(1), '!') => {
                names.extend(names_in(&list(group.stream()), in_macros));
            }
            TokenTree::Ident(ident) if !is_keyword(&ident.to_string()) && !is_type_name(&name(ident)) => {
                let in_path = pattern.joint(at.wrapping_sub(2), ':', ':') || pattern.punct(at.wrapping_sub(1), '<');
                if !in_path && !":!>".chars().any(|char| pattern.punct(at + 1, char)) {
                    names.push(ident.clone());
                }
            }
            _ => {}
        }
    }
    names
}
