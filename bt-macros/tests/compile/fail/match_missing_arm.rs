include!("../cast.rs");

tree! {
    struct Guard(bb: &Board<Memory>) {
        match bb.mood { // error
            Mood::Angry(by) => by > 2,
        }
    }
}
