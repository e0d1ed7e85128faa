include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        sequence {
            wait(1s); // error
            wait(1s) // error
            wait(2s),
            #[when(bb.health > 1)], // error
            #[local(spot = 3)] // error
            spot > 1,
            if bb.health > 1 { sequence { wait(1s), true } }, // error
            #[when(let Some(last) = bb.seen.last())]
            *last > 1, // error
            bb.health +, // error
        }
    }
}
