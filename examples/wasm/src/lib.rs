//! The firmware's games as a WebAssembly module. It imports nothing.
//!
//! Each export plays a whole game, and gives its first counter in the high half and its second in the low half.
#![no_std]

use games::{Game, HandGuard, Squad, TreeGuard, Zoo};

fn play<G: Game>() -> u64 {
    let [first, second] = G::play();
    u64::from(first) << 32 | u64::from(second)
}

/// The guard, as a tree.
#[unsafe(no_mangle)]
pub extern "C" fn tree() -> u64 {
    play::<TreeGuard>()
}

/// The guard, as a hand-written state machine.
#[unsafe(no_mangle)]
pub extern "C" fn hand() -> u64 {
    play::<HandGuard>()
}

/// Eight guards, as a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn crowd() -> u64 {
    play::<Squad>()
}

/// Trees with most kinds of node, on both clocks.
#[unsafe(no_mangle)]
pub extern "C" fn zoo() -> u64 {
    play::<Zoo>()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
