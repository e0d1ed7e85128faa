use super::*;

#[test]
fn the_outline_marks_the_path_into_a_subtree() {
    let mut rig = idle_guard();
    rig.world.set(Memory::ENEMY, Some(1));
    rig.tick(TICK);
    rig.assert_path("selector > Fight(bb) > selector > simple_parallel > Slow()");
    let expected = "\
* service(())
* forever
* selector
  ├─ when(bb.alarm, abort = both)
  │  wait(2s)
* ├─ Fight(bb)
* │  └─ selector
* │     ├─ when(let Some(_) = bb.enemy, abort = both)
* │     │  simple_parallel
* │     │  ├─ time_limit(1s)
* │     │  │  Slow()
  │     │  └─ cooldown(300ms)
  │     │     bb.ammo = bb.ammo.wrapping_sub(1)
  │     └─ false
  └─ idle
";
    assert_eq!(rig.tree.outline().to_string(), expected);
}

#[test]
fn two_calls_of_one_subtree_are_told_apart() {
    tree! { struct Nap() { wait(1s) } }
    tree! { struct Twice() { sequence { Nap(), Nap() } } }
    let mut tree = Twice::new();
    tree.tick(Duration::ZERO);
    tree.tick(Duration::from_secs(1));
    assert_eq!(tree.outline().to_string(), "* sequence\n  ├─ Nap()\n  │  └─ wait(1s)\n* └─ Nap()\n*    └─ wait(1s)\n");
}

#[test]
fn lanes_nest_and_arms_are_stacked() {
    tree! {
        struct Busy(mood: u8) {
            parallel { race { wait(1s), wait(2s) }, true, match mood { 0 => false, _ => idle } }
        }
    }
    let mut tree = Busy::new();
    assert_eq!(tree.active_path().to_string(), "");
    tree.tick(TICK, 1);
    assert_eq!(tree.active_path().to_string(), "parallel > [race > [wait(1s) | wait(2s)] | match mood > idle]");
    assert!(tree.outline().to_string().ends_with("*    └─ _ =>\n*       idle\n"));
}

#[test]
fn a_label_stays_on_its_line() {
    #[rustfmt::skip]
    tree! { #[allow(clippy::const_is_empty)] struct Poem() { "one
two".is_empty() } }
    assert_eq!(Poem::new().outline().to_string(), "  \"one\\ntwo\".is_empty()\n");
}
