//! Plays a game on the board, measures each tick, and prints one line of results through semihosting.
#![no_std]

use core::{hint::black_box, panic::PanicInfo};
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_semihosting::{debug, hio};
use games::{FRAMES, Game};

/// SysTick counts down through 24 bits.
const SYSTICK_MASK: u32 = (1 << 24) - 1;

/// Prints the game's two counters, its brain's size, the bytes of stack below this function, and the instructions in
/// the cheapest tick, in the average one and in the dearest.
pub fn measure<G: Game>() -> ! {
    let Some(mut core) = cortex_m::Peripherals::take() else { exit(debug::EXIT_FAILURE) };
    core.SYST.set_clock_source(SystClkSource::Core);
    core.SYST.set_reload(SYSTICK_MASK);
    core.SYST.clear_current();
    core.SYST.enable_counter();

    let mut game = G::new();
    // The first reading may span the timer's first load.
    instructions(&mut game, |_| {});
    let overhead = instructions(&mut game, |_| {});
    let (mut least, mut total, mut most) = (u32::MAX, 0, 0);
    for _ in 0..FRAMES {
        let cost = instructions(&mut game, G::frame) - overhead;
        (least, total, most) = (least.min(cost), total + cost, most.max(cost));
    }
    let stack = cortex_m::register::msp::read() - deepest_stack_address();

    let [first, second] = game.counters();
    for number in [first, second, G::BRAIN_BYTES as u32, stack, least, total / FRAMES, most] {
        print(itoa::Buffer::new().format(number));
        print(" ");
    }
    print("\n");
    exit(debug::EXIT_SUCCESS)
}

/// QEMU is told to spend 1,024 ns on each instruction, in which the 16 MHz SysTick counts 16.384.
#[inline(never)]
fn instructions<G>(game: &mut G, work: fn(&mut G)) -> u32 {
    let work = black_box(work);
    let before = SYST::get_current();
    work(game);
    let counted = before.wrapping_sub(SYST::get_current()) & SYSTICK_MASK;
    (counted * 125 + 1024) / 2048
}

/// `cortex-m-rt` paints the free RAM at reset, and the stack grows down over the paint.
fn deepest_stack_address() -> u32 {
    let mut word = cortex_m_rt::heap_start();
    // SAFETY: the words from the heap's start up to the stack are aligned RAM that nothing else owns, and the search
    // ends at the latest at a return address on the stack.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    word as u32
}

fn print(text: &str) {
    if hio::hstdout().and_then(|mut out| out.write_all(text.as_bytes())).is_err() {
        exit(debug::EXIT_FAILURE);
    }
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

/// The linker keeps this text only if something can panic, so `run` looks for it in the images.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    print("the firmware panicked\n");
    exit(debug::EXIT_FAILURE)
}
