//! Weighs what a value keeps on the heap.
//!
//! The counting allocators on crates.io count all the time, with atomic writes. That would slow the peers that allocate
//! as they tick, so this one costs only a load and a branch until it is switched on.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

static WEIGHING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicIsize = AtomicIsize::new(0);

struct Scales;

#[global_allocator]
static ALLOCATOR: Scales = Scales;

#[inline]
fn record(change: isize) {
    if WEIGHING.load(Relaxed) {
        BYTES.fetch_add(change, Relaxed);
    }
}

// SAFETY: every call is passed on to `System` unchanged.
unsafe impl GlobalAlloc for Scales {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

/// The bytes that `make`'s result holds, without the allocator's own overhead.
pub fn weigh<T>(make: impl FnOnce() -> T) -> u64 {
    BYTES.store(0, Relaxed);
    WEIGHING.store(true, Relaxed);
    let _value = make();
    WEIGHING.store(false, Relaxed);
    BYTES.load(Relaxed).max(0) as u64
}
