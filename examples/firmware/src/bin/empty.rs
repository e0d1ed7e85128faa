//! No game: what every image needs to start, measure and print.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware::measure::<games::Empty>()
}
