include!("../cast.rs");

#[derive(Default)]
struct Dance;

#[task]
impl Dance {
    fn on_start(&mut self) {} // error
    fn update(&mut self, body: &mut Body) { body.speed = 1.0 } // error
    fn cancel(&mut self) {} // error
}

#[derive(Default)]
struct Near;

#[decorator]
impl Near {
    fn condition(&self) -> bool { true } // error
}

#[derive(Default)]
struct Jump;

#[task]
impl Jump {
    fn tick(&mut self, body: &mut Body, _: u8, (x, y): (f32, f32)) { body.speed = x + y }
    fn abort(&mut self, _: &mut Body) {}
}

tree! {
    struct Guard(body: &mut Body) {
        sequence {
            #[Near]
            Dance(body),
            Jump(body), // error
        }
    }
}

struct March;

#[task]
impl March {
    fn start(&mut self, route: &mut Route) { route.cancel() }
    fn tick(&mut self, from: u8, to: u8) -> bool { from < to }
    fn cancel(&mut self, route: &mut Route) { route.cancel() } // error
    fn finish(&mut self, _: u8) {} // error
}

impl Route {
    fn cancel(&mut self) { self.0.clear() }
}
