//! Turns a floor plan or a list of triangles into polyanya's mesh, refusing whatever polyanya would panic on.

use std::vec::Vec;

use glam::{Vec2, Vec3};
use polyanya::geo::buffer::{BufferStyle, LineJoin};
use polyanya::geo::{self, BooleanOps, Buffer, MapCoords};
use polyanya::{Layer, Mesh, Polygon, Triangulation, Vertex};

use super::MeshError;
use crate::spatial::Vector;

/// Stands in a vertex's list of polygons for the space outside the mesh.
pub(super) const OUTSIDE: u32 = u32::MAX;

/// The largest length whose squares and products stay far from overflow.
const LIMIT: f32 = 1e9;

pub(super) fn is_in_range(point: impl Vector) -> bool {
    point.to_3d().abs().cmple(Vec3::splat(LIMIT)).all()
}

pub(super) fn from_outline(outline: &[Vec2], obstacles: &[&[Vec2]], radius: f32) -> Result<Mesh, MeshError> {
    if !(0.0..=LIMIT).contains(&radius) {
        return Err(MeshError::BadRadius);
    }
    let obstacles = obstacles.iter().map(|ring| polygon(ring)).collect::<Result<Vec<_>, _>>()?;
    let mut floor = polygon(outline)?.difference(&geo::unary_union(&obstacles));
    if radius > 0.0 && !floor.0.is_empty() {
        // A mitred corner is one vertex, where a rounded one would be several for every search to visit.
        floor = floor.buffer_with_style(BufferStyle::new(-f64::from(radius)).line_join(LineJoin::Miter(1.0)));
    }

    let (mut vertices, mut polygons) = (Vec::new(), Vec::new());
    for island in floor {
        let island = island.map_coords(|point| geo::coord! { x: point.x as f32, y: point.y as f32 });
        let mut layer = Triangulation::from_geo_polygon(island).as_layer();
        layer.merge_polygons();
        let (first_vertex, first_polygon) = (vertices.len() as u32, polygons.len() as u32);
        layer.polygons.iter_mut().flat_map(|polygon| &mut polygon.vertices).for_each(|id| *id += first_vertex);
        let neighbours = layer.vertices.iter_mut().flat_map(|vertex| &mut vertex.polygons);
        neighbours.filter(|id| **id != OUTSIDE).for_each(|id| *id += first_polygon);
        vertices.append(&mut layer.vertices);
        polygons.append(&mut layer.polygons);
    }
    assemble(vertices, polygons)
}

/// The polygon inside `ring`, wound anticlockwise so that overlapping obstacles add up.
fn polygon(ring: &[Vec2]) -> Result<geo::Polygon, MeshError> {
    use geo::orient::{Direction, Orient};

    if !ring.iter().copied().all(is_in_range) {
        return Err(MeshError::BadCoordinate);
    }
    let ring = ring.iter().map(|point| (f64::from(point.x), f64::from(point.y))).collect();
    Ok(geo::Polygon::new(ring, Vec::new()).orient(Direction::Default))
}

pub(super) fn from_triangles(points: &[impl Vector], triangles: &[[u32; 3]]) -> Result<Mesh, MeshError> {
    if !points.iter().copied().all(is_in_range) {
        return Err(MeshError::BadCoordinate);
    }
    let mut vertices: Vec<_> = points.iter().map(|point| Vertex::new(point.ground(), Vec::new())).collect();
    let mut polygons = Vec::with_capacity(triangles.len());
    for (index, &(mut triangle)) in triangles.iter().enumerate() {
        let area = match triangle.map(|id| points.get(id as usize).map(|point| point.ground())) {
            [Some(a), Some(b), Some(c)] => (b - a).perp_dot(c - a),
            _ => 0.0,
        };
        if area == 0.0 {
            return Err(MeshError::BadTriangle(index));
        } else if area < 0.0 {
            triangle.reverse();
        }
        triangle.iter().for_each(|&id| vertices[id as usize].polygons.push(index as u32));
        polygons.push(Polygon::new(triangle.to_vec(), false));
    }

    let mut mesh = assemble(vertices, polygons)?;
    mesh.reorder_neighbors_ccw_and_fix_corners();
    let heights = points.iter().map(|point| point.height()).collect();
    mesh.layers[0].set_heights(heights).expect("each vertex has a height");
    Ok(mesh)
}

fn assemble(vertices: Vec<Vertex>, polygons: Vec<Polygon>) -> Result<Mesh, MeshError> {
    let layer = Layer::new(vertices, polygons).map_err(|error| match error {
        polyanya::MeshError::TooManyPolygons => MeshError::TooLarge,
        _ => MeshError::NoFloor,
    })?;
    let mut mesh = Mesh::default();
    mesh.layers.push(layer);
    Ok(mesh)
}
