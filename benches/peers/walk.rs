//! A task that several workloads share.

use bt_core::prelude::*;

/// Takes one step on each of a number of ticks.
pub struct Walk(u8);

#[task]
impl Walk {
    pub fn new(ticks: u8) -> Self {
        Self(ticks)
    }

    pub fn tick(&mut self, steps: &mut u32) -> Status {
        *steps += 1;
        self.0 -= 1;
        if self.0 == 0 { Status::Success } else { Status::Running }
    }
}
