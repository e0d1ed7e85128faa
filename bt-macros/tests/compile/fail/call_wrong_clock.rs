include!("../cast.rs");

tree! {
    #[clock(u32)]
    struct Guard(bb: &mut Board<Memory>) {
        Heal(bb, 1), // error
    }
}
