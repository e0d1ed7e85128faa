//! The adapter for `tracing`.

use super::{Event, Tracer};
use tracing::Level;

/// A tracer that logs through `tracing`, with the target `bt_core`. It needs the feature `tracing`.
///
/// Service runs and writes have the level `TRACE`, and the rest `DEBUG`. The message is the event's line. The fields
/// are `verb`, `tree`, `node`, `priority` and `why`. To name the agent, tick it inside a span.
///
/// ```
/// use bt_core::{inspect::ToTracing, prelude::*};
///
/// tree! { struct Nap() { wait(1s) } }
///
/// let _agent = tracing::debug_span!("agent", id = 7).entered();
/// assert_eq!(Nap::new().tick_traced(&mut ToTracing, Duration::ZERO), Status::Running);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ToTracing;

impl Tracer for ToTracing {
    fn event(&mut self, event: Event) {
        let node = event.node();
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    target: "bt_core",
                    $level,
                    verb = event.verb(),
                    tree = node.map(|node| node.tree().name),
                    node = node.map(|node| node.label()),
                    priority = node.map(|node| node.priority()),
                    why = event.why(),
                    "{event}",
                )
            };
        }
        match event {
            Event::Service(_) | Event::Write { .. } => log!(Level::TRACE),
            _ => log!(Level::DEBUG),
        }
    }
}
