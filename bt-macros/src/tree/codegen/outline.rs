//! What a tree's saves depend on, for its fingerprint.
//!
//! The text that is hashed here is part of the save format: a change to it makes every stored save a stranger.

use crate::paths::key_hash;
use crate::tokens::{At, list, name, stream, unwrapped};
use crate::tree::ast::{Call, Kind, ParamKind, Tree, Variable, Work};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

#[derive(Default)]
pub struct Outline {
    text: String,
    /// For each open node, outermost first, the variant that holds its run state.
    open: Vec<usize>,
}

impl Outline {
    pub fn open(&mut self) {
        self.text.push('(');
        self.open.push(0);
    }

    /// The innermost open node holds its run state in this variant, counted from 1.
    pub fn holds(&mut self, variant: usize) {
        if let Some(holds) = self.open.last_mut() {
            *holds = variant;
        }
    }

    pub fn reserves(&mut self, flags: usize, timers: usize) {
        self.text += &format!("{flags}+{timers} ");
    }

    /// The node keeps a copy of this key, or of a message from it.
    pub fn stores(&mut self, key: &TokenStream) {
        self.text += &format!("={} ", names(key.clone()).pop().unwrap_or_default());
    }

    /// Gives the variant that the node holds, or 0.
    pub fn close(&mut self, kind: &Kind) -> usize {
        let (holds, abort) = (self.open.pop().unwrap_or(0), kind.abort());
        let aborts = u8::from(abort.own) + 2 * u8::from(abort.lower.is_some());
        self.text += &format!("{} {holds} {aborts} {})", kind.name(), subject(kind).join(" "));
        holds
    }

    pub fn hash(&self, tree: &Tree) -> u64 {
        let boards = tree.params.iter().filter(|param| matches!(param.kind, ParamKind::Board(..))).count();
        key_hash(&format!("{} {} {boards} {}", name(&tree.name), tree.integer_clock, self.text))
    }
}

/// What tells a node from others of its kind. Arguments, conditions and settings can be tuned, and are left out.
fn subject(kind: &Kind) -> Vec<String> {
    match kind {
        Kind::Call(Call { ty, .. })
        | Kind::Composite(Call { ty, .. })
        | Kind::Decorator { call: Call { ty, .. }, .. }
        | Kind::Service { work: Work::Typed(Call { ty, .. }), .. } => names(stream(ty)),
        Kind::Expression(code) | Kind::Service { work: Work::Expression(code), .. } => {
            let code = unwrapped(code);
            let in_path = |at| code.ident(at).is_some() || ['.', ':', '*'].iter().any(|&mark| code.punct(at, mark));
            let path = (0..code.len()).take_while(|&at| in_path(at));
            path.filter_map(|at| code.ident(at)).last().map(name).into_iter().collect()
        }
        Kind::Local(Variable { ty, .. }) | Kind::Keep(Variable { ty, .. }) => names(ty.to_token_stream()),
        Kind::SimpleParallel { delayed: true } => vec!["delayed".into()],
        _ => Vec::new(),
    }
}

/// The names in a type or place, without the modules that lead to them.
fn names(tokens: TokenStream) -> Vec<String> {
    let tokens = list(tokens);
    let each = tokens.iter().enumerate().flat_map(|(at, token)| match token {
        TokenTree::Group(group) => names(group.stream()),
        TokenTree::Ident(_) if tokens.joint(at + 1, ':', ':') && tokens.ident(at + 3).is_some() => Vec::new(),
        TokenTree::Ident(ident) => vec![name(ident)],
        TokenTree::Literal(literal) => vec![literal.to_string()],
        TokenTree::Punct(_) => Vec::new(),
    });
    each.collect()
}
