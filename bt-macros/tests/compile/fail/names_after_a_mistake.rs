include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selector {
            #[when(let Some(enemy))] // error
            #[when(enemy > 1, abort = both)]
            idle,
            #[on(noise)] // error
            noise > 1,
            #[local(spot: u8)] // error
            spot > bb.helth, // error
            #[local(mut spot: u8 = 1)] // error
            spot += 1,
        }
    }
}
