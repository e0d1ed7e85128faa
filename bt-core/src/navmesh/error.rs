use core::fmt;

/// Why a [`NavMesh`](super::NavMesh) could not be built.
///
/// ```
/// use bt_core::navmesh::{MeshError, NavMesh};
/// use bt_core::spatial::vec2;
///
/// let cupboard = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0)];
/// assert_eq!(NavMesh::from_outline(&cupboard, &[[]; 0], 2.0).unwrap_err(), MeshError::NoFloor);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeshError {
    /// A coordinate is NaN, or beyond a thousand million.
    BadCoordinate,
    /// The agent's radius is negative, NaN, or beyond a thousand million.
    BadRadius,
    /// The triangle with this index names a vertex that does not exist, or has no area as seen from above.
    BadTriangle(usize),
    /// There is nowhere to stand.
    NoFloor,
    /// There are more than 2²⁴ − 1 polygons.
    TooLarge,
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadCoordinate => f.write_str("each coordinate must be a number between -1e9 and 1e9"),
            Self::BadRadius => f.write_str("the agent's radius must be a number between 0 and 1e9"),
            Self::BadTriangle(index) => {
                write!(f, "triangle {index} names a missing vertex, or has no area as seen from above")
            }
            Self::NoFloor => f.write_str("the mesh leaves an agent nowhere to stand"),
            Self::TooLarge => f.write_str("the mesh has more than 16,777,215 polygons"),
        }
    }
}

impl core::error::Error for MeshError {}
