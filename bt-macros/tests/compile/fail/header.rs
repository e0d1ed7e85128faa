include!("../cast.rs");

tree! {
    struct Owner(bb: Board<Memory>) { bb.health = 1 } // error
}

tree! {
    struct Untyped(bb, body: &mut Body) { bb.health = 1 } // error
}

tree! {
    fn Wrong(body: &mut Body) { body.speed = 1.0 } // error
}

tree! {
    struct Twice(by: u8, by: u8) { by > 1 } // error
}

tree! {
    struct Named(name: String) { name.is_empty() } // error
}

fn build() -> (Owner, Untyped, Wrong) {
    (Owner::new(), Untyped::new(), Wrong::new())
}
