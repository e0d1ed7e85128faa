//! `asleep`: an agent waits under 4, 40 or 400 observers, while a key that none watches is written on every tick. It
//! shows whether the cost of waiting grows with the tree.

/// A module with one size of the workload. There is an observer for each value and each key listed after it.
macro_rules! asleep {
    ($module:ident, keys [$($field:ident)*], $($value:tt in [$($key:ident)*])*) => {
        pub mod $module {
            use crate::bhv_nodes::{self, reactive};
            use crate::bonsai_nodes::{self, race};
            use crate::harness::{Game, Rng, Workload, each, each::Actor, trees};
            use bhv::{Bhv, BhvExt, action};
            use bonsai_bt::BT;
            use bt_core::prelude::*;

            #[derive(Blackboard, Default)]
            struct Memory {
                unwatched: u8,
                $($field: u8,)*
            }

            #[derive(Default)]
            struct Body {
                alarms: u32,
            }

            tree! {
                struct Asleep(bb: &mut Board<Memory>, body: &mut Body) {
                    #[forever]
                    selector {
                        $($(
                            #[when(bb.$key == $value, abort = lower_priority)]
                            { bb.$key = 0; body.alarms += 1 },
                        )*)*
                        idle,
                    }
                }
            }

            fn hand(_: &mut (), bb: &mut Memory, body: &mut Body, _: &()) {
                $($(if bb.$key == $value {
                    bb.$key = 0;
                    body.alarms += 1;
                    return;
                })*)*
            }

            type Cx = Actor<Rules>;

            fn with_bhv() -> impl Bhv<Context = Cx> {
                reactive![$($(
                    action(|a: &mut Cx| {
                        a.bb.$key = 0;
                        a.body.alarms += 1;
                    })
                    .run_if(|a| a.bb.$key == $value),
                )*)*]
            }

            type Field = fn(&mut Memory) -> &mut u8;

            /// Each action is a key and the value that it looks for.
            fn with_bonsai() -> BT<(Field, u8), ()> {
                $(let $field: Field = |bb| &mut bb.$field;)*
                race([$($(($key, $value),)*)*])
            }

            struct Rules;

            impl Game for Rules {
                type Memory = Memory;
                type Body = Body;
                type World = ();
                const STIRS: bool = true;

                fn spawn(_: Rng) -> (Memory, Body) {
                    Default::default()
                }

                fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
                    [body.alarms]
                }

                fn stir(bb: &mut Memory, _: &mut Body) {
                    bb.unwatched = bb.unwatched.wrapping_add(1);
                }

                fn stir_board(bb: &mut Board<Memory>, _: &mut Body) {
                    let next = bb.unwatched.wrapping_add(1);
                    *bb.get_mut(Memory::UNWATCHED) = next;
                }

                fn touch(bb: &mut Memory, _: &mut Body) {
                    bb.k3 = 1;
                }

                fn touch_board(bb: &mut Board<Memory>, _: &mut Body) {
                    *bb.get_mut(Memory::K3) = 1;
                }
            }

            pub fn workload(name: &'static str) -> Workload {
                let others = vec![
                    each::machine::<Rules, ()>("hand", hand),
                    bhv_nodes::contender(with_bhv),
                    bonsai_nodes::instant::<Rules, (), _>(with_bonsai, |&(key, value), a| {
                        let key = key(&mut a.bb);
                        if *key == value {
                            *key = 0;
                            a.body.alarms += 1;
                        }
                    }),
                ];
                Workload::new::<Rules>(name, others, trees!(Rules, Asleep))
            }
        }
    };
}

/// The three sizes, from the first 4 keys, the next 36 and the last 20.
macro_rules! sizes {
    ([$($a:ident)*] [$($b:ident)*] [$($c:ident)*]) => {
        asleep!(four, keys [$($a)*], 1 in [$($a)*]);
        asleep!(forty, keys [$($a)* $($b)*], 1 in [$($a)* $($b)*]);
        asleep!(
            four_hundred, keys [$($a)* $($b)* $($c)*],
            1 in [$($a)* $($b)* $($c)*] 2 in [$($a)* $($b)* $($c)*] 3 in [$($a)* $($b)* $($c)*]
            4 in [$($a)* $($b)* $($c)*] 5 in [$($a)* $($b)* $($c)*] 6 in [$($a)* $($b)* $($c)*]
            7 in [$($a)* $($b)*]
        );
    };
}

sizes! {
    [k0 k1 k2 k3]
    [k4 k5 k6 k7 k8 k9 k10 k11 k12 k13 k14 k15 k16 k17 k18 k19 k20 k21
     k22 k23 k24 k25 k26 k27 k28 k29 k30 k31 k32 k33 k34 k35 k36 k37 k38 k39]
    [k40 k41 k42 k43 k44 k45 k46 k47 k48 k49 k50 k51 k52 k53 k54 k55 k56 k57 k58 k59]
}
