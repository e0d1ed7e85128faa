//! The guard, as a tree.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware::measure::<games::TreeGuard>()
}
