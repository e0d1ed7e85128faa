//! What every node is built on: the node traits, a tick's bookkeeping, and the way to the user's expressions.
//!
//! A node is a type without values. `tree!` nests these types, and gives each of the user's expressions a marker type
//! that implements [`Eval`] or [`Lend`]. A node knows its index in its tree's [`TreeInfo`](crate::inspect::TreeInfo),
//! and reads its settings from there while it is compiled.

mod call;
mod env;
mod joint;
pub(crate) mod mask;
mod node;
pub(crate) mod params;
mod run;
mod shape;
mod site;
#[doc(hidden)]
pub mod units;
pub(crate) mod value;
pub(crate) mod word;
pub(crate) mod writes;

pub use call::{Build, Call, CompositeKind, DecoratorKind, Kind, Lend, Lent, Op, ServiceKind, TaskKind};
pub(crate) use env::{ClockOf, Inner, TicksOf};
pub use env::{Context, Ctx, Env, Eval, Scope, Vars};
pub use joint::{Joint, JointFor, Jump};
pub use node::{Ask, Flow, Look, Node, Plan};
pub(crate) use node::{info, look_at, plan_of, reacts, start, stop};
pub(crate) use run::{Early, Run};
pub(crate) use shape::CalledOf;
pub use shape::{Boards, Body, Cursors, Pack, Shape, Watched};
pub use site::{Called, Root, Site};
