include!("../cast.rs");

tree! {
    struct Guard(
        #[allow(unused)] spare: u8, // error
    ) {
        #[expect(unused_variables)] // error
        { let unused = 1; }
    }
}
