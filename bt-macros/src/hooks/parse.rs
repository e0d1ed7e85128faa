//! Finds an `impl` block's hooks, and the one list of arguments that serves them all.

use super::{Family, supplied};
use crate::errors::Errors;
use crate::tokens::{bare_type, mentions, name, named_type};
use quote::format_ident;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{FnArg, GenericParam, Generics, ImplItem, ItemImpl, Pat, Signature, Type, parse_quote};

pub struct Hooks<'a> {
    pub hooks: Vec<Hook<'a>>,
    /// The call's arguments.
    pub args: Vec<(String, Type)>,
    /// The block's generics, and those of its hooks.
    pub generics: Generics,
}

pub struct Hook<'a> {
    pub name: String,
    pub signature: &'a Signature,
    /// For each parameter, the name of its argument, or `None` if the library supplies it.
    pub params: Vec<Option<(String, &'a Type)>>,
}

pub fn read<'a>(family: Family, block: &'a ItemImpl, errors: &mut Errors) -> Hooks<'a> {
    if let Some((path, _)) = &block.trait_ {
        errors.at(path.span(), format!("`#[{}]` goes on a plain `impl` block, without a trait", family.name()));
    }
    let methods =
        block.items.iter().filter_map(|item| if let ImplItem::Fn(method) = item { Some(&method.sig) } else { None });
    let (hooks, others): (Vec<_>, Vec<_>) = methods.partition(|method| family.hooks().contains(&&*name(&method.ident)));
    let hooks: Vec<_> = hooks.into_iter().map(|signature| hook(signature, errors)).collect();

    let absent = |known: &&&str| hooks.iter().all(|hook| hook.name != **known);
    let absent: Vec<&str> = family.hooks().iter().filter(absent).copied().collect();
    let mut misspelt = false;
    for method in others.into_iter().filter(|method| method.receiver().is_some()) {
        let name = name(&method.ident);
        if let Some(near) = absent.iter().find(|known| strsim::damerau_levenshtein(&name, known) == 1) {
            let message =
                format!("`{name}` is no hook: did you mean `{near}`? If not, move it to another `impl` block");
            errors.at(method.ident.span(), message);
            misspelt = true;
        }
    }
    if family == Family::Composite && hooks.is_empty() && !misspelt {
        errors.at(block.self_ty.span(), "a composite needs the hook `fn next(&mut self, turn: Turn) -> Next`");
    }

    let mut generics = block.generics.clone();
    hooks.iter().for_each(|hook| merge(&mut generics, &hook.signature.generics));
    let args = arguments(&hooks, &mut generics);
    Hooks { hooks, args, generics }
}

fn hook<'a>(signature: &'a Signature, errors: &mut Errors) -> Hook<'a> {
    let hook = name(&signature.ident);
    let typed =
        signature.inputs.iter().filter_map(|input| if let FnArg::Typed(typed) = input { Some(typed) } else { None });
    let params = typed.enumerate().map(|(index, param)| {
        if named_type(&param.ty).is_some_and(|(name, _)| Some(&*name) == supplied(&hook)) {
            return None;
        }
        if hook == "check" && is_mutable(&param.ty) {
            errors.at(param.ty.span(), "`check` is a condition, and cannot write: take this as `&`");
        }
        let name = match &*param.pat {
            Pat::Ident(pattern) => name(&pattern.ident).trim_start_matches('_').to_owned(),
            _ => format!("{hook}{index}"),
        };
        Some((name, &*param.ty))
    });
    Hook { params: params.collect(), name: hook, signature }
}

fn is_mutable(ty: &Type) -> bool {
    matches!(bare_type(ty), Type::Reference(reference) if reference.mutability.is_some())
}

/// The longest hook's list, then any further names. Each has the most demanding of the types that it is given.
fn arguments(hooks: &[Hook<'_>], generics: &mut Generics) -> Vec<(String, Type)> {
    let longest = hooks.iter().rev().max_by_key(|hook| hook.params.iter().flatten().count());
    let (mut args, mut anonymous): (Vec<(String, Type)>, _) = (Vec::new(), Generics::default());
    for (name, ty) in longest.into_iter().chain(hooks).flat_map(|hook| hook.params.iter().flatten()) {
        let index = args.iter().position(|(known, _)| known == name).unwrap_or(args.len());
        let mut ty = (*ty).clone();
        NameImplTraits { generics: &mut anonymous, arg: index, count: 0 }.visit_type_mut(&mut ty);
        match args.get_mut(index) {
            Some((_, known)) if is_mutable(&ty) && !is_mutable(known) => *known = ty,
            Some(_) => {}
            None => args.push((name.clone(), ty)),
        }
    }
    // Where one hook has `impl Trait`, the type that was kept may be another hook's named parameter.
    let kept = |param: &syn::TypeParam| {
        args.iter().any(|(_, ty)| mentions(quote::quote!(#ty), &|ident| *ident == param.ident))
    };
    generics.params.extend(anonymous.type_params().filter(|param| kept(param)).cloned().map(GenericParam::Type));
    args
}

/// Adds `more` to `generics`. Parameters of one name are one, with all their bounds.
fn merge(generics: &mut Generics, more: &Generics) {
    for param in &more.params {
        let known = generics.params.iter_mut().find(|known| match (&**known, param) {
            (GenericParam::Type(known), GenericParam::Type(param)) => known.ident == param.ident,
            (GenericParam::Const(known), GenericParam::Const(param)) => known.ident == param.ident,
            (GenericParam::Lifetime(known), GenericParam::Lifetime(param)) => known.lifetime == param.lifetime,
            _ => false,
        });
        match (known, param) {
            (Some(GenericParam::Type(known)), GenericParam::Type(param)) => {
                let text = |bound: &syn::TypeParamBound| quote::quote!(#bound).to_string();
                let had: Vec<_> = known.bounds.iter().map(text).collect();
                known.bounds.extend(param.bounds.iter().filter(|bound| !had.contains(&text(bound))).cloned());
            }
            (Some(_), _) => {}
            (None, _) => generics.params.push(param.clone()),
        }
    }
    if let Some(bounds) = &more.where_clause {
        generics.make_where_clause().predicates.extend(bounds.predicates.iter().cloned());
    }
}

/// Turns each `impl Trait` in an argument's type into a generic parameter.
struct NameImplTraits<'a> {
    generics: &'a mut Generics,
    arg: usize,
    count: usize,
}

impl VisitMut for NameImplTraits<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::ImplTrait(anonymous) = ty {
            let (ident, bounds) = (format_ident!("__Arg{}x{}", self.arg, self.count), &anonymous.bounds);
            merge(self.generics, &parse_quote!(<#ident: #bounds>));
            self.count += 1;
            *ty = parse_quote!(#ident);
        }
    }
}
