//! Finds a body's neighbours. It is built anew for each frame, where one sort is much cheaper than an R-tree.

use std::vec::Vec;

use glam::Vec3;

/// Numbered points, sorted into lanes that run along X, and by X within each.
pub(super) struct Lanes {
    width: f32,
    points: Vec<(i32, Vec3, usize)>,
}

impl Lanes {
    /// Searches are quickest when their range is about `width`.
    pub(super) fn new(points: impl Iterator<Item = Vec3>, width: f32) -> Self {
        let mut points: Vec<_> = points.enumerate().map(|(i, point)| ((point.z / width) as i32, point, i)).collect();
        points.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.x.total_cmp(&b.1.x)));
        Self { width, points }
    }

    /// Gives `visit` each point within `range` of `centre`: its number, and its offset from there.
    pub(super) fn around(&self, centre: Vec3, range: f32, mut visit: impl FnMut(usize, Vec3)) {
        let [first, last] = [-range, range].map(|offset| ((centre.z + offset) / self.width) as i32);
        let mut rest = &self.points[self.points.partition_point(|point| point.0 < first)..];
        while let Some(&(number, ..)) = rest.first().filter(|point| point.0 <= last) {
            let lane;
            (lane, rest) = rest.split_at(rest.partition_point(|point| point.0 == number));
            for &(_, point, i) in &lane[lane.partition_point(|point| point.1.x < centre.x - range)..] {
                let offset = point - centre;
                if offset.x > range {
                    break;
                } else if offset.length_squared() <= range * range {
                    visit(i, offset);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_search_finds_what_a_scan_does() {
        let mut rng = Rng::seeded(1);
        let points: Vec<_> = (0..100).map(|_| Vec3::new(rng.unit(), rng.unit(), rng.unit()) * 10.0 - 5.0).collect();
        for (width, range) in [(2.0, 2.0), (0.1, 3.0), (50.0, 3.0), (0.0, 3.0), (2.0, 0.0), (2.0, 1e9)] {
            let lanes = Lanes::new(points.iter().copied(), width);
            for &centre in &points {
                let mut found = Vec::new();
                lanes.around(centre, range, |i, _| found.push(i));
                found.sort_unstable();
                assert!((0..100).filter(|&i| points[i].distance(centre) <= range).eq(found));
            }
        }
    }
}
