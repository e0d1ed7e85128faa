//! How a tree's events reach a tracer.

use super::{Event, NodeRef};

/// Receives a tree's events from `tick_traced`. A plain `tick` compiles none of this.
///
/// A closure is a tracer, and so is a pair of tracers.
///
/// ```
/// use bt_core::{inspect::{Event, Tracer}, prelude::*};
///
/// struct Entries(u32);
///
/// impl Tracer for Entries {
///     fn event(&mut self, event: Event) {
///         self.0 += u32::from(matches!(event, Event::Enter(_)));
///     }
/// }
///
/// tree! { struct Nap() { sequence { wait(1s), idle } } }
///
/// let mut entries = Entries(0);
/// Nap::new().tick_traced(&mut entries, Duration::ZERO);
/// assert_eq!(entries.0, 2);
/// ```
pub trait Tracer {
    /// Something happened.
    fn event(&mut self, event: Event);
}

impl<F: FnMut(Event)> Tracer for F {
    fn event(&mut self, event: Event) {
        self(event);
    }
}

impl<A: Tracer + ?Sized, B: Tracer + ?Sized> Tracer for (&mut A, &mut B) {
    fn event(&mut self, event: Event) {
        self.0.event(event);
        self.1.event(event);
    }
}

/// The nodes' side of tracing. They test `ON` before they build an event.
#[doc(hidden)]
pub trait Listener {
    const ON: bool;

    fn event(&mut self, _: Event) {}

    /// A leaf gave `Running` in a walk. Leaves mostly differ in their number.
    #[inline(always)]
    fn running(&mut self, _leaf: u8) {}

    /// What the tree waits for may have changed in this tick.
    #[inline(always)]
    fn unsettled(&mut self) {}

    /// The observer that rose last, which is the cause of the next pre-emption.
    fn risen(&mut self) -> Option<&mut Option<NodeRef>> {
        None
    }
}

/// No tracer.
#[doc(hidden)]
pub struct Silent;

impl Listener for Silent {
    const ON: bool = false;
}

/// A tracer.
#[doc(hidden)]
pub struct Traced<'t, T: ?Sized> {
    tracer: &'t mut T,
    risen: Option<NodeRef>,
}

impl<'t, T: ?Sized> Traced<'t, T> {
    pub fn new(tracer: &'t mut T) -> Self {
        Self { tracer, risen: None }
    }
}

impl<T: Tracer + ?Sized> Listener for Traced<'_, T> {
    const ON: bool = true;

    fn event(&mut self, event: Event) {
        // A write to a parameter that is no key of the root's boards has nothing to name.
        if !matches!(event, Event::Write { keys, .. } if keys.iter().next().is_none()) {
            self.tracer.event(event);
        }
    }

    fn risen(&mut self) -> Option<&mut Option<NodeRef>> {
        Some(&mut self.risen)
    }
}
