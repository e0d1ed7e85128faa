/* exported showKeys, showEvents, showDetails */

/**
 * @param {string} text
 * @param {() => void} action
 */
function link(text, action) {
  const element = make("a", "", text);
  element.href = "#";
  element.onclick = (event) => {
    event.preventDefault();
    action();
  };
  return element;
}

/**
 * @param {Debugger} app
 * @param {number} node
 */
function nodeLink(app, node) {
  return link(app.replay.nodes[node].label, () => app.select(node));
}

/**
 * Says why a node was aborted or refused.
 * @param {Debugger} app
 * @param {TraceEvent} event
 */
function explain(app, { type, by, why }) {
  const cause = by === undefined ? [] : ["by ", nodeLink(app, by), ` at ${app.replay.nodes[by].source.replace(/.*[/\\]/, "")}: `];
  return make("div", `why ${type}`, ...cause, why ?? "");
}

/** @param {Debugger} app */
function showKeys(app) {
  const { replay, step } = app;
  const [before, now] = [replay.values(app.index - 1), replay.values(app.index)];
  const rows = replay.agent.keys.map((name, key) => {
    const changed = replay.changes(step, key);
    const dot = button("", `Break when ${name} changes`, () => app.toggleBreak(replay.keyBreaks, key));
    dot.className = "dot";
    dot.ariaPressed = String(replay.keyBreaks.has(key));
    const value = make("td", "", make("span", now[key] === null ? "value dim" : "value", now[key] ?? "(no Debug)"));
    if (changed && before[key] !== null) value.append(make("del", "", before[key]));
    /** @param {number} direction */
    const run = (direction) => () => app.runTo(direction, (other) => replay.changes(other, key), `change of ${name}`);
    const jumps = [button("‹", `Previous change of ${name}`, run(-1)), button("›", `Next change of ${name}`, run(1))];
    return make("tr", changed ? "changed" : "", make("td", "", dot), make("th", "", name), value, make("td", "", ...jumps));
  });
  byId("keys").replaceChildren(...(rows.length > 0 ? rows : [make("tr", "", make("td", "dim", "This tree has no keys."))]));
}

/** @param {Debugger} app */
function showEvents(app) {
  /** @type {TraceEvent | undefined} */
  let previous;
  const items = app.step.events.map((event) => {
    const { type, node, key, why, by } = event;
    const text = make("div", "line");
    if (key !== undefined) text.append(make("code", "", app.replay.agent.keys[key]), make("span", "dim", node === undefined ? " from outside" : " in "));
    if (node !== undefined) text.append(nodeLink(app, node));
    // One cause aborts a whole branch, and is given once.
    const isRepeat = type === "aborted" && previous?.type === type && previous.by === by && previous.why === why;
    previous = event;
    text.title = text.textContent ?? "";
    return make("li", type, make("span", "verb", type), text, why && !isRepeat ? explain(app, event) : "");
  });
  byId("events").replaceChildren(...(items.length > 0 ? items : [make("li", "dim", "No node was entered or left.")]));
}

/** @param {Debugger} app */
function showDetails(app) {
  const { replay, selected } = app;
  if (selected === undefined) {
    byId("details").replaceChildren(make("span", "dim", "Select a node to see its keys, its reach and why it last stopped."));
    return;
  }
  const node = replay.nodes[selected];
  const facts = make("dl", "");
  /** @type {(name: string, ...parts: (Node | string)[]) => void} */
  const fact = (name, ...parts) => facts.append(make("dt", "", name), make("dd", "", ...parts));
  fact("Source", node.source);
  for (const [name, keys] of Object.entries({ Reads: node.reads, Writes: node.writes, Watches: node.watches })) {
    if (keys.length > 0) fact(name, make("code", "", keys.join(", ")));
  }
  if (node.polled) fact("Polled", "at every tick: it reads something that is not a key");
  if (node.reach.length > 0) fact("Can abort", `${node.reach.length} outlined ${node.reach.length === 1 ? "branch" : "branches"}`);

  const { first } = app.view.cardOf[selected];
  /** @param {TraceEvent} event */
  const stops = ({ type, why, node: at = -1 }) => type !== "aborting" && why !== undefined && at >= first && at <= selected;
  const at = replay.seek(app.index + 1, -1, (step) => step.events.some(stops));
  const stop = replay.steps[at]?.events.findLast(stops);
  if (stop) fact(`Last ${stop.type}`, link(replay.steps[at].time, () => app.jump(at)), explain(app, stop));

  const breakpoint = button("Breakpoint", "Break on entry (B)", () => app.toggleBreak(replay.nodeBreaks, selected));
  breakpoint.ariaPressed = String(replay.nodeBreaks.has(selected));
  byId("details").replaceChildren(
    make("code", "", node.label),
    make("span", "dim", ` ${node.role}, priority ${selected}`),
    facts,
    breakpoint,
    button("‹ Previous entry", "Shift+N", () => app.runToEntry(-1)),
    button("Next entry ›", "N", () => app.runToEntry(1)),
  );
}
