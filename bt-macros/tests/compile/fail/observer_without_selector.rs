include!("../cast.rs");

#[derive(Default)]
struct Timed;

#[decorator]
impl Timed {
    fn tick(&mut self) {}
}

tree! {
    struct Guard(bb: &Board<Squad>) {
        selector {
            sequence {
                wait(1s),
                #[when(bb.alarm, abort = both)] // error
                idle,
            },
            #[invert]
            #[when(bb.alarm, abort = lower_priority)] // error
            idle,
            #[decorator(Timed)]
            #[when(bb.alarm, abort = lower_priority)] // error
            idle,
            idle,
        }
    }
}
