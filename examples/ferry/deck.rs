//! The ship's deck, in metres, with the stern at x = 0.

use bt_core::navmesh::{MeshError, NavMesh};
use bt_core::spatial::{Vec2, vec2};

pub const LENGTH: f32 = 290.0;
pub const HALF_BEAM: f32 = 28.0;
pub const HULL: [Vec2; 9] = [
    vec2(0.0, -22.0),
    vec2(8.0, -HALF_BEAM),
    vec2(240.0, -HALF_BEAM),
    vec2(270.0, -17.0),
    vec2(LENGTH, 0.0),
    vec2(270.0, 17.0),
    vec2(240.0, HALF_BEAM),
    vec2(8.0, HALF_BEAM),
    vec2(0.0, 22.0),
];

pub const STATIONS: [Vec2; 4] = [vec2(32.0, 0.0), vec2(102.0, 0.0), vec2(172.0, 0.0), vec2(242.0, 0.0)];
pub const STATION_RADIUS: f32 = 16.0;
pub const BODY_RADIUS: f32 = 0.25;

const CABINS_A_SIDE: u8 = 32;
const CABIN: Vec2 = vec2(6.0, 7.0);
const TOILETS: Vec2 = vec2(14.0, 9.0);

pub struct Deck {
    pub mesh: NavMesh,
    /// Each is a thin rectangle.
    pub walls: Vec<[Vec2; 4]>,
    /// The middle of each cabin.
    pub cabins: Vec<Vec2>,
    pub toilets: Vec<Vec2>,
}

impl Deck {
    /// Cabins line both sides, and pairs of toilets stand between the muster stations.
    pub fn new() -> Result<Self, MeshError> {
        let (mut walls, mut cabins, mut toilets) = (Vec::new(), Vec::new(), Vec::new());
        for side in [-1.0, 1.0] {
            for number in 0..CABINS_A_SIDE {
                let centre = vec2(44.0 + CABIN.x * f32::from(number), side * (HALF_BEAM - CABIN.y / 2.0));
                walls.extend(room(centre, CABIN, -side, 1.8));
                cabins.push(centre);
            }
            for pair in STATIONS.windows(2) {
                let centre = pair[0].midpoint(pair[1]) + Vec2::Y * side * TOILETS.y / 2.0;
                walls.extend(room(centre, TOILETS, side, 4.0));
                toilets.push(centre);
            }
        }
        Ok(Self { mesh: NavMesh::from_outline(&HULL, &walls, BODY_RADIUS)?, walls, cabins, toilets })
    }
}

/// The walls of a room whose door faces up (`facing` is 1) or down (-1).
fn room(centre: Vec2, size: Vec2, facing: f32, door: f32) -> [[Vec2; 4]; 5] {
    let (x, y, jamb) = (size.x / 2.0, facing * size.y / 2.0, door / 2.0);
    let corners = [(jamb, y), (x, y), (x, -y), (-x, -y), (-x, y), (-jamb, y)].map(|(x, y)| centre + vec2(x, y));
    std::array::from_fn(|i| {
        let (min, max) = (corners[i].min(corners[i + 1]) - 0.125, corners[i].max(corners[i + 1]) + 0.125);
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
    })
}

pub fn nearest(places: &[Vec2], to: Vec2) -> Vec2 {
    places.iter().copied().min_by(|a, b| a.distance(to).total_cmp(&b.distance(to))).unwrap_or(to)
}
