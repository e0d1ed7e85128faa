include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selector {
            #[when(bb.helth < 20, abort = both)] // error
            bb.enemi = None, // error
            Heal(bb, bb.healt), // error
        }
    }
}
