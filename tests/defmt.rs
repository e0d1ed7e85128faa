//! The `defmt` adapter, with a logger that keeps each frame. The log level is fixed when `bt-core` is compiled.

use bt_core::{inspect::ToDefmt, prelude::*};
use std::cell::RefCell;

thread_local!(static FRAMES: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) });

#[defmt::global_logger]
struct Frames;

// SAFETY: each thread writes to frames of its own.
unsafe impl defmt::Logger for Frames {
    fn acquire() {
        FRAMES.with_borrow_mut(|frames| frames.push(Vec::new()));
    }

    unsafe fn write(bytes: &[u8]) {
        FRAMES.with_borrow_mut(|frames| frames.last_mut().expect("an open frame").extend(bytes));
    }

    unsafe fn flush() {}

    unsafe fn release() {}
}

defmt::timestamp!("");

#[derive(Blackboard)]
struct Memory {
    health: u8,
}

tree! { #[clock(u32)] struct Rest(bb: &Board<Memory>) { #[when(bb.health < 20, abort = self)] idle } }

#[test]
fn each_event_at_or_above_the_log_level_is_one_frame() {
    let (mut tree, mut bb) = (Rest::new(), Board::new(Memory { health: 5 }));
    tree.tick(1, &bb);
    bb.set(Memory::HEALTH, 50);
    tree.tick_traced(&mut ToDefmt, 1, &bb);

    let all: [&[&str]; 4] = [
        &["wrote", "bb", "health", "from outside"],
        &["aborted by", "bb.health < 20", file!(), "it no longer holds"],
        &["aborted", "idle"],
        &["failed", "when(bb.health < 20)"],
    ];
    let expected = match option_env!("DEFMT_LOG") {
        Some("bt_core=trace") => &all[..],
        Some("bt_core=debug") => &all[1..],
        _ => &[],
    };
    let frames = FRAMES.take();
    assert_eq!(frames.len(), expected.len());
    for (frame, parts) in frames.iter().zip(expected) {
        let text = String::from_utf8_lossy(frame);
        assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in {text:?}");
    }
}
