//! Calls of the user's types: how they are built, and how their arguments are lent.

use super::header::Header;
use super::info::{Access, Arg, Entry, Use};
use super::piece::Piece;
use super::scope::Mode;
use super::{Generator, number};
use crate::errors::Errors;
use crate::spot::{generated, located};
use crate::tokens::{At, label, list, name, stream, unwrapped};
use crate::tree::ast::{Call, Kind, Node, Tree};
use crate::tree::usage::Name;
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};

const MAX_ARGS: usize = 16;

/// The generic parameter that this call names, if it does.
fn generic_callee<'a>(tree: &'a Tree, call: &Call) -> Option<&'a Ident> {
    let ty = unwrapped(&call.ty);
    tree.generics.type_params().map(|param| &param.ident).find(|ident| ty.len() == 1 && ty.ident(0) == Some(ident))
}

/// Adds the bounds that make each generic parameter that is called a tree which takes those arguments.
pub fn require_generic_callees(
    tree: &Tree,
    node: &Node,
    header: &mut Header,
    clock: &TokenStream,
    private: &TokenStream,
    errors: &mut Errors,
) {
    if let Some((call, callee)) =
        if let Kind::Call(call) = &node.kind { generic_callee(tree, call).map(|it| (call, it)) } else { None }
    {
        let params = call.args.iter().filter_map(|arg| {
            let param = tree.params.iter().find(|param| arg.len() == 1 && arg.ident(0) == Some(&param.name));
            if param.is_none() {
                let span = arg.first().map_or(call.span, TokenTree::span);
                errors.at(
                    span,
                    format!("`{callee}` is generic, so it can be given only the header's parameters, by name"),
                );
            }
            param
        });
        header.require(callee, &params.collect::<Vec<_>>(), clock, private);
    }
    node.children.iter().for_each(|child| require_generic_callees(tree, child, header, clock, private, errors));
}

/// A constructor's call as `<Type>::new(..)`. An unknown `Type` then gives the same error here as elsewhere.
fn qualified(call: &Call, code: &[TokenTree]) -> Vec<TokenTree> {
    let (ty, rest) = code.split_at(call.ty.len().min(code.len()));
    if !rest.joint(0, ':', ':') || rest.group(3, Delimiter::Brace).is_some() {
        return code.to_vec();
    }
    list(quote_spanned!(call.span=> <#(#ty)*> #(#rest)*))
}

/// A call's marker, which builds the callee and lends its arguments.
pub struct Lender {
    pub marker: Ident,
    /// The callee's type, if it is of the right family.
    callee: TokenStream,
    /// The same, if this call fits it too.
    pub ty: TokenStream,
    /// The boards that are passed just as they are.
    pub boards: Vec<usize>,
    pub knows_dt: bool,
}

impl Generator<'_> {
    /// A task or a subtree as a leaf.
    pub(super) fn leaf_call(&mut self, call: &Call, entry: &mut Entry) -> Piece {
        let (id, lender) = (number(entry.id), self.lender(call, "Task", Mode::Action, entry));
        let (callee, slot) = self.callee(stream(&call.ty).to_string(), &lender.callee);
        for board in lender.boards {
            self.wholes[board].0 |= generic_callee(self.tree, call).is_some();
            self.wholes[board].1.push(callee);
        }
        let (kind, path) = (self.state.callees[callee].kind.clone(), self.state.callees[callee].path.clone());
        let (marker, clock) = (&lender.marker, &self.clock);
        let (checked, ty) = (&lender.ty, stream(&call.ty));
        let lens = self.lens(quote!(#kind::State<#clock>));
        (entry.callee, entry.slot) = (Some(callee), slot);
        Piece::leaf(quote!(<<#checked as __bt::Callee>::Kind as __bt::Kind<#ty>>::Node<#id, #marker, #lens, #path>))
            .calling()
    }

    /// A service, decorator or composite, whose hooks can be given nothing less than a whole board.
    pub(super) fn hooks(&mut self, call: &Call, family: &str, build: Mode, entry: &mut Entry) -> Lender {
        let lender = self.lender(call, family, build, entry);
        lender.boards.iter().for_each(|&board| self.wholes[board].0 = true);
        lender
    }

    /// The board that this argument just passes on, and whether it does so for writing.
    fn passed_board(&self, arg: &[TokenTree]) -> Option<(usize, bool)> {
        let arg = unwrapped(arg);
        let (at, mutable) = match arg.len() {
            1 => (0, true),
            2 if arg.punct(0, '&') => (1, false),
            3 if arg.punct(0, '&') && arg.word(1, "mut") => (2, true),
            3 if arg.punct(0, '&') && arg.punct(1, '*') => (2, false),
            4 if arg.punct(0, '&') && arg.word(1, "mut") && arg.punct(2, '*') => (3, true),
            _ => return None,
        };
        let Name::Board(param) = self.resolve(&name(arg.ident(at)?))? else { return None };
        Some((param, mutable && self.tree.params[param].mutable))
    }

    /// An error in place of `&bb.key` or `&mut bb.key`, if the whole board is `passed` in a way that rules that out.
    fn refuse_key_beside_board(&self, arg: &[TokenTree], passed: &[Option<(usize, bool)>]) -> Option<Vec<TokenTree>> {
        let writes = arg.word(1, "mut");
        let place = arg.get(1 + usize::from(writes)..).filter(|place| arg.punct(0, '&') && place.punct(1, '.'))?;
        let (Name::Board(param), 3) = (self.resolve(&name(place.ident(0)?))?, place.len()) else { return None };
        passed.iter().flatten().find(|&&(board, mutable)| board == param && (mutable || writes))?;
        let (board, key) = (&self.names[param], label(place));
        let or = if writes { String::new() } else { format!(", or lend it for reading as `&{board}`") };
        let message = format!("`{board}` is lent whole, so `{key}` cannot be lent too: reach it through the board{or}");
        Some(list(syn::Error::new_spanned(stream(arg), message).into_compile_error()))
    }

    fn lender(&mut self, call: &Call, family: &str, build: Mode, entry: &mut Entry) -> Lender {
        let args = &call.args[..call.args.len().min(MAX_ARGS)];
        let passed: Vec<_> = args.iter().map(|arg| self.passed_board(arg)).collect();
        let (marker, callee, span) = (self.marker(), self.callee_type(call, family), generated(call.args_span));
        let checked = self.called_type(&callee, call, family, &passed);
        // The checked type is slower to compile, and for a leaf it is enough that its kind comes from it.
        let ty = if family == "Task" { stream(&call.ty) } else { checked.clone() };
        let kind = format_ident!("{family}Kind");
        let kind = if family == "Task" {
            located(quote!(<#checked as __bt::Callee>::Kind), span)
        } else {
            quote_spanned!(span=> __bt::#kind)
        };
        match &call.build {
            Some(code) => drop(self.evaluate(
                (&marker, &ty),
                &[&qualified(call, code)],
                build,
                &mut entry.access,
                |code| quote!(__bt::Some(#(#code)*)),
            )),
            None => self.implement(&marker, &ty, &quote_spanned!(span=> <#kind as __bt::Build<#ty>>::build())),
        }
        if let Some(extra) = call.args.get(MAX_ARGS) {
            let span = extra.first().map_or(call.span, TokenTree::span);
            self.errors.at(span, format!("a call has {MAX_ARGS} arguments at most: put some in a struct"));
        }

        let refused: Vec<_> = args.iter().map(|arg| self.refuse_key_beside_board(arg, &passed)).collect();
        let codes = args.iter().zip(&passed).zip(&refused);
        let codes: Vec<&[TokenTree]> = codes
            .map(|((arg, board), refused)| if board.is_some() { &[][..] } else { refused.as_ref().unwrap_or(arg) })
            .collect();
        let prepared = self.prepare(&codes, Mode::Action, &quote!(::core::convert::identity));
        let (mut first, mut last) = (Vec::new(), TokenStream::new());
        for (index, arg) in args.iter().enumerate() {
            let (value, info) = match passed[index] {
                Some((param, mutable)) => self.board_arg(param, mutable, arg[0].span()),
                None => (prepared.codes[index].clone(), self.arg_info(&prepared.usages[index])),
            };
            let (bit, field) = (1_u32 << index, number(index));
            let value = quote_spanned!(span=> if __O::NAMED & #bit != 0 { __bt::Option::Some { 0: #value } } else { __bt::None });
            // A name alone is lent last, so that `f(body, body.speed)` works as it does in a plain call.
            if passed[index].is_some() || arg.len() == 1 && arg.ident(0).is_some() {
                first.push(quote!(__bt::None));
                last.extend(quote_spanned!(span=> __lent.args.#field = #value;));
            } else {
                first.push(value);
            }
            entry.args.push(info);
        }

        let (shape, clock) = (args.iter().map(|_| quote!(__bt::Option<_>)), &self.clock);
        let call_path = quote_spanned!(span=> <#kind as __bt::Call<#ty, (#(#shape,)*), #clock>>);
        let body = prepared.body(&quote_spanned!(span=> {
            let mut __lent = __bt::Lent { types: #call_path::ARGS, args: (#(#first,)*) };
            #last
            #call_path::call(__op, __lent.args)
        }));
        let (context, params, bounds) = (self.context(), &self.lent.params, &self.lent.bounds);
        self.items.extend(quote! {
            impl #params __bt::Lend<#context, #ty> for #marker #bounds {
                // Were it not inlined, a subtree would take the whole tick's bookkeeping out of the registers.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn lend<__O: __bt::Op<#ty, #clock>>(__scope: __bt::Scope<'_, #context>, __op: __O) -> __bt::Option<__O::Out> { #body }
            }
        });
        let boards = passed.into_iter().flatten().map(|(param, _)| param).collect();
        Lender { marker, callee, ty: checked, boards, knows_dt: prepared.usages.iter().any(|usage| usage.knows_dt) }
    }

    /// The value of an argument that is just a board, and its `ArgInfo`.
    fn board_arg(&mut self, param: usize, mutable: bool, span: Span) -> (TokenStream, Arg) {
        let board = self.boards().find_map(|(index, board)| (index == param).then_some(board));
        let (index, span) = (number(param), generated(span));
        let writes = board.filter(|_| mutable).map(Use::Lent).into_iter().collect();
        let access = Access { reads: [self.named(param, String::new())].into(), writes };
        let value = match mutable {
            true => quote_spanned!(span=> __bt::ViewMut::bare_mut(&mut __scope.args.#index)),
            false => quote_spanned!(span=> __bt::View::bare(&__scope.args.#index)),
        };
        (value, Arg { board, access })
    }

    fn arg_info(&mut self, usage: &crate::tree::usage::Usage) -> Arg {
        let mut access = Access::default();
        self.note(&mut access, usage, Mode::Action, true);
        // A subtree cannot tell which board such an argument turns out to be.
        for &param in &usage.bare {
            let all = self.named(param, String::new());
            access.writes.extend(self.tree.params[param].mutable.then_some(all));
        }
        Arg { board: None, access }
    }
}
