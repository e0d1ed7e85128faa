//! The HTML page. `page/format.d.ts` describes the data in it.

use super::history::{Entry, History, Step};
use crate::inspect::{Event, KeyName, Node, TreeInfo};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use serde_json::{Value, json};

/// The version of the embedded data.
const FORMAT: u32 = 1;

const SCRIPT: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/replay.js"),
    include_str!("page/camera.js"),
    include_str!("page/tree.js"),
    include_str!("page/timeline.js"),
    include_str!("page/panels.js"),
    include_str!("page/debugger.js"),
    include_str!("page/main.js"),
);

pub(super) fn html(agents: &[(String, History)]) -> String {
    // Without a `<`, no recorded text can end the element that holds it.
    let data = recording(agents).to_string().replace('<', "\\u003c");
    let scripts =
        format!("<script id=\"recording\" type=\"application/json\">{data}</script>\n<script>\n{SCRIPT}</script>");
    include_str!("page/page.html")
        .replace("<!-- style -->", concat!("<style>\n", include_str!("page/page.css"), "</style>"))
        .replace("<!-- data -->", &scripts)
}

fn recording(agents: &[(String, History)]) -> Value {
    let mut trees: Vec<&'static TreeInfo> = Vec::new();
    let agents = agents.iter().filter_map(|(name, history)| {
        let own = history.tree?;
        let tree = trees.iter().position(|known| known.is(own)).unwrap_or_else(|| {
            trees.push(own);
            trees.len() - 1
        });
        Some(json!({
            "name": name,
            "tree": tree,
            "keys": names(history.keys.iter().map(|key| key.name)),
            "values": Value::from_iter(history.keys.iter().map(|key| key.first.as_deref())),
            "dropped": history.dropped,
            "ticks": history.ticks,
            "steps": Value::from_iter(history.steps.iter().map(step)),
        }))
    });
    let agents = Value::from_iter(agents);
    json!({ "format": FORMAT, "agents": agents, "trees": Value::from_iter(trees.into_iter().map(tree)) })
}

fn names(keys: impl Iterator<Item = KeyName>) -> Value {
    keys.map(|key| key.to_string()).collect()
}

fn tree(tree: &'static TreeInfo) -> Value {
    let mut nodes = Vec::new();
    tree.visit(|node| {
        let own = node.info().abort.aborts_self().then_some(node);
        nodes.push(json!({
            "role": node.role().name(),
            "label": node.to_string(),
            "parent": node.parent().map(Node::priority),
            "source": format!("{}:{}", node.file(), node.line()),
            "reads": names(node.reads()),
            "writes": names(node.writes()),
            "watches": names(node.watches()),
            "polled": node.is_polled(),
            "reach": Value::from_iter(own.into_iter().chain(node.reach()).map(Node::priority)),
        }));
    });
    json!({ "name": tree.name, "nodes": nodes })
}

fn step(step: &Step) -> Value {
    json!({
        "tick": step.tick,
        "time": step.time,
        "events": Value::from_iter(step.entries.iter().map(entry)),
        "changes": step.changes,
        "active": Value::from_iter(step.active.iter().map(|node| node.priority())),
    })
}

fn entry(entry: &Entry) -> Value {
    let mut fields = match *entry {
        Entry::Wrote(by, key) => json!({ "type": "wrote", "node": by.map(Node::priority), "key": key }),
        Entry::Node(event, cause) => json!({
            "type": match event {
                Event::Abort { .. } => "aborting",
                Event::Refuse(_) => "refused",
                _ => event.verb(),
            },
            "node": event.node().map(Node::priority),
            "by": cause.map(|(by, _)| by.priority()),
            "why": cause.map_or(event, |(by, reason)| Event::Abort { by, reason }).why(),
        }),
    };
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    fields
}
