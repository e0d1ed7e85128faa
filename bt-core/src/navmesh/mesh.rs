use core::marker::PhantomData;
use std::vec::Vec;

use glam::{Vec2, Vec3};
use polyanya::{Coords, Mesh};

use super::border::{self, Border};
use super::{MeshError, build};
use crate::spatial::{Navigation, Vector};

/// The floor on which an agent's centre may be, with shortest paths across it.
///
/// A `NavMesh<Vec3>` follows slopes, and may have floors above one another. Searches take `&self`, so any number of
/// threads can share one mesh.
///
/// ```
/// use bt_core::navmesh::NavMesh;
/// use bt_core::spatial::{Navigation, vec2};
///
/// let room = [vec2(0.0, 0.0), vec2(10.0, 0.0), vec2(10.0, 10.0), vec2(0.0, 10.0)];
/// let wall = [vec2(4.0, 0.0), vec2(6.0, 0.0), vec2(6.0, 7.0), vec2(4.0, 7.0)];
/// let mesh = NavMesh::from_outline(&room, &[wall], 0.5)?;
///
/// let path: Vec<_> = mesh.path(vec2(1.0, 1.0), vec2(9.0, 1.0)).unwrap().collect();
/// assert_eq!(path, [vec2(3.5, 7.5), vec2(6.5, 7.5), vec2(9.0, 1.0)]);
/// # Ok::<(), bt_core::navmesh::MeshError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NavMesh<V = Vec2> {
    mesh: Mesh,
    border: Border,
    reach: f32,
    vector: PhantomData<V>,
}

/// A point on the mesh, in polyanya's terms and in the world's.
type Spot = (Coords, Vec3);

impl NavMesh<Vec2> {
    /// The floor inside `outline` that is at least `agent_radius` from it and from every obstacle.
    ///
    /// Polygons may wind either way. Obstacles may overlap each other and the outline.
    ///
    /// # Errors
    ///
    /// A number is out of range, or no floor is left.
    pub fn from_outline(
        outline: &[Vec2],
        obstacles: &[impl AsRef<[Vec2]>],
        agent_radius: f32,
    ) -> Result<Self, MeshError> {
        let obstacles: Vec<_> = obstacles.iter().map(AsRef::as_ref).collect();
        let mesh = Self::from(build::from_outline(outline, &obstacles, agent_radius)?);
        Ok(mesh.with_reach((2.0 * agent_radius).max(1.0)))
    }
}

impl<V: Vector> NavMesh<V> {
    /// The floor that `triangles` cover, as an editor exports it: already set back from the walls.
    ///
    /// Each triangle is three indices into `vertices`, wound either way. Two are joined where they share two indices.
    ///
    /// # Errors
    ///
    /// A number or an index is out of range, a triangle has no area as seen from above, or there are no triangles.
    pub fn from_triangles(vertices: &[V], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        build::from_triangles(vertices, triangles).map(Self::from)
    }

    /// Sets how far off the mesh a point may be, and still stand for the nearest point on it.
    ///
    /// The default is 1, or twice the agent's radius if that is more. Keep it below half the height between floors.
    #[must_use]
    pub fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// The point on the mesh that is nearest to `point`, however far that is.
    pub(super) fn clamp(&self, point: V) -> Option<V> {
        self.closest(point).map(|(_, point)| from_3d(point))
    }

    fn closest(&self, point: V) -> Option<Spot> {
        if !build::is_in_range(point) {
            return None;
        }
        let point = point.to_3d();
        self.floor_at(point).or_else(|| self.border.nearest(point).find_map(|inside| self.floor_at(inside)))
    }

    fn within_reach(&self, point: V) -> Option<Spot> {
        self.closest(point).filter(|&(_, found)| (from_3d::<V>(found) - point).to_3d().length() <= self.reach)
    }

    /// The nearest floor that is straight above or below `point`, and within reach.
    fn floor_at(&self, point: Vec3) -> Option<Spot> {
        let gap = |floor: Vec3| (from_3d::<V>(floor).height() - from_3d::<V>(point).height()).abs();
        let floors = self.mesh.get_closest_points(point.ground()).into_iter();
        floors
            .map(|coords| (coords, point.with_y(self.height(coords))))
            .filter(|&(_, floor)| gap(floor) <= self.reach.max(1e-3))
            .min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
    }

    /// The height on the polygon's plane. Polyanya's own answer is the mean of its corners, which is wrong on a ramp.
    fn height(&self, coords: Coords) -> f32 {
        const POLYGON_BITS: u32 = (1 << 24) - 1;
        let layer = &self.mesh.layers[usize::from(coords.layer().unwrap_or(0))];
        if layer.heights().is_none() {
            return 0.0;
        }
        let ids = &layer.polygons[(coords.polygon() & POLYGON_BITS) as usize].vertices;
        let origin = border::vertex(layer, ids[0]);
        let spoke = |id| border::vertex(layer, id) - origin;
        let normal: Vec3 = ids.windows(2).map(|pair| spoke(pair[0]).cross(spoke(pair[1]))).sum();
        let drop = normal.ground().dot(coords.position() - origin.ground()) / normal.y;
        if drop.is_finite() { origin.y - drop } else { origin.y }
    }
}

/// Wraps a baked mesh that polyanya built, from Recast's output or from stitched layers.
impl<V: Vector> From<Mesh> for NavMesh<V> {
    fn from(mut mesh: Mesh) -> Self {
        // Look only at the point itself: the border does the rest.
        mesh.set_search_steps(1);
        Self { border: Border::of(&mesh), mesh, reach: 1.0, vector: PhantomData }
    }
}

impl<V: Vector> Navigation<V> for NavMesh<V> {
    fn path(&self, from: V, to: V) -> Option<impl Iterator<Item = V>> {
        let ((from, start), (to, end)) = (self.within_reach(from)?, self.within_reach(to)?);
        let path = self.mesh.path(from, to)?;
        let over_slopes = (!path.path.is_empty()).then(|| path.path_with_height(start, end, &self.mesh)).flatten();
        let corners = over_slopes.unwrap_or_else(|| path.path.iter().map(|corner| corner.to_3d()).collect());
        Some(corners.into_iter().map(from_3d))
    }

    fn nearest(&self, point: V) -> Option<V> {
        self.within_reach(point).map(|(_, point)| from_3d(point))
    }
}

fn from_3d<V: Vector>(point: Vec3) -> V {
    V::from_ground(point.ground(), point.height())
}
