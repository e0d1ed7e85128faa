include!("../cast.rs");

struct Commands<'w, 's>(&'w mut Vec<u8>, &'s mut u8);

tree! {
    struct Spawner(commands: &mut Commands) { // error
        commands.0.push(*commands.1),
    }
}

fn run(commands: &mut Commands<'_, '_>) {
    Spawner::new().tick(Duration::ZERO, commands);
}
