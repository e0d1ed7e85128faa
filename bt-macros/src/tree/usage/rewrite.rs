//! The few changes that are made to the user's expressions.

use super::place::is_assignment;
use crate::errors::Errors;
use crate::spot::generated;
use crate::tokens::{At, list, mentions, stream, unwrapped};
use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, parse_quote};

pub const UNITS: [(&str, u128); 5] =
    [("ns", 1), ("us", 1_000), ("ms", 1_000_000), ("s", 1_000_000_000), ("min", 60_000_000_000)];

/// The nanoseconds in a literal such as `1.5s`, if it is one. `Err` if it cannot be told exactly.
pub fn nanoseconds(literal: &Literal) -> Option<Result<u128, ()>> {
    let text = literal.to_string().replace('_', "");
    let (number, unit) =
        text.split_at(text.find(|char: char| !char.is_ascii_digit() && char != '.').filter(|&at| at > 0)?);
    let &(_, unit) = UNITS.iter().find(|(name, _)| *name == unit)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let exact = || {
        let scaled = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(unit)?;
        let scale = 10_u128.checked_pow(fraction.len().try_into().ok()?)?;
        (scaled % scale == 0 && scaled / scale / 1_000_000_000 <= u64::MAX.into()).then_some(scaled / scale)
    };
    Some(exact().ok_or(()))
}

/// Takes the braces or parentheses around a whole expression for the macro's, so that no lint finds them needless.
pub fn own_braces(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let mut tokens = tokens.to_vec();
    if let [TokenTree::Group(group)] = &mut *tokens {
        if group.delimiter() != Delimiter::None {
            group.set_span(generated(group.span()));
        }
    }
    tokens
}

/// Turns each duration literal into a `Duration`, and keeps each `macro_rules!` expression in one piece.
pub fn durations(tokens: &[TokenTree], errors: &mut Errors) -> TokenStream {
    rewritten(tokens, errors).unwrap_or_else(|| stream(tokens))
}

/// Is this a `macro_rules!` expression with an operator? rustc would forget that it is one operand.
fn is_loose_fragment(group: &Group) -> bool {
    let is_loose = |expr| {
        use Expr::{Binary, Cast, Closure, Range, Reference, Unary};
        matches!(expr, Binary(_) | Cast(_) | Closure(_) | Range(_) | Reference(_) | Unary(_))
    };
    group.delimiter() == Delimiter::None && syn::parse2(stream(&unwrapped(&list(group.stream())))).is_ok_and(is_loose)
}

/// `None` if there is nothing to change, so that the groups keep their spans.
fn rewritten(tokens: &[TokenTree], errors: &mut Errors) -> Option<TokenStream> {
    let mut changed: Option<Vec<TokenTree>> = None;
    for (at, token) in tokens.iter().enumerate() {
        let replacement = match token {
            TokenTree::Group(group) => {
                let inside = rewritten(&list(group.stream()), errors);
                match tokens.len() > 1 && is_loose_fragment(group) {
                    true => Some((Delimiter::Parenthesis, inside.unwrap_or_else(|| group.stream()))),
                    false => inside.map(|inside| (group.delimiter(), inside)),
                }
            }
            TokenTree::Literal(literal) => nanoseconds(literal).map(|nanos| {
                let nanos = nanos.unwrap_or_else(|()| {
                    errors.at(literal.span(), "a `Duration` cannot hold this: it counts whole nanoseconds");
                    0
                });
                let (secs, nanos) = ((nanos / 1_000_000_000) as u64, (nanos % 1_000_000_000) as u32);
                (Delimiter::None, quote_spanned!(generated(literal.span())=> __bt::duration(#secs, #nanos)))
            }),
            _ => None,
        };
        if let Some((delimiter, inside)) = replacement {
            let mut group = Group::new(delimiter, inside);
            let is_new = !matches!(token, TokenTree::Group(old) if old.delimiter() == delimiter);
            group.set_span(if is_new { generated(token.span()) } else { token.span() });
            changed.get_or_insert_with(|| tokens.to_vec())[at] = group.into();
        }
    }
    changed.map(|tokens| stream(&tokens))
}

/// The words of an expression that may never give a value.
const DIVERGING: [&str; 7] = ["todo", "unimplemented", "unreachable", "panic", "return", "loop", "exit"];

pub fn may_diverge(tokens: &[TokenTree]) -> bool {
    mentions(stream(tokens), &|word| DIVERGING.contains(&&*word.to_string()))
}

/// Could this expression declare a variable?
pub fn may_bind(code: &TokenStream) -> bool {
    code.clone().into_iter().any(|token| match token {
        TokenTree::Group(group) => may_bind(&group.stream()),
        TokenTree::Ident(word) => ["let", "for", "match"].contains(&&*word.to_string()),
        TokenTree::Punct(punct) => punct.as_char() == '|',
        TokenTree::Literal(_) => false,
    })
}

/// Is this just `todo!()`, or the like?
pub fn is_placeholder(tokens: &[TokenTree]) -> bool {
    tokens.len() == 3 && tokens.punct(1, '!') && DIVERGING[..4].iter().any(|word| tokens.word(0, word))
}

/// Does this leaf give `()` for certain, being an assignment or a block that ends in one or in a `;`?
pub fn is_instant(tokens: &[TokenTree]) -> bool {
    if let (1, Some(block)) = (tokens.len(), tokens.group(0, Delimiter::Brace)) {
        let inside = list(block.stream());
        let last = (0..inside.len()).rfind(|&at| inside.punct(at, ';')).map_or(0, |at| at + 1);
        return last == inside.len() || is_instant(&inside[last..]);
    }
    let is_place = |at: usize| {
        tokens.ident(at).is_some_and(|ident| !crate::tokens::is_keyword(&ident.to_string()))
            || tokens.punct(at, '.')
            || tokens.punct(at, '*') && !tokens.punct(at + 1, '=')
            || tokens.group(at, Delimiter::Bracket).is_some()
    };
    (0..tokens.len()).find(|&at| !is_place(at)).is_some_and(|at| at > 0 && is_assignment(tokens, at))
}

/// Makes `?` and `return` leave the closure that the expression is put in, which gives an `Option`.
/// `convert` is applied to what is returned.
pub fn early_exits(code: TokenStream, convert: &TokenStream) -> TokenStream {
    struct Exits<'a>(&'a TokenStream);

    impl VisitMut for Exits<'_> {
        fn visit_item_mut(&mut self, _: &mut syn::Item) {}

        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            if matches!(expr, Expr::Closure(_) | Expr::Async(_)) {
                return;
            }
            visit_mut::visit_expr_mut(self, expr);
            let convert = self.0;
            match expr {
                Expr::Try(attempt) => {
                    let value = &attempt.expr;
                    *attempt.expr = Expr::Verbatim(
                        quote_spanned!(generated(attempt.question_token.span)=> __bt::Fallible::value(#value)),
                    );
                }
                Expr::Return(exit) => {
                    let mut value = exit.expr.take().map_or_else(|| parse_quote!(()), |value| *value);
                    settle_ok(&mut value);
                    exit.expr = Some(Box::new(Expr::Verbatim(quote!(__bt::Some(#convert(#value))))));
                }
                _ => {}
            }
        }
    }

    let Ok(mut expr) = syn::parse2::<Expr>(code.clone()) else { return code };
    Exits(convert).visit_expr_mut(&mut expr);
    settle_ok(&mut expr);
    expr.into_token_stream()
}

/// Gives a final `Ok(..)` an error type, which the `?`s no longer do.
fn settle_ok(expr: &mut Expr) {
    match expr {
        Expr::Block(block) => {
            if let Some(syn::Stmt::Expr(last, None)) = block.block.stmts.last_mut() {
                settle_ok(last);
            }
        }
        Expr::Call(call) if matches!(&*call.func, Expr::Path(path) if path.path.is_ident("Ok")) => {
            let ok = &call.func;
            *call.func = Expr::Verbatim(quote!(#ok::<_, ()>));
        }
        _ => {}
    }
}

/// For an expression in which a board's name stands alone. That is either the `Board` itself, or a variable that
/// shadows it. Says whether it is ever the `Board`, and gives the expression with each `bb.key` reaching through the
/// `Board` to its values, so that they can still be written.
pub fn beside_whole_board(code: &TokenStream, board: &Ident) -> (bool, TokenStream) {
    let Ok(mut expr) = syn::parse2::<Expr>(code.clone()) else { return (true, code.clone()) };
    let mut scopes = Scopes { board, shadowed: false, whole: false };
    scopes.visit_expr_mut(&mut expr);
    (scopes.whole, expr.into_token_stream())
}

struct Scopes<'a> {
    board: &'a Ident,
    shadowed: bool,
    whole: bool,
}

impl Scopes<'_> {
    fn is_board(&self, expr: &Expr) -> bool {
        !self.shadowed && matches!(expr, Expr::Path(path) if path.path.is_ident(self.board))
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outside = self.shadowed;
        visit(self);
        self.shadowed = outside;
    }
}

impl VisitMut for Scopes<'_> {
    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        self.shadowed |= matches!(pattern, Pat::Ident(binding) if binding.ident == *self.board);
        visit_mut::visit_pat_mut(self, pattern);
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        local.init.iter_mut().for_each(|init| self.visit_local_init_mut(init));
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|this| visit_mut::visit_arm_mut(this, arm));
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let resolve = |name: &str| (self.board == name).then_some(super::Name::Board(0));
        self.whole |= !self.shadowed && !super::Usage::of(&list(call.tokens.clone()), &resolve).bare.is_empty();
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Field(field) if self.is_board(&field.base) => {
                let (board, values) = (&field.base, Ident::new("__values", Span::call_site()));
                *field.base = Expr::Verbatim(quote!(#board.#values));
            }
            _ if self.is_board(expr) => self.whole = true,
            Expr::Let(binding) => {
                self.visit_expr_mut(&mut binding.expr);
                self.visit_pat_mut(&mut binding.pat);
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.scoped(|this| {
                    this.visit_pat_mut(&mut each.pat);
                    this.visit_block_mut(&mut each.body);
                });
            }
            Expr::If(branch) => {
                self.scoped(|this| {
                    this.visit_expr_mut(&mut branch.cond);
                    this.visit_block_mut(&mut branch.then_branch);
                });
                branch.else_branch.iter_mut().for_each(|(_, other)| self.visit_expr_mut(other));
            }
            Expr::Closure(_) | Expr::While(_) => self.scoped(|this| visit_mut::visit_expr_mut(this, expr)),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
