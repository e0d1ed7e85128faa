include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selector {
            #[when(bb.route.0.len() > 2, abort = both, notify = value)] // error
            idle,
            #[when(bb.health > 2, notify = value)] // error
            idle,
            #[when(let Route(steps) = &bb.route)] // error
            steps.is_empty(),
        }
    }
}

tree! {
    struct Follower(bb: &mut Board<Memory>) {
        #[when(let Route(steps) = &bb.route, abort = self, notify = value)] // error
        steps.is_empty(),
    }
}
