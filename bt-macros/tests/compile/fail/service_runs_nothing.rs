include!("../cast.rs");

#[derive(Default)]
struct Scan;

#[service]
impl Scan {
    fn tick(&mut self, _body: &Body) {}
}

fn look(_: &Body) {}

tree! {
    struct Guard(body: &mut Body) {
        #[service(look, every = 1s)] // error
        #[service(|| look(body), every = 1s)] // error
        #[service(Scan, every = 1s)] // error
        #[service(MoveTo::new(1), every = 1s)] // error
        #[service(Scan::default(), every = 1s)] // error
        idle
    }
}
