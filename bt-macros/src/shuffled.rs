//! Whatever tokens they are given, the macros neither panic nor hang.

use crate::hooks::Family;
use crate::tokens::list;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Cuts, drops, repeats, swaps or inserts tokens in one list, at a random depth.
fn mutate(stream: TokenStream, spares: &[TokenTree], rng: &mut fastrand::Rng) -> TokenStream {
    let mut tokens = list(stream);
    if tokens.is_empty() {
        return spares[rng.usize(..spares.len())].clone().into();
    }
    let (at, other) = (rng.usize(..tokens.len()), rng.usize(..tokens.len()));
    let group = (at..tokens.len()).chain(0..at).find_map(|at| match &tokens[at] {
        TokenTree::Group(group) => Some((at, group.clone())),
        _ => None,
    });
    match (group, rng.u8(..24)) {
        (Some((at, group)), 6..) => {
            tokens[at] = Group::new(group.delimiter(), mutate(group.stream(), spares, rng)).into();
        }
        (_, choice) => match choice % 6 {
            0 => tokens.truncate(at),
            1 => drop(tokens.drain(at.min(other)..at.max(other))),
            2 => drop(tokens.remove(at)),
            3 => tokens.insert(at, tokens[other].clone()),
            4 => tokens.swap(at, other),
            _ => tokens.insert(at, spares[rng.usize(..spares.len())].clone()),
        },
    }
    tokens.into_iter().collect()
}

fn flatten(stream: TokenStream, all: &mut Vec<TokenTree>) {
    for token in stream {
        if let TokenTree::Group(group) = &token {
            flatten(group.stream(), all);
        }
        all.push(token);
    }
}

fn survives(valid: &TokenStream, rounds: u64, expand: impl Fn(TokenStream) -> TokenStream) {
    let output = expand(valid.clone()).to_string();
    assert!(!output.contains("compile_error"), "{output}");
    let mut spares = Vec::new();
    flatten(valid.clone(), &mut spares);
    for seed in 0..rounds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let input = (0..rng.u8(1..6)).fold(valid.clone(), |input, _| mutate(input, &spares, &mut rng));
        let result = catch_unwind(AssertUnwindSafe(|| expand(input.clone())));
        assert!(result.is_ok(), "seed {seed} gives a panic on: {input}");
    }
}

#[test]
fn trees() {
    let guards = quote! {
        #[derive(Clone)]
        pub struct A(bb: &mut Board<M>, goal: &Key<Option<u8>>, #[fixed] r#in: &T<'_>, by: u8) {
            #[service(look(&mut bb.a, cx.dt), every = 1s, deviation = 1ms)]
            selector {
                #[when(let Some(x) = bb.a && x > by, abort = both, notify = value)] Go::new(x)(bb, goal),
                #[on(Noise(at) = &bb.inbox)] #[cooldown(1.5s, key = bb.t)] { f::<u8, _>(at, |a, b| a < b)?; }
                #[decorator(Cone(1)(bb), abort = self)] #[local(n: u8 = 0, m: u8 = 1)] n += m,
            }
        }
    };
    let composites = quote! {
        #[clock(u32)]
        struct B<F, P: Pawn>(bb: &Board<M>, pawn: &mut P, log: &mut impl Log) where P: Send {
            match bb.mood {
                A(x) if x > 1 => random(on_failure = fail) { #[weight(x)] F(bb, pawn), wait(2) }
                B => utility { #[score(1)] until(bb.a), #[score(2)] #[repeat(2)] idle }
                _ => parallel(need = 1) { Turn(log) { true }, simple_parallel { true, false } },
            }
        }
    };
    let near_rust = quote! {
        struct C(bb: &mut Board<M>, body: &mut Body) {
            #[when(bb.a > 1 && let Some(x) = bb.b && let (y, _) = bb.c && if x { y } else { false })]
            #[repeat_while(let Some(_) = bb.b)] #[cfg_attr(all(), service(Lamp::new(1)), rustfmt::skip)]
            match bb.mood {
                A(ref x) => { Wait(#[cfg(all())] x, 1s) }
                B => { match bb.a { 1 => { idle }, _ => until(let Some(z) = bb.b && z) } }
                C => Selector { Done, Check::new(body), #[on(let Hit = bb.inbox)] { wait(1s) } }
                _ => if bb.a > 1 { step(body); } else { loop { rest(); } },
            }
        }
    };
    survives(&near_rust, 2000, |tree| crate::tree::expand(quote!(@ true (all()) #tree)));
    survives(&guards, 1000, crate::tree::expand);
    survives(&composites, 1000, crate::tree::expand);
}

#[test]
fn blackboards() {
    let valid = quote! { struct M<'a, T> { #[blackboard(base)] base: B, #[blackboard(poll)] r#a: Option<&'a T>, t: Timer, n: u8 } };
    survives(&valid, 1000, crate::blackboard::expand);
}

#[test]
fn hooks() {
    let valid = quote! {
        impl<T> Go<T> {
            fn start(&mut self, body: &mut impl Body, (x, y): (u8, u8)) -> Progress<u32> { todo!() }
            fn tick<B: Body>(&mut self, body: &B, pace: u8) {}
            fn finish(&mut self, outcome: Outcome) {}
        }
    };
    survives(&valid, 1000, |item| crate::hooks::expand(Family::Task, TokenStream::new(), item));
}

#[test]
fn a_tree_past_a_limit_gives_one_error() {
    let nested = |open: &str, close: &str, depth| format!("{}true{}", open.repeat(depth), close.repeat(depth));
    let cases = [
        (nested("(", ")", 300), "brackets nest"),
        (nested("sequence {", "}", 230), "nodes deep at most"),
        (nested("if ready {", "} else { idle }", 250), "holds no nodes"),
        (nested("#[invert] {", "}", 230), "nodes deep at most"),
        (nested("#[invert]", "", 1000), "nodes deep at most"),
        (nested("#[time_limit(1s)]", "", 60), "nested too deeply"),
        (format!("race {{ {} }}", "true,".repeat(256)), "children at most"),
        (format!("sequence {{ {} }}", "true,".repeat(20_000)), "nodes at most"),
    ];
    for (root, message) in cases {
        let expand = move || crate::tree::expand(format!("struct T() {{ {root} }}").parse().unwrap()).to_string();
        // As much stack as rustc gives a macro.
        let output = std::thread::Builder::new().stack_size(8 << 20).spawn(expand).unwrap().join().unwrap();
        assert_eq!(output.matches("compile_error").count(), 1, "{message}");
        assert!(output.contains(message), "{message}");
    }
}
