include!("../cast.rs");

tree! {
    struct Guard() {
        selector {
            #[weight(2)] // error
            true,
            random {
                #[score(0.5)] // error
                true,
            },
            utility {
                #[weight(2)] // error
                true,
                false, // error
            },
        }
    }
}
