//! Very wide and very deep trees build at rustc's default limits, and run on a small stack even in a debug build.

use bt_core::prelude::*;

#[derive(Blackboard, Default)]
struct Memory {
    level: u8,
}

struct Step(u8);

#[task]
impl Step {
    fn tick(&mut self, steps: &mut Vec<u8>) {
        steps.push(self.0);
    }
}

/// A branch of 20 nodes for each number.
macro_rules! wide {
    ($($level:literal)*) => {
        tree! {
            struct Wide(bb: &mut Board<Memory>, steps: &mut Vec<u8>) {
                selector {$(
                    #[when(bb.level == $level, abort = both)]
                    #[service(steps.push(100), every = 9s)]
                    sequence {
                        Step($level)(steps),
                        selector { #[cooldown(1s)] false, #[when(bb.level > 99, abort = both)] idle, #[invert] false },
                        race { wait(1s), until(bb.level > 99) },
                        #[time_limit(5s)] #[repeat(2)] wait(1s),
                        Step(200)(steps), steps.push(201), bb.level += 1,
                    },
                )*}
            }
        }
    };
}

wide! {
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39
    40 41 42 43 44 45 46 47 48 49
}

/// Wraps a node in a guarded selector for each number, innermost first.
macro_rules! deep {
    ($bb:ident $steps:ident [$($node:tt)*]) => {
        tree! { struct Deep($bb: &Board<Memory>, $steps: &mut Vec<u8>) { $($node)* } }
    };
    ($bb:ident $steps:ident [$($node:tt)*] $level:literal $($outer:literal)*) => {
        deep! {
            $bb $steps
            [#[when($bb.level + 1 > $level, abort = both)] selector { $($node)*, sequence { Step($level)($steps), idle } }]
            $($outer)*
        }
    };
}

deep! {
    bb steps [false]
    63 62 61 60 59 58 57 56 55 54 53 52 51 50 49 48 47 46 45 44 43 42 41 40 39 38 37 36 35 34 33 32
    31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0
}

/// What `tick` logs as the level takes each of these values, on a stack of 256 KiB.
fn steps_at(levels: &'static [u8], mut tick: impl FnMut(&mut Board<Memory>, &mut Vec<u8>) + Send + 'static) -> Vec<u8> {
    let run = move || {
        let (mut bb, mut steps) = (Board::new(Memory::default()), Vec::new());
        for &level in levels {
            bb.set(Memory::LEVEL, level);
            tick(&mut bb, &mut steps);
        }
        steps
    };
    std::thread::Builder::new().stack_size(256 * 1024).spawn(run).unwrap().join().unwrap()
}

#[test]
fn a_tree_can_have_a_thousand_nodes() {
    assert!(Wide::INFO.nodes.len() >= 1000);
    let mut wide = Wide::new();
    let steps = steps_at(&[49, 0, 31, 31, 31, 31], move |bb, steps| _ = wide.tick(Duration::from_secs(1), bb, steps));
    assert_eq!(steps, [100, 49, 100, 0, 100, 31, 200, 201]);
}

#[test]
fn a_tree_can_have_64_levels_with_a_guard_on_each() {
    let mut deep = Deep::new();
    let steps = steps_at(&[63, 63, 0, 40, 63, 62], move |bb, steps| _ = deep.tick(Duration::ZERO, bb, steps));
    assert_eq!(steps, [63, 0, 40, 63, 62]);
}
