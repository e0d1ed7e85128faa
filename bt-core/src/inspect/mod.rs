//! What a tree is made of, where it is, and what it does. It all works without `std` or an allocator.
//!
//! | To | Use |
//! |---|---|
//! | list the nodes | [`TreeInfo::visit`], on [`Tree::INFO`](crate::Tree::INFO) |
//! | see where a tree is | [`Tree::active_path`](crate::Tree::active_path), [`Tree::outline`](crate::Tree::outline) |
//! | follow what it does | a [`Tracer`], given to `tick_traced` |

mod board;
mod event;
mod info;
mod keys;
mod node;
mod print;
#[allow(missing_docs)]
pub(crate) mod table;
#[cfg(feature = "defmt")]
mod to_defmt;
#[cfg(feature = "tracing")]
mod to_tracing;
mod trace;

pub use board::{BoardInfo, KeyInfo};
pub use event::{Event, Reason};
pub use info::{AbortMode, ArgInfo, BoardParam, NodeInfo, NodeKind, ParamInfo, ParamKind, Reach, TreeInfo, Use};
pub use keys::{KeyName, KeySet};
pub(crate) use node::OneLine;
#[doc(hidden)]
pub use node::{Link, Place};
pub use node::{Node, NodeRef, Role};
pub use print::{ActivePath, Outline};
#[cfg(feature = "defmt")]
pub use to_defmt::ToDefmt;
#[cfg(feature = "tracing")]
pub use to_tracing::ToTracing;
pub use trace::Tracer;
#[doc(hidden)]
pub use trace::{Listener, Silent, Traced};
