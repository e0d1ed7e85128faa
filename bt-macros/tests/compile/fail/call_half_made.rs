include!("../cast.rs");

tree! {
    struct Guard(body: &mut Body) {
        sequence {
            MoveTo(body, 1.0), // error
            MoveTo::new(1), // error
            MoveTo::new(1, body, 1.0), // error
            Heal, // error
        }
    }
}
