use bt_core::prelude::*;

#[derive(Blackboard)]
struct Memory {
    health: u8,
    enemy: Option<u32>,
    inbox: Inbox<u8, 2>,
}

struct Chase(u32);

#[task]
impl Chase {
    fn new(prey: u32) -> Self {
        Self(prey)
    }

    fn tick(&mut self, stamina: &mut u8) {
        *stamina -= 1;
    }
}

fn flee(pace: u8) {}

tree! { struct Rest(bb: &mut Board<Memory>) { wait(1s) } }

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selector {
            #[when(bb.health < 20, abort = both)]
            flee(2),
            #[when(let Some(target) = bb.enemy, abort = both, notify = value)]
            Chase::new(target)(&mut bb.health),
            Rest(bb),
            /* half typed */
        }
    }
}
