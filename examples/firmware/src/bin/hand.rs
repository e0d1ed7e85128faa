//! The guard, as a hand-written state machine.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware::measure::<games::HandGuard>()
}
