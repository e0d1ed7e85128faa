include!("../cast.rs");

tree! {
    struct Guard(body: &mut Body) {
        #[service(MoveTo::new(1)(body, 1.0), every = 1s)] // error
        #[decorator(Route(vec![])(body))] // error
        idle
    }
}
