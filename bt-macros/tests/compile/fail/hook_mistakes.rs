include!("../cast.rs");

#[derive(Default)]
struct Dance;

#[task]
impl Dance {
    fn tik(&mut self, body: &mut Body) -> Status { body.speed = 1.0; Status::Success } // error
}

tree! { struct Guard(body: &mut Body) { Dance(body) } }

struct Count;

#[task]
impl Count {
    fn tick(&mut self) -> u8 { 1 } // error
}

struct Eat;

#[task]
impl Eat {
    fn start(self) {} // error
    async fn tick(&mut self) {} // error
    fn abort(&mut self) -> bool { true } // error
}

struct Mixed;

#[task]
impl Mixed {
    fn start(&mut self, _goal: u8) {}
    fn tick(&mut self, _goal: f32) {} // error
}

#[task]
struct Loose; // error
