include!("../cast.rs");

#[derive(Default)]
struct Dance;

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            wait(1s),
            Dance(body), // error
        }
    }
}

fn run(bb: &mut Board<Memory>, body: &mut Body) {
    Guard::new().tick(Duration::ZERO, bb, body);
}
