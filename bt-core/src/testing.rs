//! A kit for testing your own trees. It needs the feature `alloc`.

use crate::clock::Ticks;
use crate::inspect::{Event, Tracer};
use crate::{Clock, ClockOf, Status, Tree};
use alloc::string::{String, ToString};
use alloc::vec::Vec;

/// A tracer that keeps every event.
///
/// ```
/// use bt_core::{prelude::*, testing::Trace};
///
/// tree! { struct Nap() { sequence { true, idle } } }
///
/// let mut trace = Trace::default();
/// Nap::new().tick_traced(&mut trace, Duration::ZERO);
/// assert_eq!(trace.take(), ["entered sequence", "entered true", "succeeded true", "entered idle"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The events, oldest first.
    pub events: Vec<Event>,
}

impl Tracer for Trace {
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }
}

impl Trace {
    /// Removes the events, and gives their [brief](Event::brief) lines, which hold no line numbers.
    pub fn take(&mut self) -> Vec<String> {
        self.events.drain(..).map(|event| event.brief().to_string()).collect()
    }
}

/// A tree, the world `W` that it is lent, and its trace.
///
/// ```
/// use bt_core::{prelude::*, testing::Rig};
///
/// tree! { struct Kettle(hot: &mut bool) { sequence { wait(90s), *hot = true } } }
///
/// let mut rig = Rig::new(Kettle::new(), false, |tree, trace, dt, hot| tree.tick_traced(trace, dt, hot));
/// rig.tick(Duration::ZERO);
/// rig.assert_path("sequence > wait(90s)");
/// assert_eq!(rig.advance(Duration::from_secs(90), Duration::from_secs(1)), Status::Success);
/// rig.assert_trace_has(&["succeeded wait(90s)", "succeeded sequence"]);
/// assert!(rig.world);
/// ```
pub struct Rig<T: Tree, W> {
    /// The tree under test.
    pub tree: T,
    /// Its boards and context.
    pub world: W,
    /// What has happened since the last assertion on the trace.
    pub trace: Trace,
    tick: fn(&mut T, &mut Trace, ClockOf<T>, &mut W) -> Status,
}

impl<T: Tree, W> Rig<T, W> {
    /// `tick` calls the tree's `tick_traced`, with its parameters taken from the world. It may also step the world.
    pub fn new(tree: T, world: W, tick: fn(&mut T, &mut Trace, ClockOf<T>, &mut W) -> Status) -> Self {
        Self { tree, world, trace: Trace::default(), tick }
    }

    /// Ticks once.
    pub fn tick(&mut self, dt: ClockOf<T>) -> Status {
        (self.tick)(&mut self.tree, &mut self.trace, dt, &mut self.world)
    }

    /// Lets `time` pass in ticks of `dt`, of which the last may be shorter. Stops early if the tree finishes.
    ///
    /// # Panics
    ///
    /// If `dt` is zero.
    #[track_caller]
    pub fn advance(&mut self, time: ClockOf<T>, dt: ClockOf<T>) -> Status {
        frames(time, dt).map(|dt| self.tick(dt)).find(|status| *status != Status::Running).unwrap_or(Status::Running)
    }

    /// Ticks by `dt` until `done` holds after a tick, and gives the time that passed. A tree that finishes starts again.
    ///
    /// # Panics
    ///
    /// If `done` does not hold within `limit`, or if `dt` is zero.
    #[track_caller]
    pub fn advance_until(
        &mut self,
        limit: ClockOf<T>,
        dt: ClockOf<T>,
        mut done: impl FnMut(&Self) -> bool,
    ) -> ClockOf<T> {
        let mut passed = ClockOf::<T>::default().ticks();
        for dt in frames(limit, dt) {
            self.tick(dt);
            passed = passed.plus(dt.ticks());
            if done(self) {
                return Clock::from_ticks(passed);
            }
        }
        panic!("the condition did not hold within {limit:?}\n\n{}", self.tree.outline());
    }

    /// Is a node with this label active?
    ///
    /// # Panics
    ///
    /// If the tree has no such node, so that a misspelt label cannot pass for an inactive node.
    #[track_caller]
    pub fn is_active(&self, label: &str) -> bool {
        let mut active = None;
        T::INFO.visit(|node| {
            if node.label() == label || node.to_string() == label {
                *active.get_or_insert(false) |= self.tree.is_active(node);
            }
        });
        let Some(active) = active else { panic!("no node has the label `{label}`\n\n{}", self.tree.outline()) };
        active
    }

    /// Panics unless the [active path](crate::inspect::ActivePath) is `expected`. An idle tree's is empty.
    #[track_caller]
    pub fn assert_path(&self, expected: &str) {
        let (path, outline) = (self.tree.active_path().to_string(), self.tree.outline());
        assert!(path == expected, "the active path differs\nexpected: {expected}\n   found: {path}\n\n{outline}");
    }

    /// Panics unless the trace is just these lines. Empties the trace.
    #[track_caller]
    pub fn assert_trace(&mut self, expected: &[&str]) {
        let lines = self.trace.take();
        let same = lines.iter().zip(expected).take_while(|(line, expected)| line == *expected).count();
        assert!(
            lines == expected,
            "the trace differs at line {}\nexpected: {}\n   found: {}\n\nthe whole trace: {lines:#?}",
            same + 1,
            expected.get(same).unwrap_or(&"its end"),
            lines.get(same).map_or("its end", String::as_str),
        );
    }

    /// Panics unless the trace has these lines in this order, with any others between them. Empties the trace.
    #[track_caller]
    pub fn assert_trace_has(&mut self, expected: &[&str]) {
        let lines = self.trace.take();
        let mut rest = lines.iter();
        for wanted in expected {
            assert!(rest.any(|line| line == wanted), "the trace lacks `{wanted}`, or has it too early: {lines:#?}");
        }
    }
}

/// The `dt`s that add up to `time`. There is at least one.
#[track_caller]
fn frames<K: Clock>(time: K, dt: K) -> impl Iterator<Item = K> {
    assert!(dt != K::default(), "time cannot pass in ticks of zero");
    let left = core::iter::successors(Some(time), move |&left| {
        (left > dt).then(|| K::from_ticks(left.ticks().minus(dt.ticks())))
    });
    left.map(move |left| left.min(dt))
}
