//! `struct Name(params)`, with its attributes.

use super::Parser;
use crate::errors::{Errors, nearest};
use crate::tokens::{bare_type, list, named_type};
use crate::tree::ast::{Node, Param, ParamKind, Tree};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser as _};
use syn::spanned::Spanned;
use syn::{Attribute, Generics, Token, Type};

const MAX_PARAMS: usize = 16;
const MAX_BOARDS: u8 = 8;

type RawParam = (Vec<Attribute>, Ident, Type);

fn raw_param(input: ParseStream<'_>) -> syn::Result<RawParam> {
    let attributes = input.call(Attribute::parse_outer)?;
    let name: Ident = input.parse()?;
    let ty = match input.parse::<Option<Token![:]>>()? {
        Some(_) => input.parse()?,
        None => Errors::as_type(name.span(), format!("a parameter needs a type: write `{name}: &mut Type`")),
    };
    Ok((attributes, name, ty))
}

fn raw_header(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<(Tree, Vec<RawParam>)> {
    let (attributes, vis) = (input.call(Attribute::parse_outer)?, input.parse()?);
    if input.parse::<Option<Token![struct]>>()?.is_none() {
        let error = input.error("a tree is declared as `struct Name(bb: &mut Board<Memory>, ..) { root node }`");
        if input.peek2(syn::Ident) {
            input.parse::<TokenTree>()?;
        } else if !input.peek(syn::Ident) {
            return Err(error);
        }
        errors.keep::<()>(Err(error));
    }
    let (name, mut generics): (Ident, Generics) = (input.parse()?, input.parse()?);
    let mut params = Vec::new();
    if input.peek(syn::token::Paren) {
        let inside;
        syn::parenthesized!(inside in input);
        params.extend(inside.parse_terminated(raw_param, Token![,])?);
    }
    generics.where_clause = input.parse()?;
    let root = Node::broken(name.span());
    Ok((
        Tree {
            attributes,
            vis,
            name,
            generics,
            integer_clock: false,
            params: Vec::new(),
            root,
            hints: TokenStream::new(),
        },
        params,
    ))
}

/// Is this `#[clock(..)]`, or a slip for it? Any other attribute may be the user's own.
fn is_clock(attribute: &Attribute) -> bool {
    let Some(name) = attribute.path().get_ident() else { return false };
    let names_clock = || attribute.parse_args::<Ident>().is_ok_and(|ty| ty == "u32" || ty == "Duration");
    name == "clock" || names_clock() && nearest(&name.to_string(), &["clock"]).is_some()
}

impl Parser<'_> {
    pub(super) fn header(&mut self, tokens: TokenStream) -> syn::Result<Option<Tree>> {
        let (mut tree, params) = (|input: ParseStream<'_>| raw_header(input, self.errors)).parse2(tokens)?;
        if !self.cfgs.enable(&tree.attributes) {
            return Ok(None);
        }
        let (clocks, others) = tree.attributes.into_iter().partition::<Vec<_>, _>(is_clock);
        tree.attributes = others;
        for clock in clocks {
            if let Some(name) = clock.path().get_ident().filter(|name| *name != "clock") {
                self.errors.unknown(name.span(), "attribute", &name.to_string(), &["clock"]);
            }
            match clock.parse_args::<Ident>() {
                Ok(ty) if ty == "u32" => tree.integer_clock = true,
                Ok(ty) if ty == "Duration" => {}
                _ => self.errors.at(clock.span(), "write `#[clock(u32)]`, or leave it out to count in `Duration`"),
            }
        }

        let mut boards = 0;
        for (attributes, name, ty) in params {
            if !self.cfgs.enable(&attributes) {
                continue;
            }
            if tree.params.len() == MAX_PARAMS {
                let message = format!("a tree has {MAX_PARAMS} parameters at most: put some in a struct");
                return Err(syn::Error::new(name.span(), message));
            }
            if tree.params.iter().any(|param| param.name == name) {
                self.errors.at(name.span(), format!("there are two parameters called `{name}`: rename one"));
                continue;
            }
            if name == "cx" {
                self.errors.at(name.span(), "`cx` is the tree's time and random numbers: give this another name");
            }
            tree.params.push(self.param(&attributes, name, ty, &mut boards));
        }
        Ok(Some(tree))
    }

    fn param(&mut self, attributes: &[Attribute], name: Ident, ty: Type, boards: &mut u8) -> Param {
        let mut fixed = false;
        for attribute in attributes {
            match attribute.path().get_ident().map(Ident::to_string).unwrap_or_default().as_str() {
                "fixed" => fixed = true,
                "cfg" | "doc" => {}
                _ if self.misplaced_lint(&list(attribute.meta.to_token_stream())) => {}
                other => {
                    fixed |= self.errors.unknown(attribute.path().span(), "attribute", other, &["fixed"]).is_some()
                }
            }
        }
        let (referent, mutable) = match bare_type(&ty) {
            Type::Reference(reference) => (Some(&*reference.elem), reference.mutability.is_some()),
            _ => (None, false),
        };
        let named = named_type(referent.unwrap_or(&ty));
        let kind = match named.as_ref().map(|(name, arguments)| (name.as_str(), arguments.as_slice())) {
            Some((kind @ ("Board" | "Key"), [_])) if referent.is_none() => {
                self.errors.at(ty.span(), format!("a tree borrows this: write `&{kind}<..>` or `&mut {kind}<..>`"));
                return self.param(&[], name, syn::parse_quote!(&mut #ty), boards);
            }
            Some(("Board", [_])) if *boards == MAX_BOARDS => {
                self.errors.at(name.span(), format!("a tree has {MAX_BOARDS} boards at most"));
                ParamKind::Context
            }
            Some(("Board", [values])) => {
                *boards += 1;
                ParamKind::Board((*values).clone(), *boards - 1)
            }
            Some(("Key", [value])) => ParamKind::Key((*value).clone()),
            _ if fixed && mutable => {
                self.errors.at(ty.span(), "a `#[fixed]` parameter does not change: take it as `&`");
                ParamKind::Context
            }
            _ if fixed => ParamKind::Fixed,
            _ => ParamKind::Context,
        };
        Param { name, ty, kind, mutable }
    }
}
