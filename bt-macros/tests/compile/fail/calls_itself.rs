include!("../cast.rs");

tree! {
    struct Guard() {
        sequence { wait(1s), Guard() } // error
    }
}
