//! The adapter for `defmt`.

use super::{Event, Tracer};
use defmt::{Format, Formatter, write};

/// A tracer that logs through `defmt`. It needs the feature `defmt`.
///
/// Service runs and writes have the level `trace`, and the rest `debug`. Build with `DEFMT_LOG=bt_core=debug` to see
/// them. An [`Event`] is also `defmt::Format`.
///
/// ```
/// use bt_core::{inspect::ToDefmt, prelude::*};
///
/// tree! { #[clock(u32)] struct Nap() { wait(10) } }
///
/// assert_eq!(Nap::new().tick_traced(&mut ToDefmt, 1), Status::Running);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ToDefmt;

impl Tracer for ToDefmt {
    #[inline]
    fn event(&mut self, event: Event) {
        match event {
            Event::Service(_) | Event::Write { .. } => defmt::trace!("{}", event),
            _ => defmt::debug!("{}", event),
        }
    }
}

impl Format for Event {
    #[inline]
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=str}", self.verb());
        if let Self::Write { keys, by } = self {
            for key in keys.names() {
                write!(f, " {=str}.{=str}", key.param, key.field.unwrap_or(""));
            }
            write!(f, " {=str}", if by.is_some() { "in" } else { "from outside" });
        }
        if let Some(node) = self.node() {
            write!(f, " `{=str}` at {=str}:{=u32}", self.subject(), node.file(), node.line());
        }
        if let Some(why) = self.why() {
            write!(f, ": {=str}", why);
        }
    }
}
