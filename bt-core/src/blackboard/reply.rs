//! Work that another system finishes.

/// A key through which another system finishes a task, or its abort.
///
/// The task [`open`](Self::open)s it, hands the [`Ticket`] out, and sleeps. The other system calls
/// [`finish`](Self::finish), which is a write, and so wakes the task.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Memory { arrived: Reply<bool> }
///
/// #[derive(Default)]
/// struct Travel;
///
/// #[task]
/// impl Travel {
///     fn start(&mut self, arrived: &mut Reply<bool>, orders: &mut Vec<Ticket>) {
///         orders.push(arrived.open());
///     }
///
///     fn tick(&mut self, arrived: &mut Reply<bool>) -> Progress {
///         arrived.take().map_or(Progress::Sleep, |ok| Status::from(ok).into())
///     }
/// }
///
/// tree! { struct Courier(bb: &mut Board<Memory>, orders: &mut Vec<Ticket>) { Travel(&mut bb.arrived, orders) } }
///
/// let (mut courier, mut bb, mut orders) = (Courier::new(), Board::new(Memory::default()), Vec::new());
/// assert_eq!(courier.tick(Duration::ZERO, &mut bb, &mut orders), Status::Running);
/// assert!(bb.get_mut(Memory::ARRIVED).finish(orders[0], true));
/// assert_eq!(courier.tick(Duration::ZERO, &mut bb, &mut orders), Status::Success);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reply<T> {
    /// Counts the openings.
    serial: u32,
    stage: Stage<T>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage<T> {
    Closed,
    Open,
    Finished(T),
}

/// The right to finish one opening of a [`Reply`].
///
/// ```
/// use bt_core::Reply;
///
/// let mut reply = Reply::new();
/// let (stale, current) = (reply.open(), reply.open());
/// assert!(!reply.finish(stale, 1));
/// assert!(reply.finish(current, 2));
/// assert_eq!(reply.take(), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Ticket(u32);

impl<T> Reply<T> {
    /// A reply that nobody waits for.
    pub const fn new() -> Self {
        Self { serial: 0, stage: Stage::Closed }
    }

    /// Starts waiting. Every earlier ticket goes stale, and an answer that was not taken is dropped.
    pub fn open(&mut self) -> Ticket {
        *self = Self { serial: self.serial.wrapping_add(1), stage: Stage::Open };
        Ticket(self.serial)
    }

    /// Stops waiting, so that the ticket goes stale.
    pub fn close(&mut self) {
        self.stage = Stage::Closed;
    }

    /// Is this ticket's answer still wanted?
    pub fn awaits(&self, ticket: Ticket) -> bool {
        ticket.0 == self.serial && matches!(self.stage, Stage::Open)
    }

    /// Gives the answer, unless the ticket is stale or was used. Says whether it counted.
    pub fn finish(&mut self, ticket: Ticket, value: T) -> bool {
        let wanted = self.awaits(ticket);
        if wanted {
            self.stage = Stage::Finished(value);
        }
        wanted
    }

    /// The answer, if it has come.
    pub fn get(&self) -> Option<&T> {
        if let Stage::Finished(value) = &self.stage { Some(value) } else { None }
    }

    /// Takes the answer, if it has come.
    pub fn take(&mut self) -> Option<T> {
        match core::mem::replace(&mut self.stage, Stage::Closed) {
            Stage::Finished(value) => Some(value),
            stage => {
                self.stage = stage;
                None
            }
        }
    }
}

impl<T> Default for Reply<T> {
    fn default() -> Self {
        Self::new()
    }
}
