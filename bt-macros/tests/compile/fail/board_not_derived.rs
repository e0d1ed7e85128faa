include!("../cast.rs");

struct Plain { ready: bool }

tree! {
    struct Guard(bb: &mut Board<Plain>) { // error
        #[when(bb.ready, abort = both)]
        bb.ready = false,
    }
}

#[derive(Blackboard)]
struct Heir {
    #[blackboard(base)]
    plain: Plain, // error
    rank: u8,
}
