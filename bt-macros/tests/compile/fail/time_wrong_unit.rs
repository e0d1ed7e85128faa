include!("../cast.rs");

tree! {
    struct Guard(bb: &Board<Memory>) {
        sequence {
            wait(2), // error
            #[cooldown(1.5)] // error
            wait(2sec), // error
            wait(bb.health), // error
            #[repeat(2s)] // error
            true,
        }
    }
}

tree! {
    #[clock(u32)]
    struct Blink() {
        wait(500ms), // error
    }
}
