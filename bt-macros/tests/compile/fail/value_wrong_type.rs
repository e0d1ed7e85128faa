include!("../cast.rs");

tree! {
    struct Guard(bb: &Board<Memory>) {
        selector {
            bb.health + 1, // error
            #[when(bb.enemy)] // error
            true,
            #[chance("often")] // error
            true,
            { bb.health?; true }, // error
        }
    }
}

tree! {
    struct Filtered(bb: &Board<Memory>) {
        #[when(let Some(enemy) = bb.enemy && bb.health)] // error
        enemy > 1,
    }
}
