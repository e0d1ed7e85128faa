//! A public tree whose task is private, in a crate of its own.
#![no_std]

use bt_core::prelude::*;

/// What [`Flee`] needs to know.
#[derive(Blackboard, Default)]
pub struct Animal {
    /// Whether to run.
    pub scared: bool,
}

struct Sprint(u8);

#[task]
impl Sprint {
    fn tick(&mut self, distance: &mut u32) -> Status {
        *distance += 1;
        self.0 -= 1;
        if self.0 == 0 { Status::Success } else { Status::Running }
    }
}

tree! {
    /// Runs for two ticks when it is scared.
    pub struct Flee(bb: &mut Board<Animal>, distance: &mut u32) {
        #[when(bb.scared, abort = both)]
        sequence { Sprint(2)(distance), bb.scared = false }
    }
}
