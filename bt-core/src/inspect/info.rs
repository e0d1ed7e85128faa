//! Static data about a tree. The nodes read it while they are compiled, so it reaches a program only if it is asked for.

use super::BoardInfo;

/// Static data about a tree.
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
#[derive(Debug)]
pub struct ParamInfo {
    /// Its name.
    pub name: &'static str,
    /// How conditions on it are watched.
    pub kind: ParamKind,
}

/// What a parameter is.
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
#[derive(Debug)]
pub struct BoardParam {
    /// Its index among the parameters.
    pub param: u8,
    /// Its keys.
    pub info: &'static BoardInfo,
}

/// Static data about a node.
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

impl NodeInfo {
    /// What `tree!` fills the fields with that a node does not use.
    #[doc(hidden)]
    pub const PLAIN: Self = Self {
        kind: NodeKind::Expression,
        label: "",
        line: 0,
        end: 0,
        abort: AbortMode::None,
        reach: Reach::Ends,
        reads: &[],
        writes: &[],
        args: &[],
        callee: None,
        flag: 0,
        slot: 0,
        holds: 0,
    };
}

/// The kinds of node, named as in `tree!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum NodeKind {
    Selector,
    Sequence,
    SimpleParallel,
    Parallel,
    Race,
    Match,
    /// One arm of a `match`.
    Arm,
    Random,
    Shuffle,
    Utility,
    /// A `#[composite]` type.
    Composite,
    When,
    On,
    Cooldown,
    /// A `#[decorator]` type.
    Decorator,
    Service,
    TimeLimit,
    Forever,
    Repeat,
    Retry,
    RepeatWhile,
    Invert,
    ForceSuccess,
    ForceFailure,
    Chance,
    Scope,
    CarryOn,
    Local,
    Keep,
    Expression,
    /// A `#[task]` type, or a subtree if the node has a [`callee`](NodeInfo::callee).
    Call,
    Wait,
    Until,
    Idle,
}

/// When a guard watches its condition.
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
