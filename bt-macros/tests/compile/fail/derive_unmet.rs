include!("../cast.rs");

tree! {
    #[derive(Clone)] // error
    struct Guard(body: &mut Body) {
        MoveTo::new(1)(body, 1.0),
    }
}
