//! Eight guards, as a crowd.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware::measure::<games::Squad>()
}
