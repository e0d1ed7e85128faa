use super::*;
use bt_core::inspect::{KeyName, Node, TreeInfo};

/// What `read` gives for each node with this label.
fn each<T>(tree: &'static TreeInfo, label: &str, read: impl Fn(Node<'_>) -> T) -> Vec<T> {
    let mut found = Vec::new();
    tree.visit(|node| found.extend((node.label() == label).then(|| read(node))));
    found
}

fn reach(node: Node<'_>) -> Vec<&'static str> {
    node.reach().map(Node::label).collect()
}

fn names(keys: impl Iterator<Item = KeyName>) -> String {
    keys.map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn priorities_count_through_subtrees() {
    let mut priorities = Vec::new();
    Guard::INFO.visit(|node| priorities.push(node.priority()));
    assert_eq!(priorities, Vec::from_iter(0..15));
    assert_eq!(Guard::INFO.node_count(), 15);
    assert_eq!(each(Guard::INFO, "Fight(bb)", |node| node.span()), vec![5..14]);
    assert_eq!(each(Guard::INFO, "selector", |node| node.parent().map(Node::priority)), [Some(1), Some(5)]);
}

#[test]
fn a_node_knows_its_line() {
    #[rustfmt::skip]
    tree! { struct Nap() { sequence {
        wait(1s),
    } } }
    assert_eq!(each(Nap::INFO, "wait(1s)", |node| (node.file(), node.line())), [(file!(), line!() - 2)]);
}

#[test]
fn a_node_names_its_keys() {
    tree! {
        struct Keys(bb: &mut Board<Memory>, goal: &Key<u8>, dark: bool) {
            selector {
                #[when(bb.alarm && bb.ammo > 0, abort = self)]
                bb.enemy = Some(bb.ammo),
                #[when(bb.alarm)]
                until(*goal > 3),
                #[when(dark, abort = both)]
                Fight(bb),
            }
        }
    }
    let keys =
        |label| each(Keys::INFO, label, |node| [names(node.reads()), names(node.writes()), names(node.watches())]);
    assert_eq!(keys("when(bb.alarm && bb.ammo > 0)"), [["bb.alarm bb.ammo", "", "bb.alarm bb.ammo"]]);
    assert_eq!(keys("bb.enemy = Some(bb.ammo)"), [["bb.enemy bb.ammo", "bb.enemy", ""]]);
    assert_eq!(keys("when(bb.alarm)"), [["bb.alarm", "", ""]]);
    assert_eq!(keys("until(*goal > 3)"), [["goal", "", "goal"]]);

    let mut polled = Vec::new();
    Keys::INFO.visit(|node| polled.extend(node.is_polled().then_some(node.label())));
    assert_eq!(polled, ["until(*goal > 3)", "when(dark)"]);
}

#[test]
fn reach_goes_out_through_a_subtree_call() {
    assert_eq!(each(Guard::INFO, "when(let Some(_) = bb.enemy)", reach), [["false", "idle"]]);
    assert_eq!(each(Guard::INFO, "when(bb.alarm)", reach), [["Fight(bb)", "idle"]]);
}

#[test]
fn reach_ends_at_a_later_step_and_at_a_scope() {
    tree! {
        struct Nested(a: bool, b: bool, c: bool, d: bool) {
            selector {
                sequence {
                    selector { #[when(a, abort = lower_priority)] true, wait(1s) },
                    selector { #[when(b, abort = both)] true, wait(2s) },
                },
                #[scope]
                selector { #[when(c, abort = both)] true, #[when(d, abort = self)] wait(3s) },
                idle,
            }
        }
    }
    assert_eq!(each(Nested::INFO, "when(a)", reach), [["wait(1s)", "scope", "idle"]]);
    assert_eq!(each(Nested::INFO, "when(b)", reach), [["wait(2s)"]]);
    assert_eq!(each(Nested::INFO, "when(c)", reach), [["when(d)"]]);
    assert_eq!(each(Nested::INFO, "when(d)", |node| node.reach().count()), [0]);
    assert!(Nested::INFO.graphviz().to_string().replace("<br/>", " ").contains("pre-empts 5, 10–16"));
}
