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
