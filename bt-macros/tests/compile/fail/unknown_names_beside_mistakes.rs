include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            wait(2), // error
            Patrol(bb), // error
            shoot(body), // error
        }
    }
}

#[derive(Blackboard)]
struct Town { #[blackboard(pol)] bell: u8 } // error

impl Route {
    #[task]
    fn tick(&mut self) {} // error
}

tree! {
    struct Unread<T>(bb &mut Board<Memory>) { bb.health = 1 } // error
}

tree! { struct Caller(bb: &mut Board<Memory>) { Unread::<u8>(bb) } }

fn build() -> (Unread<u8>, Caller) {
    (Unread::new(), Caller::new())
}
