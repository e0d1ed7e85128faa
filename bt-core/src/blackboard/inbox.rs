//! Messages.

use core::fmt;

/// A key that queues up to `N` messages, oldest first.
///
/// `#[on(pattern = bb.inbox)]` takes the oldest message that matches. A task that is lent the key receives messages
/// while it runs. A message that nothing takes stays.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Clone, Debug)]
/// struct Noise(u8);
///
/// #[derive(Blackboard, Default)]
/// struct Memory { inbox: Inbox<Noise, 4> }
///
/// tree! {
///     struct Sentry(bb: &mut Board<Memory>, heard: &mut Vec<u8>) {
///         selector {
///             #[on(Noise(at) = bb.inbox, abort = lower_priority)]
///             heard.push(at),
///             idle,
///         }
///     }
/// }
///
/// let (mut sentry, mut bb, mut heard) = (Sentry::new(), Board::new(Memory::default()), Vec::new());
/// sentry.tick(Duration::ZERO, &mut bb, &mut heard);
/// bb.get_mut(Memory::INBOX).push(Noise(7)).unwrap();
/// sentry.tick(Duration::ZERO, &mut bb, &mut heard);
/// assert_eq!(heard, [7]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inbox<T, const N: usize> {
    /// The messages come first.
    places: [Option<T>; N],
}

/// A message that did not fit in its [`Inbox`].
///
/// ```
/// use bt_core::{Inbox, InboxFull};
///
/// let mut inbox = Inbox::<_, 1>::new();
/// assert_eq!(inbox.push('a'), Ok(()));
/// assert_eq!(inbox.push('b'), Err(InboxFull('b')));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InboxFull<T>(pub T);

impl<T, const N: usize> Inbox<T, N> {
    /// An empty inbox.
    pub const fn new() -> Self {
        Self { places: [const { None }; N] }
    }

    /// Adds a message.
    ///
    /// # Errors
    ///
    /// Gives the message back if the inbox is full.
    #[inline]
    pub fn push(&mut self, message: T) -> Result<(), InboxFull<T>> {
        match self.places.iter_mut().find(|place| place.is_none()) {
            Some(place) => *place = Some(message),
            None => return Err(InboxFull(message)),
        }
        Ok(())
    }

    /// Takes the oldest message.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.take(|_| true)
    }

    /// Takes the oldest message that is `wanted`.
    #[inline]
    pub fn take(&mut self, wanted: impl FnMut(&T) -> bool) -> Option<T> {
        let index = self.iter().position(wanted)?;
        self.places.get_mut(index..)?.iter_mut().rev().fold(None, |later, place| core::mem::replace(place, later))
    }

    /// The messages, oldest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.places.iter().map_while(Option::as_ref)
    }

    /// How many messages wait.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Does no message wait?
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Drops every message.
    pub fn clear(&mut self) {
        *self = Self::new();
    }
}

impl<T, const N: usize> Default for Inbox<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for InboxFull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("InboxFull(..)")
    }
}

impl<T> fmt::Display for InboxFull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the inbox is full")
    }
}

impl<T> core::error::Error for InboxFull<T> {}

/// Gives `#[on]` the type of an inbox's messages.
#[diagnostic::on_unimplemented(message = "`#[on]` needs an `Inbox` key, not `{Self}`", label = "this is no inbox")]
pub trait Mailbox {
    type Message;
    fn check(&self) {}
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> Mailbox for Inbox<T, N> {
    type Message = T;
}
