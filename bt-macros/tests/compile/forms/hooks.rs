//! Ordinary Rust in a block of hooks.

use super::DT;
use library::prelude::*;

#[derive(Default)]
struct Count(u8);

#[task]
impl Count {
    #[cfg(any())]
    fn start(&mut self, absent: Missing) {}

    #[cfg(any())]
    fn tick(&mut self) {}

    #[cfg(not(any()))]
    fn tick(&mut self, #[cfg(any())] absent: Missing, #[cfg(test)] total: &mut u8) {
        self.cancel();
        *total += self.0;
    }

    fn finish(&mut self, _: &mut u8) {}

    fn cancel(&mut self) {
        self.0 += 1;
    }

    fn begin(&self) -> u8 {
        self.0
    }
}

#[test]
fn cfg_blank_parameters_and_helpers() {
    tree! { struct Counter(total: &mut u8) { Count(#[cfg(any())] absent, #[cfg(test)] total) } }
    let mut total = Count(1).begin();
    assert_eq!((Counter::new().tick(DT, &mut total), total), (Status::Success, 2));
}

#[test]
fn a_service_type_without_arguments_needs_no_list() {
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    static RUNG: AtomicU8 = AtomicU8::new(0);

    struct Bell(u8);

    impl Default for Bell {
        fn default() -> Self {
            Self::new(1)
        }
    }

    #[service]
    impl Bell {
        fn new(times: u8) -> Self {
            Self(times)
        }

        fn tick(&mut self) {
            RUNG.fetch_add(self.0, Relaxed);
        }
    }

    tree! { struct Tower() { #[service(Bell, every = 1s)] #[service(Bell::new(2), every = 1s)] idle } }
    Tower::new().tick(DT);
    assert_eq!(RUNG.load(Relaxed), 3);
}

#[test]
fn a_builder_method_is_no_misnamed_hook() {
    struct Approach(u8);

    #[task]
    impl Approach {
        fn stop(mut self, short: u8) -> Self {
            self.0 -= short;
            self
        }

        fn tick(&mut self, x: &mut u8) {
            *x += self.0;
        }
    }

    tree! { struct Careful(x: &mut u8) { Approach(9).stop(2)(x) } }
    let mut x = 0;
    assert_eq!((Careful::new().tick(DT, &mut x), x), (Status::Success, 7));
}
