//! How a tree holds a board during a tick.
//!
//! A `Board<Heir>` holds no `Board<Base>`, so a tree that can run on an heir's board holds the base's values and the
//! heir's record as two references. A tree that hands the `Board` itself to user code holds it whole, and so runs on
//! that one type alone. A type-level flag, `Whole`, says which.

use super::record::{Log, Record};
use super::{Blackboard, Board, Extends};
use crate::state::{No, Yes};

/// A board that is lent for reading.
pub trait View {
    type Values;
    /// What a bare `bb` refers to.
    type Bare;
    fn values(&self) -> &Self::Values;
    fn record(&self) -> &Record;
    fn bare(&self) -> &Self::Bare;
}

/// A board that is lent for writing.
pub trait ViewMut: View {
    fn values_mut(&mut self) -> &mut Self::Values;
    fn record_mut(&mut self) -> &mut Record;
    fn bare_mut(&mut self) -> &mut Self::Bare;
}

/// A base's share of a board, for reading.
pub struct Part<'a, T>(&'a T, &'a Record);

/// A base's share of a board, for writing.
pub struct PartMut<'a, T>(&'a mut T, &'a mut Record);

/// Picks the views from the flag.
pub trait Whole {
    type Ref<'a, T: Blackboard + 'a>: View<Values = T>;
    type Mut<'a, T: Blackboard + 'a>: ViewMut<Values = T>;
}

impl Whole for Yes {
    type Ref<'a, T: Blackboard + 'a> = &'a Board<T>;
    type Mut<'a, T: Blackboard + 'a> = &'a mut Board<T>;
}

impl Whole for No {
    type Ref<'a, T: Blackboard + 'a> = Part<'a, T>;
    type Mut<'a, T: Blackboard + 'a> = PartMut<'a, T>;
}

macro_rules! view {
    ($view:ty, $bare:ty, |$this:ident| $values:expr, $record:expr) => {
        impl<T: Blackboard> View for $view {
            type Values = T;
            type Bare = $bare;

            #[inline(always)]
            fn values(&self) -> &T {
                let $this = self;
                $values
            }

            #[inline(always)]
            fn record(&self) -> &Record {
                let $this = self;
                $record
            }

            #[inline(always)]
            fn bare(&self) -> &Self::Bare {
                self
            }
        }
    };
}

view!(&Board<T>, Board<T>, |board| &board.__values, Log::erase(&board.record));
view!(&mut Board<T>, Board<T>, |board| &board.__values, Log::erase(&board.record));
view!(Part<'_, T>, Self, |part| part.0, part.1);
view!(PartMut<'_, T>, Self, |part| part.0, part.1);

impl<T: Blackboard> ViewMut for &mut Board<T> {
    #[inline(always)]
    fn values_mut(&mut self) -> &mut T {
        &mut self.__values
    }

    #[inline(always)]
    fn record_mut(&mut self) -> &mut Record {
        Log::erase_mut(&mut self.record)
    }

    #[inline(always)]
    fn bare_mut(&mut self) -> &mut Board<T> {
        self
    }
}

impl<T: Blackboard> ViewMut for PartMut<'_, T> {
    #[inline(always)]
    fn values_mut(&mut self) -> &mut T {
        self.0
    }

    #[inline(always)]
    fn record_mut(&mut self) -> &mut Record {
        self.1
    }

    #[inline(always)]
    fn bare_mut(&mut self) -> &mut Self {
        self
    }
}

/// A blackboard that a tree written for `T` can run on.
///
/// ```
/// use bt_core::{Fits, prelude::*};
///
/// #[derive(Blackboard, Default)]
/// struct Pawn { health: u8 }
///
/// #[derive(Blackboard, Default)]
/// struct Medic { #[blackboard(base)] pawn: Pawn, bandages: u8 }
///
/// tree! { struct Heal(bb: &mut Board<Pawn>) { bb.health = 100 } }
///
/// fn heal(bb: &mut Board<impl Fits<Pawn>>) {
///     Heal::new().tick(Duration::ZERO, bb);
/// }
///
/// let mut medic = Board::new(Medic::default());
/// heal(&mut medic);
/// assert_eq!(medic.health, 100);
/// ```
#[diagnostic::on_unimplemented(
    message = "this tree runs on a `Board<{T}>`, not on a `Board<{Self}>`",
    label = "the wrong board",
    note = "a tree also runs on an heir of `{T}`, unless it hands the whole `Board` to a function or a task"
)]
pub trait Fits<T, W: Whole = No>: Blackboard {
    fn fit(board: &Board<Self>) -> W::Ref<'_, T>
    where
        T: Blackboard;
    fn fit_mut(board: &mut Board<Self>) -> W::Mut<'_, T>
    where
        T: Blackboard;
}

#[diagnostic::do_not_recommend]
impl<T: Blackboard> Fits<T, Yes> for T {
    #[inline(always)]
    fn fit(board: &Board<T>) -> &Board<T> {
        board
    }

    #[inline(always)]
    fn fit_mut(board: &mut Board<T>) -> &mut Board<T> {
        board
    }
}

#[diagnostic::do_not_recommend]
impl<T: Blackboard, H: Extends<T>> Fits<T, No> for H {
    #[inline(always)]
    fn fit(board: &Board<H>) -> Part<'_, T> {
        Part(board.__values.base(), Log::erase(&board.record))
    }

    #[inline(always)]
    fn fit_mut(board: &mut Board<H>) -> PartMut<'_, T> {
        PartMut(board.__values.base_mut(), Log::erase_mut(&mut board.record))
    }
}

/// What a caller can pass for a `&Board<T>`.
#[diagnostic::on_unimplemented(message = "this argument must be a `&Board<{T}>`", label = "the wrong board")]
pub trait Lends<T: Blackboard, W: Whole> {
    fn lend(&self) -> W::Ref<'_, T>;
}

/// What a caller can pass for a `&mut Board<T>`.
#[diagnostic::on_unimplemented(message = "this argument must be a `&mut Board<{T}>`", label = "the wrong board")]
pub trait LendsMut<T: Blackboard, W: Whole> {
    fn lend_mut(&mut self) -> W::Mut<'_, T>;
}

impl<T: Blackboard, W: Whole, H: Fits<T, W>> Lends<T, W> for Board<H> {
    #[inline(always)]
    fn lend(&self) -> W::Ref<'_, T> {
        H::fit(self)
    }
}

impl<T: Blackboard, W: Whole, H: Fits<T, W>> LendsMut<T, W> for Board<H> {
    #[inline(always)]
    fn lend_mut(&mut self) -> W::Mut<'_, T> {
        H::fit_mut(self)
    }
}

impl<T: Blackboard, H: Extends<T>> Lends<T, No> for Part<'_, H> {
    #[inline(always)]
    fn lend(&self) -> Part<'_, T> {
        Part(self.0.base(), self.1)
    }
}

impl<T: Blackboard, H: Extends<T>> Lends<T, No> for PartMut<'_, H> {
    #[inline(always)]
    fn lend(&self) -> Part<'_, T> {
        Part(H::base(self.0), self.1)
    }
}

impl<T: Blackboard, H: Extends<T>> LendsMut<T, No> for PartMut<'_, H> {
    #[inline(always)]
    fn lend_mut(&mut self) -> PartMut<'_, T> {
        PartMut(self.0.base_mut(), self.1)
    }
}
