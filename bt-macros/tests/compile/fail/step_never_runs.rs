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
            sequence {
                sequence { true, idle },
                true, // error
            },
            sequence {
                #[service(println!(), every = 1s)]
                idle,
                true, // error
            },
            sequence {
                #[force_success]
                #[time_limit(1s)]
                idle,
                true,
            },
        }
    }
}
