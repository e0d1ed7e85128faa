include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selector {
            bb.health = "full", // error
            #[when(let Some(health) = bb.health)] // error
            bb.health = health,
            #[on(noise = bb.seen)] // error
            true,
            #[cooldown(1s, key = bb.health)] // error
            true,
        }
    }
}
