include!("../cast.rs");

tree! {
    struct Gambler() {
        #[when(cx.rng.below(2) == 1)] // error
        true,
    }
}
