//! Finds an `impl` block's hooks, and the one list of arguments that serves them all.

use super::{Family, misnamed, supplied};
use crate::cfg::Cfgs;
use crate::errors::Errors;
use crate::tokens::{At, PRIMITIVES, bare_type, label, list, mentions, name, named_type};
use quote::{ToTokens, format_ident};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{FnArg, GenericParam, Generics, ImplItem, ItemImpl, Pat, Receiver, Signature, Type, parse_quote};

pub struct Hooks<'a> {
    pub hooks: Vec<Hook<'a>>,
    /// The call's arguments. The name of one that no hook names begins with `_`.
    pub args: Vec<(String, Type)>,
    /// The block's generics, and those of its hooks.
    pub generics: Generics,
}

pub struct Hook<'a> {
    pub name: String,
    pub signature: &'a Signature,
    /// It has no mistake that a call would repeat.
    pub callable: bool,
    /// For each parameter, the name of its argument, or `None` if the library supplies it.
    pub params: Vec<Option<(String, &'a Type)>>,
}

pub fn read<'a>(family: Family, block: &'a ItemImpl, cfgs: &mut Cfgs, errors: &mut Errors) -> Hooks<'a> {
    if let Some((path, _)) = &block.trait_ {
        errors.at(path.span(), format!("`#[{}]` goes on a plain `impl` block, without a trait", family.name()));
    }
    let methods = block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(method) if cfgs.enable(&method.attrs) => Some(&method.sig),
        _ => None,
    });
    let (hooks, others): (Vec<_>, Vec<_>) = methods.partition(|method| family.hooks().contains(&&*name(&method.ident)));
    let mut hooks: Vec<_> = hooks.into_iter().map(|method| hook(name(&method.ident), method, cfgs, errors)).collect();
    for method in others {
        let absent = family.hooks().iter().copied().filter(|known| hooks.iter().all(|hook| hook.name != *known));
        if let Some(near) = misnamed::meant(method, block, absent) {
            let name = name(&method.ident);
            let advice = format!("did you mean `{near}`? If not, move it to another `impl` block");
            errors.at(method.ident.span(), format!("`{name}` is no hook of a {}: {advice}", family.name()));
            hooks.push(hook(near.to_owned(), method, cfgs, errors));
        }
    }
    if family == Family::Composite && hooks.is_empty() {
        errors.at(block.self_ty.span(), "a composite needs the hook `fn next(&mut self, turn: Turn) -> Next`");
    }

    let mut generics = block.generics.clone();
    hooks.iter().for_each(|hook| merge(&mut generics, &hook.signature.generics));
    name_blanks(&mut hooks, errors);
    let args = arguments(&mut hooks, &mut generics, errors);
    Hooks { hooks, args, generics }
}

fn hook<'a>(hook: String, signature: &'a Signature, cfgs: &mut Cfgs, errors: &mut Errors) -> Hook<'a> {
    let fault = fault(&hook, signature);
    let callable = fault.is_none();
    errors.keep(fault.map_or(Ok(()), Err));
    let typed = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) if cfgs.enable(&typed.attrs) => Some(typed),
        _ => None,
    });
    let params = typed.map(|param| {
        if named_type(&param.ty).is_some_and(|(name, _)| Some(&*name) == supplied(&hook)) {
            return None;
        }
        if hook == "check" && is_mutable(&param.ty) {
            errors.at(param.ty.span(), "`check` is a condition, and cannot write: take this as `&`");
        }
        let name = match &*param.pat {
            Pat::Ident(pattern) => name(&pattern.ident).trim_start_matches('_').to_owned(),
            Pat::Wild(_) => String::new(),
            pattern => label(&list(pattern.to_token_stream())),
        };
        Some((name, &*param.ty))
    });
    Hook { params: params.collect(), name: hook, signature, callable }
}

/// What keeps the library from calling a hook.
fn fault(hook: &str, signature: &Signature) -> Option<syn::Error> {
    if let Some(word) = &signature.asyncness {
        return Some(syn::Error::new(word.span, "a hook cannot be `async`: give `Status::Running` until it is done"));
    }
    let receiver = signature.receiver()?;
    let borrows = borrows(receiver);
    let message = match hook {
        "check" if !borrows || mentions(receiver.to_token_stream(), &|word| word == "mut") => {
            "`check` is a condition, and cannot write: take `&self`"
        }
        _ if !borrows => "a hook borrows its value: take `&mut self`",
        _ => return None,
    };
    Some(syn::Error::new_spanned(receiver, message))
}

pub fn borrows(receiver: &Receiver) -> bool {
    let tokens = list(receiver.to_token_stream());
    (0..tokens.len()).any(|at| tokens.punct(at, '&'))
}

fn is_mutable(ty: &Type) -> bool {
    matches!(bare_type(ty), Type::Reference(reference) if reference.mutability.is_some())
}

/// Gives each `_` parameter the one argument of its type that its hook does not name, or else one of its own.
fn name_blanks(hooks: &mut [Hook<'_>], errors: &mut Errors) {
    let referent = |ty: &Type| match bare_type(ty) {
        Type::Reference(reference) => format!("&{}", reference.elem.to_token_stream()),
        ty => ty.to_token_stream().to_string(),
    };
    for at in 0..hooks.len() {
        for index in 0..hooks[at].params.len() {
            let Some((_, ty)) = hooks[at].params[index].clone().filter(|(name, _)| name.is_empty()) else { continue };
            let is_free = |name: &String| hooks[at].params.iter().flatten().all(|(taken, _)| taken != name);
            let all = hooks.iter().flat_map(|hook| hook.params.iter().flatten());
            let mut shared = all.filter(|(name, other)| is_free(name) && referent(other) == referent(ty));
            let name = shared.next().map_or_else(|| format!("_{at}_{index}"), |(name, _)| name.clone());
            if let Some((other, _)) = shared.find(|(other, _)| *other != name && !other.starts_with('_')) {
                errors.at(ty.span(), format!("this could be `{name}` or `{other}`: call it `_{name}` or `_{other}`"));
            }
            hooks[at].params[index] = Some((name, ty));
        }
    }
}

/// The longest hook's list, then any further names. Each has the most demanding of the types that it is given.
fn arguments(hooks: &mut [Hook<'_>], generics: &mut Generics, errors: &mut Errors) -> Vec<(String, Type)> {
    let longest = (0..hooks.len()).rev().max_by_key(|&index| hooks[index].params.iter().flatten().count());
    let (mut args, mut anonymous): (Vec<(String, Type)>, _) = (Vec::new(), Generics::default());
    for at in longest.into_iter().chain((0..hooks.len()).filter(|&at| Some(at) != longest)) {
        let Hook { params, callable, .. } = &mut hooks[at];
        for (name, written) in params.iter().flatten() {
            let index = args.iter().position(|(known, _)| known == name).unwrap_or(args.len());
            let mut ty = (*written).clone();
            NameImplTraits { generics: &mut anonymous, arg: index, count: 0 }.visit_type_mut(&mut ty);
            match args.get_mut(index) {
                Some((_, known)) if differ(known, &ty) => {
                    let advice = "hooks share an argument by its name, so give both one type, or rename one";
                    let known = label(&list(known.to_token_stream()));
                    errors.at(written.span(), format!("another hook takes `{name}: {known}`: {advice}"));
                    *callable = false;
                }
                Some((_, known)) if is_mutable(&ty) && !is_mutable(known) => *known = ty,
                Some(_) => {}
                None => args.push((name.clone(), ty)),
            }
        }
    }
    // Where one hook has `impl Trait`, the type that was kept may be another hook's named parameter.
    let kept = |param: &syn::TypeParam| {
        args.iter().any(|(_, ty)| mentions(quote::quote!(#ty), &|ident| *ident == param.ident))
    };
    generics.params.extend(anonymous.type_params().filter(|param| kept(param)).cloned().map(GenericParam::Type));
    args
}

/// Are these two primitive types, and not the same one? Of any others, rustc is the judge.
fn differ(one: &Type, other: &Type) -> bool {
    let primitive = |ty| named_type(ty).map(|(name, _)| name).filter(|name| PRIMITIVES.contains(&name.as_str()));
    primitive(one).zip(primitive(other)).is_some_and(|(one, other)| one != other)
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
