//! What a tree is made of, where it is, and what it does.

mod board;
mod info;
mod node_ref;
mod trace;

pub use board::{BoardInfo, KeyInfo};
pub use info::{AbortMode, ArgInfo, BoardParam, NodeInfo, NodeKind, ParamInfo, ParamKind, Reach, TreeInfo, Use};
pub use node_ref::{Link, NodeRef};
pub use trace::{Event, KeySet, Reason, Tracer};
#[doc(hidden)]
pub use trace::{Listener, Silent, Traced};
