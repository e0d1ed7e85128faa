//! Asks for agents' memory ahead of their ticks. Ticking them group by group is an order that the processor cannot foresee.

const LINE: usize = 64;

/// A stretch of memory that is being fetched, a few lines at each step. It is only a hint, so any address will do.
pub(super) struct Prefetch {
    next: *const u8,
    lines: usize,
}

impl Prefetch {
    pub(super) const NOTHING: Self = Self { next: core::ptr::null(), lines: 0 };

    /// Fetches as much again as `values`, from their end on, in `steps` steps.
    pub(super) fn after<T>(values: &[T], steps: usize) -> Self {
        Self { next: values.as_ptr_range().end.cast(), lines: (size_of_val(values) / LINE).div_ceil(steps.max(1)) }
    }

    /// Fetches `value` now.
    #[inline(always)]
    pub(super) fn whole<T>(value: &T) {
        Self { next: core::ptr::from_ref(value).cast(), lines: size_of::<T>().div_ceil(LINE) + 1 }.step();
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        for _ in 0..self.lines {
            // Without a heap, there is no room for a crowd that would need it.
            #[cfg(feature = "alloc")]
            branches::prefetch_read_data::<_, 0>(self.next);
            self.next = self.next.wrapping_add(LINE);
        }
    }
}
