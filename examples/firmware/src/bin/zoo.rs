//! Trees with most kinds of node, on both clocks.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware::measure::<games::Zoo>()
}
