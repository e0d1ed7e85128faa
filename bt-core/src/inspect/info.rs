//! Static data about a tree. The nodes read it while they are compiled, so it reaches a program only if it is asked for.

use super::BoardInfo;

/// Static data about a tree.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Kettle() { sequence { wait(90s), idle } } }
///
/// assert_eq!((Kettle::INFO.name, Kettle::INFO.nodes.len()), ("Kettle", 3));
/// ```
#[derive(Debug)]
pub struct TreeInfo {
    /// The struct's name.
    pub name: &'static str,
    /// The source file.
    pub file: &'static str,
    /// The header's parameters.
    pub params: &'static [ParamInfo],
    /// Those that are boards.
    pub boards: &'static [BoardParam],
    /// The nodes in source order. An attribute is a node with one child.
    pub nodes: &'static [NodeInfo],
    /// A hash of what a save depends on, apart from the subtrees.
    #[doc(hidden)]
    pub outline: u64,
}

/// A parameter in a tree's header.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Pump(level: u8) { level < 10 } }
///
/// assert_eq!(Pump::INFO.params[0].name, "level");
/// ```
#[derive(Debug)]
pub struct ParamInfo {
    /// Its name.
    pub name: &'static str,
    /// How conditions on it are watched.
    pub kind: ParamKind,
}

/// What a parameter is.
///
/// ```
/// use bt_core::{inspect::ParamKind, prelude::*};
///
/// tree! { struct Pump(level: u8, #[fixed] limit: u8) { level < limit } }
///
/// assert_eq!(Pump::INFO.params[0].kind, ParamKind::Context);
/// assert_eq!(Pump::INFO.params[1].kind, ParamKind::Fixed);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    /// A `Board`.
    Board,
    /// A `Key`: observed as the caller's argument is.
    Key,
    /// `#[fixed]`: never polled.
    Fixed,
    /// Anything else: polled.
    Context,
}

/// A board in a tree's header.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8, ammo: u8 }
///
/// tree! { struct Load(rounds: u8, bb: &mut Board<Memory>) { bb.ammo = rounds } }
///
/// let board = &Load::INFO.boards[0];
/// assert_eq!((board.param, board.info.name), (1, "Memory"));
/// ```
#[derive(Debug)]
pub struct BoardParam {
    /// Its index among the parameters.
    pub param: u8,
    /// Its keys.
    pub info: &'static BoardInfo,
}

/// Static data about a node.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Kettle() { sequence { wait(90s), idle } } }
///
/// let nodes = Kettle::INFO.nodes;
/// assert_eq!((nodes[0].end, nodes[1].label), (3, "wait(90s)"));
/// ```
#[derive(Debug)]
pub struct NodeInfo {
    /// What it is.
    pub kind: NodeKind,
    /// Its source text, without its children and options.
    pub label: &'static str,
    /// Its source line.
    pub line: u32,
    /// The index after its last descendant's. Its first child has the index after its own.
    pub end: u16,
    /// A guard's abort mode.
    pub abort: AbortMode,
    /// What it does to the reach of the observers below it.
    pub reach: Reach,
    /// What its own expressions name.
    pub reads: &'static [Use],
    /// What its own expressions may write.
    pub writes: &'static [Use],
    /// The arguments that it lends to hooks or to a subtree.
    pub args: &'static [ArgInfo],
    /// The subtree that it calls.
    pub callee: Option<&'static TreeInfo>,
    /// The index of its first flag in the tree's memory.
    #[doc(hidden)]
    pub flag: u16,
    /// The index of its first timer, or of its subtree's memory.
    #[doc(hidden)]
    pub slot: u16,
    /// The variant in which it holds its run state, counted from 1, or 0 if it holds none.
    #[doc(hidden)]
    pub holds: u16,
}

/// The kinds of node, named as in `tree!`.
///
/// ```
/// use bt_core::{inspect::NodeKind, prelude::*};
///
/// tree! { struct Metronome() { #[forever] wait(1s) } }
///
/// let kinds: Vec<_> = Metronome::INFO.nodes.iter().map(|node| node.kind).collect();
/// assert_eq!(kinds, [NodeKind::Forever, NodeKind::Wait]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NodeKind {
    /// `selector`
    Selector,
    /// `sequence`
    Sequence,
    /// `simple_parallel`
    SimpleParallel,
    /// `parallel`
    Parallel,
    /// `race`
    Race,
    /// `match`
    Match,
    /// One arm of a `match`.
    Arm,
    /// `random`
    Random,
    /// `shuffle`
    Shuffle,
    /// `utility`
    Utility,
    /// A `#[composite]` type.
    Composite,
    /// `#[when]`
    When,
    /// `#[on]`
    On,
    /// `#[cooldown]`
    Cooldown,
    /// A `#[decorator]` type.
    Decorator,
    /// `#[service]`
    Service,
    /// `#[time_limit]`
    TimeLimit,
    /// `#[forever]`
    Forever,
    /// `#[repeat]`
    Repeat,
    /// `#[retry]`
    Retry,
    /// `#[repeat_while]`
    RepeatWhile,
    /// `#[invert]`
    Invert,
    /// `#[force_success]`
    ForceSuccess,
    /// `#[force_failure]`
    ForceFailure,
    /// `#[chance]`
    Chance,
    /// `#[scope]`
    Scope,
    /// `#[carry_on]`
    CarryOn,
    /// `#[local]`
    Local,
    /// `#[keep]`
    Keep,
    /// A Rust expression as a leaf.
    Expression,
    /// A `#[task]` type, or a subtree if the node has a [`callee`](NodeInfo::callee).
    Call,
    /// `wait`
    Wait,
    /// `until`
    Until,
    /// `idle`
    Idle,
}

/// When a guard watches its condition.
///
/// ```
/// use bt_core::{inspect::AbortMode, prelude::*};
///
/// tree! { struct Nap(tired: bool) { #[when(tired, abort = self)] idle } }
///
/// let mode = Nap::INFO.nodes[0].abort;
/// assert_eq!(mode, AbortMode::Own);
/// assert!(mode.aborts_self() && !mode.aborts_lower());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AbortMode {
    /// On entry only.
    None,
    /// `self`: while its own branch runs.
    Own,
    /// While a later branch in its reach runs.
    LowerPriority,
    /// Both.
    Both,
}

impl AbortMode {
    /// Its name in `tree!`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Own => "self",
            Self::LowerPriority => "lower_priority",
            Self::Both => "both",
        }
    }

    /// Does it abort its own branch?
    pub const fn aborts_self(self) -> bool {
        matches!(self, Self::Own | Self::Both)
    }

    /// Does it pre-empt later branches?
    pub const fn aborts_lower(self) -> bool {
        matches!(self, Self::LowerPriority | Self::Both)
    }
}

/// What a node does to the reach of the observers below it. A sequence passes on only its first step's.
///
/// ```
/// use bt_core::{inspect::Reach, prelude::*};
///
/// tree! { struct Nap(tired: bool) { #[scope] #[when(tired)] idle } }
///
/// assert_eq!(Nap::INFO.nodes[0].reach, Reach::Ends);
/// assert_eq!(Nap::INFO.nodes[1].reach, Reach::Passes);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// They cannot pre-empt work outside it.
    Ends,
    /// They can, and the guards below it decide whether it can start.
    Passes,
    /// They can, and it can always start: a service.
    Starts,
}

/// One argument of a call.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8, ammo: u8 }
///
/// tree! { struct Load(bb: &mut Board<Memory>, rounds: u8) { bb.ammo = rounds } }
/// tree! { struct Soldier(bb: &mut Board<Memory>) { Load(bb, 6) } }
///
/// let args = Soldier::INFO.nodes[0].args;
/// assert_eq!((args[0].board, args[1].board), (Some(0), None));
/// ```
#[derive(Debug)]
pub struct ArgInfo {
    /// The index among the tree's boards, if the argument is just that board.
    pub board: Option<u8>,
    /// What it names.
    pub reads: &'static [Use],
    /// What it may write, or lends for writing.
    pub writes: &'static [Use],
}

/// Something that an expression reads or writes.
///
/// ```
/// use bt_core::{inspect::Use, prelude::*};
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8, ammo: u8 }
///
/// tree! { struct Load(bb: &mut Board<Memory>) { bb.ammo = 6 } }
///
/// assert!(matches!(Load::INFO.nodes[0].writes, [Use::Keys { board: 0, first: 1, count: 1, .. }]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// A run of keys: one, a base's, or all.
    Keys {
        /// The index among the tree's boards.
        board: u8,
        /// The first key's index.
        first: u16,
        /// How many keys.
        count: u16,
        /// Whether one of them can change without a write.
        polled: bool,
    },
    /// The whole `Board` with this index is handed to user code, which records its own writes.
    Lent(u8),
    /// The parameter with this index, which is no board.
    Param(u8),
    /// Something that cannot be observed: `cx`, a variable, or a call that is given no key.
    Unknown,
}

impl Use {
    /// What `bb.name` stands for. A name that is no key, such as a method's, stands for every key.
    #[doc(hidden)]
    pub const fn named(board: u8, info: &BoardInfo, name: &str) -> Self {
        if let Some(first) = info.find(name) {
            let polled = matches!(info.key(first), Some(key) if key.polled);
            return Self::Keys { board, first: first as u16, count: 1, polled };
        }
        let info = if let Some(base) = info.base_named(name) { base } else { info };
        Self::Keys { board, first: 0, count: info.len() as u16, polled: info.any_polled() }
    }
}
