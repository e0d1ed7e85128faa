//! The map, and what the guard can see and hear in it.

use bt_core::navmesh::{MeshError, NavMesh};
use bt_core::spatial::{Body, Noise, Surroundings, Vec2, vec2};

/// One character is a square metre: `#` is a wall, and `:` is gravel.
const MAP: [&str; 15] = [
    "##########################",
    "#                        #",
    "#                        #",
    "#    ######    ######    #",
    "#    ######    ######    #",
    "#    ######    ######    #",
    "#                        #",
    "#                        #",
    "#######  ########  #######",
    "#   #               ::   #",
    "#   #               ::   #",
    "#   #  #######  ##  ::   #",
    "#          ::   ##       #",
    "#          ::            #",
    "##########################",
];

pub const SIZE: Vec2 = vec2(MAP[0].len() as f32, MAP.len() as f32);
pub const POSTS: [Vec2; 4] = [vec2(3.0, 7.0), vec2(3.0, 2.0), vec2(23.0, 2.0), vec2(23.0, 7.0)];
pub const HIDEOUT: Vec2 = vec2(3.2, 9.6);

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Floor,
    Gravel,
    Wall,
}

pub fn tile(point: Vec2) -> Tile {
    match MAP.get(point.y as usize).and_then(|row| row.as_bytes().get(point.x as usize)) {
        Some(b' ') => Tile::Floor,
        Some(b':') => Tile::Gravel,
        _ => Tile::Wall,
    }
}

/// Names the one actor that the guard looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intruder;

pub struct Level {
    pub mesh: NavMesh,
    pub intruder: Body,
    pub noises: Vec<Noise>,
}

impl Level {
    pub fn new() -> Result<Self, MeshError> {
        let rectangle = |min: Vec2, size: Vec2| [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|unit| min + unit * size);
        let squares = (0..MAP.len()).flat_map(|y| (0..MAP[y].len()).map(move |x| vec2(x as f32, y as f32)));
        let walls: Vec<_> =
            squares.filter(|&min| tile(min) == Tile::Wall).map(|min| rectangle(min, Vec2::ONE)).collect();
        let intruder = Body { speed: 4.0, ..Body::new(HIDEOUT) };
        let mesh = NavMesh::from_outline(&rectangle(Vec2::ZERO, SIZE), &walls, intruder.radius)?;
        Ok(Self { mesh, intruder, noises: Vec::new() })
    }
}

impl Surroundings<Body> for Level {
    type Actor = Intruder;

    fn actors(&self, _: &Body, _: f32) -> impl Iterator<Item = (Intruder, Vec2)> {
        [(Intruder, self.intruder.position)].into_iter()
    }

    /// Looks for a wall every 10 cm. A larger game would ask its physics engine for a ray cast.
    fn line_of_sight(&self, guard: &Body, point: Vec2) -> bool {
        let samples = (guard.position.distance(point) * 10.0).ceil();
        (0..samples as u32).all(|i| tile(guard.position.lerp(point, i as f32 / samples)) != Tile::Wall)
    }

    fn noises(&self, _: &Body) -> impl Iterator<Item = Noise> {
        self.noises.iter().copied()
    }
}
