//! A tree as it was written. An attribute is a node with one child.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::{Attribute, Generics, Type, Visibility};

/// One of the user's expressions, or patterns.
pub type Code = Vec<TokenTree>;

pub struct Tree {
    pub attributes: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
    pub generics: Generics,
    /// `#[clock(u32)]`.
    pub integer_clock: bool,
    pub params: Vec<Param>,
    pub root: Node,
    /// Items that must be in scope in its nodes: see [`super::hints`].
    pub hints: TokenStream,
}

pub struct Param {
    pub name: Ident,
    pub ty: Type,
    pub kind: ParamKind,
    /// It is a `&mut`.
    pub mutable: bool,
}

pub enum ParamKind {
    /// With its blackboard's type, and its index among the boards.
    Board(Type, u8),
    /// With the key's type.
    Key(Type),
    Fixed,
    Context,
}

pub struct Node {
    pub kind: Kind,
    pub span: Span,
    /// A token on its first line.
    pub line: Span,
    pub label: String,
    pub children: Vec<Node>,
}

pub enum Kind {
    Selector,
    Sequence,
    SimpleParallel {
        delayed: bool,
    },
    Parallel {
        need: Option<Code>,
    },
    Race,
    Match(Code),
    Arm {
        pattern: Code,
        guard: Option<Code>,
        /// Its node's last token.
        end: Span,
    },
    Random {
        weights: Vec<Option<Code>>,
        give_up: bool,
    },
    Shuffle,
    Utility {
        scores: Vec<Option<Code>>,
    },
    Composite(Call),
    When {
        condition: Condition,
        abort: Abort,
        on_value: Option<Span>,
        poll: bool,
    },
    On {
        message: Pattern,
        abort: Abort,
    },
    Cooldown {
        time: Code,
        after_success: bool,
        key: Option<Code>,
        abort: Abort,
    },
    Decorator {
        call: Call,
        abort: Abort,
    },
    Service {
        work: Work,
        period: Option<Time>,
        on_entry: bool,
        restart_timer: bool,
    },
    TimeLimit(Time),
    Forever,
    Repeat(Option<Code>),
    Retry(Option<Code>),
    RepeatWhile(Code),
    Invert,
    ForceSuccess,
    ForceFailure,
    Chance(Code),
    Scope,
    CarryOn,
    Local(Variable),
    Keep(Variable),
    Expression(Code),
    Call(Call),
    Wait(Time),
    Until(Code),
    Idle,
    /// Stands in for a node with a mistake.
    Broken,
}

/// `Type(args)`, or `Type::new(..)(args)`.
pub struct Call {
    pub ty: Code,
    /// What builds it, if `Default` does not.
    pub build: Option<Code>,
    pub args: Vec<Code>,
    pub span: Span,
    pub args_span: Span,
}

pub enum Work {
    Expression(Code),
    Typed(Call),
}

pub enum Condition {
    Plain(Code),
    Let(Pattern),
}

/// `pattern = bb.key && filter`.
pub struct Pattern {
    pub pattern: Code,
    pub key: Code,
    pub filter: Option<Code>,
}

pub struct Time {
    pub time: Code,
    pub deviation: Option<Code>,
}

pub struct Variable {
    pub name: Ident,
    pub ty: Type,
    pub value: Code,
}

#[derive(Clone, Copy, Default)]
pub struct Abort {
    pub own: bool,
    /// Where `lower_priority` or `both` was written.
    pub lower: Option<Span>,
}

impl Node {
    pub fn broken(span: Span) -> Self {
        Self { kind: Kind::Broken, span, line: span, label: String::new(), children: Vec::new() }
    }

    /// How many of it and its descendants are `wanted`.
    pub fn count(&self, wanted: &impl Fn(&Kind) -> bool) -> usize {
        usize::from(wanted(&self.kind)) + self.children.iter().map(|child| child.count(wanted)).sum::<usize>()
    }
}

impl Kind {
    pub fn abort(&self) -> Abort {
        match self {
            Self::When { abort, .. }
            | Self::On { abort, .. }
            | Self::Cooldown { abort, .. }
            | Self::Decorator { abort, .. } => *abort,
            _ => Abort::default(),
        }
    }

    /// Its durations.
    pub fn times(&mut self) -> Vec<&mut Code> {
        match self {
            Self::Wait(time) | Self::TimeLimit(time) | Self::Service { period: Some(time), .. } => {
                [&mut time.time].into_iter().chain(&mut time.deviation).collect()
            }
            Self::Cooldown { time, .. } => vec![time],
            _ => Vec::new(),
        }
    }

    /// Its variant of `NodeKind`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Selector => "Selector",
            Self::Sequence => "Sequence",
            Self::SimpleParallel { .. } => "SimpleParallel",
            Self::Parallel { .. } => "Parallel",
            Self::Race => "Race",
            Self::Match(_) => "Match",
            Self::Arm { .. } => "Arm",
            Self::Random { .. } => "Random",
            Self::Shuffle => "Shuffle",
            Self::Utility { .. } => "Utility",
            Self::Composite(_) => "Composite",
            Self::When { .. } => "When",
            Self::On { .. } => "On",
            Self::Cooldown { .. } => "Cooldown",
            Self::Decorator { .. } => "Decorator",
            Self::Service { .. } => "Service",
            Self::TimeLimit(_) => "TimeLimit",
            Self::Forever => "Forever",
            Self::Repeat(_) => "Repeat",
            Self::Retry(_) => "Retry",
            Self::RepeatWhile(_) => "RepeatWhile",
            Self::Invert => "Invert",
            Self::ForceSuccess => "ForceSuccess",
            Self::ForceFailure => "ForceFailure",
            Self::Chance(_) => "Chance",
            Self::Scope => "Scope",
            Self::CarryOn => "CarryOn",
            Self::Local(_) => "Local",
            Self::Keep(_) => "Keep",
            Self::Expression(_) => "Expression",
            Self::Call(_) => "Call",
            Self::Wait(_) => "Wait",
            Self::Until(_) => "Until",
            Self::Idle | Self::Broken => "Idle",
        }
    }

    /// Does an observer in its first child reach out of it? For a user's decorator, only rustc can tell for certain.
    pub fn passes_reach(&self) -> bool {
        use Kind::{Cooldown, Decorator, On, Sequence, Service, When};
        matches!(self, Sequence | When { .. } | On { .. } | Cooldown { .. } | Service { .. } | Decorator { .. })
    }
}
