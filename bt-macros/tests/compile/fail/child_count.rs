include!("../cast.rs");

tree! {
    struct Guard() {
        selector {
            sequence {}, // error
            simple_parallel { true }, // error
            simple_parallel { true, true, true }, // error
        }
    }
}
