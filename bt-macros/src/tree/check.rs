//! The mistakes in a tree's shape. A node that cannot be generated is replaced.

use super::ast::{Code, Kind, Node, Tree};
use super::usage::rewrite::{UNITS, nanoseconds};
use crate::errors::{Errors, respelt};
use crate::tokens::{At, label, list, unwrapped};
use proc_macro2::TokenTree;
use quote::quote;

/// Composites and attributes, one inside another.
pub const MAX_DEPTH: usize = 200;
/// Three places for each must fit in a `u16`.
const MAX_NODES: usize = 20_000;
/// For a composite that counts its children in a byte.
const MAX_COUNTED: usize = 255;

/// What a lower-priority observer here would reach first.
#[derive(Clone, Copy)]
enum Reach<'a> {
    /// A selector, or the tree's root and so perhaps a caller's selector.
    Open,
    /// Something that ends its reach.
    Ended(&'a str),
}

pub fn check(tree: &mut Tree, errors: &mut Errors) {
    let too_deep = deeper_than(&tree.root, MAX_DEPTH);
    if let Some(span) = too_deep {
        errors.at(span, format!("a tree is {MAX_DEPTH} nodes deep at most"));
    }
    let too_large = too_deep.is_none() && tree.root.count(&|_| true) > MAX_NODES;
    if too_large {
        errors.at(tree.name.span(), format!("a tree has {MAX_NODES} nodes at most: move some branches to subtrees"));
    }
    if too_deep.is_some() || too_large {
        tree.root = Node::broken(tree.name.span());
    }
    Checker { name: tree.name.to_string(), integer_clock: tree.integer_clock, errors }
        .node(&mut tree.root, Reach::Open);
}

/// The error for a lower-priority observer whose reach is ended `by` something.
pub fn out_of_reach(by: &str) -> String {
    format!(
        "this observer has no lower priority to abort: {by} stands between it and any selector. \
         Move it above that, or write `abort = self`"
    )
}

fn deeper_than(node: &Node, depth: usize) -> Option<proc_macro2::Span> {
    let Some(left) = depth.checked_sub(1) else { return Some(node.span) };
    node.children.iter().find_map(|child| deeper_than(child, left))
}

/// [`Kind::passes_reach`], or a variable whose type reports a mistake, and which may only stand in for a name.
fn passes_reach(kind: &Kind) -> bool {
    kind.passes_reach() || matches!(kind, Kind::Local(variable) if matches!(variable.ty, syn::Type::Verbatim(_)))
}

/// Does an observer in this node look for a selector above it?
fn seeks_selector(node: &Node) -> bool {
    node.kind.abort().lower.is_some() || passes_reach(&node.kind) && node.children.first().is_some_and(seeks_selector)
}

/// The `idle` or `#[forever]` in which this node ends up, with nothing above that could end it.
fn endless(node: &Node) -> Option<&Node> {
    match node.kind {
        Kind::Idle | Kind::Forever => Some(node),
        Kind::Sequence | Kind::Service { .. } | Kind::Local(_) | Kind::Keep(_) | Kind::Scope | Kind::CarryOn => {
            endless(node.children.last()?)
        }
        _ => None,
    }
}

struct Checker<'a> {
    name: String,
    integer_clock: bool,
    errors: &'a mut Errors,
}

impl Checker<'_> {
    fn node(&mut self, node: &mut Node, reach: Reach<'_>) {
        if let (Some(span), Reach::Ended(by)) = (node.kind.abort().lower, reach) {
            self.errors.at(span, out_of_reach(by));
        }
        self.capitalised(node);
        let ender = format!("`{}`", node.label);
        for (index, child) in node.children.iter_mut().enumerate() {
            let below = match node.kind {
                Kind::Selector => Reach::Open,
                Kind::Sequence if index > 0 => Reach::Ended("an earlier step of its sequence"),
                _ if passes_reach(&node.kind) => reach,
                Kind::Arm { .. } => Reach::Ended("a `match`"),
                _ => Reach::Ended(&ender),
            };
            self.node(child, below);
        }
        if let Some((span, message)) = self.fault(node) {
            self.errors.at(span, message);
            // What is below is still generated, for its own errors and for an editor.
            node.kind = match &node.kind {
                _ if !node.children.is_empty() => Kind::Selector,
                Kind::Match(value) => Kind::Expression(list(quote!({ let _ = &#(#value)*; }))),
                _ => Kind::Broken,
            };
        }
        node.kind.times().into_iter().for_each(|time| self.time(time));
    }

    /// Replaces a `Selector { .. }` that an observer shows to be the built-in one.
    fn capitalised(&mut self, node: &mut Node) {
        let Kind::Composite(_) = node.kind else { return };
        let Some(meant) = respelt(&node.label, &["selector", "sequence"]) else { return };
        if node.children.iter().any(seeks_selector) {
            let message = "an upper-case name is a composite of your own, and ends the reach of the observers in it";
            self.errors.at(node.span, format!("{message}: did you mean `{meant}`?"));
            node.kind = if meant == "selector" { Kind::Selector } else { Kind::Sequence };
        }
    }

    /// Replaces a literal that is no time on the tree's clock.
    fn time(&mut self, time: &mut Code) {
        let [TokenTree::Literal(literal)] = &*unwrapped(time) else { return };
        let text = literal.to_string();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let message = match (self.integer_clock, nanoseconds(literal)) {
            (true, Some(_)) => format!("under `#[clock(u32)]`, a time is a number of ticks: write it without `{unit}`"),
            (true, None) | (false, Some(_)) => return,
            _ if !text.starts_with(|char: char| char.is_ascii_digit()) => return,
            _ if unit.is_empty() => {
                format!(
                    "a duration needs a unit: write `{number}s` or `{number}ms`, or count ticks with `#[clock(u32)]`"
                )
            }
            _ => format!("unknown unit `{unit}`: write one of `{}`", UNITS.map(|(unit, _)| unit).join("`, `")),
        };
        self.errors.at(literal.span(), message);
        *time = list(if self.integer_clock { quote!(1) } else { quote!(1s) });
    }

    /// Reports what is wrong with the node itself, or gives it if the node cannot be generated.
    fn fault(&mut self, node: &Node) -> Option<(proc_macro2::Span, String)> {
        let (span, count, name) = (node.span, node.children.len(), &node.label);
        match &node.kind {
            Kind::Expression(_) | Kind::Wait(_) | Kind::Until(_) | Kind::Idle | Kind::Broken => {}
            Kind::Call(call) if call.ty.len() == 1 && (call.ty.word(0, &self.name) || call.ty.word(0, "Self")) => {
                let message =
                    "a tree cannot call itself, as its state would have no end: loop with `#[forever]` or `#[repeat]`";
                return Some((span, message.to_owned()));
            }
            Kind::Call(_) => {}
            Kind::SimpleParallel { .. } if count != 2 => {
                let message = "`simple_parallel` has exactly two children, the main one and then the background";
                return Some((span, format!("{message}: for any other number, write `parallel`")));
            }
            _ if count == 0 => return Some((span, format!("`{name}` is empty: give it at least one child"))),
            Kind::Parallel { .. } | Kind::Race | Kind::Random { .. } | Kind::Shuffle | Kind::Utility { .. }
                if count > MAX_COUNTED =>
            {
                return Some((span, format!("`{name}` has {MAX_COUNTED} children at most")));
            }
            Kind::Parallel { need: Some(need) } if label(need).parse::<usize>().is_ok_and(|need| need > count) => {
                self.errors.at(need[0].span(), format!("this can never succeed: there are only {count} lanes"));
            }
            Kind::Utility { scores } => {
                for (child, _) in node.children.iter().zip(scores).filter(|(_, score)| score.is_none()) {
                    self.errors.at(child.span, "each child of `utility` needs a score: add `#[score(..)]` above it");
                }
            }
            Kind::Sequence => {
                if let Some((endless, next)) =
                    node.children.windows(2).find_map(|pair| Some((endless(&pair[0])?, &pair[1])))
                {
                    let advice = "remove it, or end the step before it, as with `#[force_success] #[time_limit(..)]`";
                    self.errors.at(
                        next.span,
                        format!("this step can never run, as `{}` never finishes: {advice}", endless.label),
                    );
                }
            }
            Kind::When { abort, on_value: Some(span), .. } if !abort.own && abort.lower.is_none() => {
                self.errors.at(
                    *span,
                    "`notify = value` does nothing without an abort mode: add `abort = self` or `abort = both`",
                );
            }
            Kind::Service { period: None, .. } if self.integer_clock => {
                return Some((span, "an integer clock has no default period: add `every = ..`".to_owned()));
            }
            _ => {}
        }
        None
    }
}
