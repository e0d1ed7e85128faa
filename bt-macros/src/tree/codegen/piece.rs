//! A node's type, and the cuts that keep types small.

use super::Generator;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// A type is cut off when it has this many nodes, or is this deep.
const CUT_SIZE: usize = 64;
const CUT_DEPTH: usize = 16;
/// About the most nodes that are inlined into one function. LLVM's time for each grows with their number. In a larger
/// tree, a piece gets its own functions once it has half as many, so that a pair of smaller ones stays within this.
const LARGE: usize = 160;
/// The modules in `bt-core` among which such pieces are dealt out.
const UNITS: usize = 16;
/// A cut with about this many levels below it has its constants worked out at once.
const SETTLE_DEPTH: usize = 48;

/// The levels that rustc's default recursion limit leaves room for. `bt-core` knows the same number, for subtrees.
const MAX_LEVELS: usize = 100;
/// What a tree adds by being called.
const CALL_LEVELS: usize = 4;

/// The node types whose functions can contain themselves.
#[derive(Clone, Copy)]
pub enum Nesting {
    Frame,
    Then,
    Else,
    Either,
    Guard,
    Decorated,
    Bind,
    Parallel,
}

impl Nesting {
    /// The most that it adds to the depth of the constants or the state below it.
    fn levels(self) -> usize {
        match self {
            Self::Parallel => 6,
            Self::Decorated | Self::Bind => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Default)]
pub struct Piece {
    pub ty: TokenStream,
    /// The nodes and the depth since the last cut.
    size: usize,
    depth: usize,
    /// The nodes since the last cut that stops inlining.
    inlined: usize,
    /// All the nodes.
    nodes: usize,
    /// For each kind of [`Nesting`], the most on one path.
    nesting: [usize; 8],
    pub state_depth: usize,
    /// The most levels above a call, if there is one.
    above_call: Option<usize>,
}

impl Piece {
    pub fn leaf(ty: TokenStream) -> Self {
        Self { ty, size: 1, depth: 1, inlined: 1, nodes: 1, ..Self::default() }
    }

    /// The same leaf, which calls a task or a subtree.
    pub fn calling(self) -> Self {
        Self { above_call: Some(CALL_LEVELS), ..self }
    }

    /// How deeply a tree with this root nests its types or its functions, unless that is too deep.
    pub fn levels(&self) -> Option<usize> {
        let deepest = self.nesting.into_iter().fold(self.state_depth, usize::max);
        Some(CALL_LEVELS + deepest).filter(|&levels| levels <= MAX_LEVELS)
    }

    /// What the tree adds to the levels of its subtrees. Constants that are settled add nothing.
    pub fn levels_above_calls(&self) -> Option<usize> {
        Some(self.above_call.unwrap_or(0).min(self.levels()?.max(SETTLE_DEPTH + CUT_DEPTH)))
    }
}

impl Generator<'_> {
    /// The type `ty`, which contains `parts`.
    pub(super) fn piece(&mut self, nesting: Nesting, ty: TokenStream, parts: &[Piece]) -> Piece {
        let sum = |of: fn(&Piece) -> usize| parts.iter().map(of).sum::<usize>();
        let most = |of: &dyn Fn(&Piece) -> usize| parts.iter().map(of).max().unwrap_or(0);
        let mut piece = Piece {
            ty,
            size: 1 + sum(|part| part.size),
            depth: 1 + most(&|part| part.depth),
            inlined: usize::from(parts.len() == 1) + sum(|part| part.inlined),
            nodes: usize::from(parts.len() == 1) + sum(|part| part.nodes),
            nesting: std::array::from_fn(|kind| most(&|part| part.nesting[kind])),
            above_call: parts.iter().filter_map(|part| part.above_call).max().map(|levels| levels + nesting.levels()),
            state_depth: most(&|part| part.state_depth),
        };
        piece.nesting[nesting as usize] += 1;
        let large = self.node_count >= LARGE && piece.inlined >= LARGE / 2;
        if large || piece.size >= CUT_SIZE || piece.depth >= CUT_DEPTH {
            let (marker, data, context, ty) = (self.marker(), self.data(), self.context(), &piece.ty);
            let unit = if large { self.next_unit() } else { quote!(__bt::units::Inlined) };
            let (shape, own, own_bounds) = (&self.shape, &self.own.params, &self.own.bounds);
            let (lent, lent_bounds) = (&self.lent.params, &self.lent.bounds);
            self.items.extend(quote! {
                impl #own __bt::Joint<#shape, #data> for #marker #own_bounds { type Node = #ty; }
                impl #lent __bt::JointFor<#context, #data> for #marker #lent_bounds {}
            });
            if own.is_empty() && piece.nesting.iter().sum::<usize>() >= SETTLE_DEPTH {
                self.items.extend(quote!(const _: () = __bt::Jump::<#marker, #unit>::settle::<#shape, #data>();));
            }
            let inlined = if large { 1 } else { piece.inlined };
            piece = Piece { ty: quote!(__bt::Jump<#marker, #unit>), size: 1, depth: 1, inlined, ..piece };
        }
        piece
    }

    fn next_unit(&mut self) -> TokenStream {
        let module = format_ident!("m{}", self.pieces_apart % UNITS);
        self.pieces_apart += 1;
        quote!(__bt::units::#module::Apart)
    }

    /// Groups children in pairs, with about as many nodes on each side.
    pub(super) fn pairs(&mut self, nesting: Nesting, children: &[Piece]) -> Piece {
        if let [only] = children {
            return only.clone();
        }
        let (total, mut left) = (children.iter().map(|child| child.nodes).sum::<usize>(), 0);
        let imbalances = children[..children.len() - 1].iter().map(|child| {
            left += child.nodes;
            (2 * left).abs_diff(total)
        });
        let split = 1 + imbalances.enumerate().min_by_key(|&(_, imbalance)| imbalance).map_or(0, |(index, _)| index);
        let halves = [self.pairs(nesting, &children[..split]), self.pairs(nesting, &children[split..])];
        let pair = format_ident!(
            "{}",
            match nesting {
                Nesting::Then => "Then",
                Nesting::Else => "Else",
                _ => "Either",
            }
        );
        let (left, right) = (&halves[0].ty, &halves[1].ty);
        self.piece(nesting, quote!(__bt::#pair<#left, #right>), &halves)
    }
}
