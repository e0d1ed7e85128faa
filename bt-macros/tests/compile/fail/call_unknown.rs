include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        Heel(bb, 1), // error
    }
}

tree! {
    struct Walker(body: &mut Body) {
        MoveToo::new(1)(body, 1.0), // error
    }
}
