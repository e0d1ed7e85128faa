//! The edge of a mesh. Polyanya only samples around a point that is off the mesh, which is too coarse to slide a body
//! along a wall.

use std::vec::Vec;

use glam::Vec3;
use polyanya::{Layer, Mesh};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

use super::build::OUTSIDE;
use crate::spatial::Vector;

/// The edges that have floor on one side only, each with the middle of its polygon.
#[derive(Clone, Debug)]
pub(super) struct Border(RTree<GeomWithData<Line<[f32; 3]>, Vec3>>);

impl Border {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let mut edges = Vec::new();
        for layer in &mesh.layers {
            for polygon in &layer.polygons {
                let ids = &polygon.vertices;
                let middle = ids.iter().map(|&id| vertex(layer, id)).sum::<Vec3>() / ids.len() as f32;
                for (&a, &b) in ids.iter().zip(ids.iter().cycle().skip(1)) {
                    let [around_a, around_b] = [a, b].map(|id| &layer.vertices[id as usize].polygons);
                    let sides = around_a.iter().filter(|&&id| id != OUTSIDE && around_b.contains(&id));
                    let (from, to) = (vertex(layer, a), vertex(layer, b));
                    if sides.clone().min() == sides.max() && from != to {
                        edges.push(GeomWithData::new(Line::new(from.to_array(), to.to_array()), middle));
                    }
                }
            }
        }
        Self(RTree::bulk_load(edges))
    }

    /// The nearest point of the border, then points ever further inside it, in case rounding put that one outside.
    pub(super) fn nearest(&self, point: Vec3) -> impl Iterator<Item = Vec3> {
        self.0.nearest_neighbor(point.to_array()).into_iter().flat_map(move |edge| {
            let on_edge = Vec3::from(edge.geom().nearest_point(&point.to_array()));
            [1e-5, 1e-4, 1e-3, 1e-2, 1.0].map(|share| on_edge.lerp(edge.data, share))
        })
    }
}

/// Where a vertex of `layer` is in the world.
pub(super) fn vertex(layer: &Layer, id: u32) -> Vec3 {
    let height = layer.heights().map_or(0.0, |heights| heights[id as usize]);
    Vec3::from_ground(layer.vertices[id as usize].coords + layer.offset, height)
}
