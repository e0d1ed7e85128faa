include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selecter { // error
            #[whn(bb.health < 20)] // error
            true,
            #[when(bb.health < 20, abrt = both)] // error
            true,
            #[when(bb.health < 20, abort = lower, notify = value)] // error
            true,
            #[whem(let Some(enemy) = bb.enemy)] // error
            enemy > 1,
            fallback { true, false }, // error
            randm { #[weight(2)] true, false }, // error
        }
    }
}
