include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        Heel(bb, 1), // error
    }
}
