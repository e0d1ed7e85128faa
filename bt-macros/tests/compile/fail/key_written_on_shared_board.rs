include!("../cast.rs");

tree! {
    struct Guard(bb: &Board<Memory>) {
        sequence {
            bb.health = 0, // error
            bb.seen.push(1), // error
        }
    }
}

tree! { struct Medic(bb: &Board<Memory>) { Heal(bb, 1) } } // error

#[derive(Blackboard)]
struct Armoury { grenade: Timer }

tree! {
    struct Thrower(bb: &Board<Memory>, armoury: &Board<Armoury>) {
        #[on(1 = bb.inbox)] // error
        #[cooldown(5s, key = armoury.grenade)] // error
        true,
    }
}
