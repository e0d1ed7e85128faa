include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memori>) { // error
        #[when(bb.health > 0, abort = both)]
        bb.health = 0,
    }
}
