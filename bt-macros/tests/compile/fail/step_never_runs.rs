include!("../cast.rs");

tree! {
    struct Guard() {
        selector {
            sequence {
                idle,
                true, // error
            },
            sequence {
                #[forever]
                wait(1s),
                true, // error
            },
        }
    }
}
