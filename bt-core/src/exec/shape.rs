//! What `tree!` declares about a tree.

use super::mask::Mask;
use super::word::Word;
use super::{Ctx, Node, Plan};
use crate::blackboard::record::{Cursor, Record};
use crate::check::{Fuel, Levels, Signature};
use crate::clock::Clock;
use crate::inspect::TreeInfo;
use crate::inspect::table::{Tabled, Unpack};
use crate::state::{Blank, Flag, Many, Place, Store};

/// A tree's types, apart from the parameters that it is lent.
pub trait Shape: Sized + Tabled<()> {
    type Length: Unpack<Self>;
    const INFO: &'static TreeInfo = Self::Length::INFO;
    const SIGNATURE: Signature;
    type Levels<F: Fuel>: Levels;
    type Clock: Clock;
    type Pos: Place;
    /// Whether a task's abort can take several ticks.
    type Latent: Flag;
    /// Whether it draws random numbers.
    type Draws: Flag;
    /// Whether it hands a whole `Board` to user code.
    type Whole: Flag;
    /// For each parameter, whether it is `&mut`, `&` or a value.
    type Forms;
    type Cursors: Cursors;
    type Watched: Watched;
    /// The part of the memory that expressions are given. A wrong call makes the rest unknown, and hides errors in
    /// whatever names that.
    type Kept;
    type Memory: Store<<Self::Clock as Clock>::Ticks, Kept = Self::Kept>;
    type Data: Blank;
    type Root: Plan<Self, Self::Data>;
}

pub(crate) type CalledOf<T> = <<T as Shape>::Memory as Store<<<T as Shape>::Clock as Clock>::Ticks>>::Called;

/// A tree that can run with the parameters `A`.
pub trait Body<A: Boards>: Shape {
    /// The root again. As a bound on that, rustc would prove this once more for `Pack`.
    type Runs: Node<Ctx<Self, A, ()>, Self::Data>;
}

/// A tree that takes the tuple `P` as its parameters.
#[diagnostic::on_unimplemented(
    message = "this tree does not take the parameters `{P}`",
    label = "its header must match them, in number and in order"
)]
pub trait Pack<P>: Body<Self::Args> {
    type Args: Boards;
    fn pack(params: P) -> Self::Args;
}

/// A tree's parameters, as far as the nodes care.
pub trait Boards {
    fn record(&self, board: usize) -> Option<&Record>;
    fn record_mut(&mut self, board: usize) -> Option<&mut Record>;
    /// Calls [`Blackboard::bits`](crate::Blackboard::bits) on a board that is lent for writing.
    fn bits(&self, board: usize, key: usize) -> Option<u64>;
    /// Calls [`Blackboard::age`](crate::Blackboard::age) on each board that is lent for writing.
    fn age(&mut self, before: u64, dt: u64);
}

/// A cursor for each of a tree's boards.
pub trait Cursors: Blank + Sync {
    const LEN: usize;
    fn duplicate(&self) -> Self;
    fn slice(&self) -> &[Cursor];
    fn slice_mut(&mut self) -> &mut [Cursor];
}

impl Blank for Cursor {
    const BLANK: Self = Self::NEW;
}

impl<const N: usize> Cursors for Many<Cursor, N> {
    const LEN: usize = N;

    #[inline(always)]
    fn duplicate(&self) -> Self {
        Self(self.0.each_ref().map(Cursor::duplicate))
    }

    #[inline(always)]
    fn slice(&self) -> &[Cursor] {
        &self.0
    }

    #[inline(always)]
    fn slice_mut(&mut self) -> &mut [Cursor] {
        &mut self.0
    }
}

/// A [`Mask`], stored in as few bytes as the tree's keys need.
pub trait Watched: Copy + Blank + Send {
    type Word: Word;
    fn get(self) -> Mask;
    fn of(mask: Mask) -> Self;
}

macro_rules! watched {
    ($word:ty: $($bytes:literal)*) => {$(
        impl Watched for [u8; $bytes] {
            type Word = $word;
            #[inline(always)]
            fn get(self) -> Mask {
                let mut bytes = [0; 8];
                if let Some(low) = bytes.first_chunk_mut() {
                    *low = self;
                }
                Mask::from_le_bytes(bytes)
            }

            #[inline(always)]
            fn of(mask: Mask) -> Self {
                *mask.to_le_bytes().first_chunk().unwrap_or(&[0; $bytes])
            }
        }
    )*};
}

watched!(u32: 1 2 3 4);
watched!(u64: 5 6 7 8);
