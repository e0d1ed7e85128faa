/* exported Debugger */

/** What the user is looking at, and the commands that change it. */
class Debugger {
  /** @param {Recording} recording Every agent in it has a step. */
  constructor(recording) {
    this.trees = recording.trees;
    this.camera = new Camera();
    this.views = recording.trees.map((tree) => new TreeView(tree.nodes, this.camera, (node) => this.select(node)));
    this.replays = recording.agents.map((agent) => new Replay(agent, recording.trees[agent.tree].nodes));
    this.replay = this.replays[0];
    this.timeline = new Timeline(this.replay);
    this.index = 0;
    /** @type {number | undefined} */
    this.selected = undefined;
    /** @type {number | undefined} */
    this.player = undefined;
    this.activeOnly = false;
    this.follows = true;
    this.mount();
    this.timeline.draw();
    this.go(0);
  }

  get view() {
    return this.views[this.replay.agent.tree];
  }

  get step() {
    return this.replay.steps[this.index];
  }

  mount() {
    const { name, nodes } = this.trees[this.replay.agent.tree];
    byId("title").textContent = name;
    byId("source").textContent = `${nodes[0].source} · ${nodes.length} nodes`;
    document.title = `${name} · behaviour tree recording`;
    this.selected = undefined;
    this.view.mount();
    // A tree too large to read when it fits opens on its active path.
    this.camera.fit(this.view.bounds);
    this.setActiveOnly(this.camera.scale < 0.45);
  }

  /**
   * Switches agent, and stays at the same tick.
   * @param {number} agent
   */
  choose(agent) {
    const { view, step } = this;
    this.replay = this.replays[agent];
    this.index = this.replay.stepAt(step.tick);
    this.timeline = new Timeline(this.replay);
    this.timeline.draw();
    if (view !== this.view) this.mount();
    this.jump(this.index);
  }

  /** @param {number} index */
  go(index, message = "") {
    const { steps, agent } = this.replay;
    this.index = clamp(index, 0, steps.length - 1);
    const dropped = agent.dropped > 0 ? ` · ${agent.dropped} earlier steps not kept` : "";
    byId("time").textContent = this.step.time;
    byId("position").textContent = `tick ${this.step.tick} · step ${this.index + 1} of ${steps.length}${dropped}`;
    byId("message").textContent = message;
    this.timeline.show(this.index);
    if (this.activeOnly) this.fold();
    if (this.follows) this.view.follow(this.step);
    this.render();
  }

  /**
   * Pauses, and goes to a step.
   * @param {number} index
   */
  jump(index, message = "") {
    this.pause();
    this.go(index, message);
  }

  render() {
    const { view, replay, selected } = this;
    // The panels are made anew, so the button that has the focus is found again by its title.
    const focused = document.querySelector("aside button:focus")?.getAttribute("title");
    view.show(this.step);
    view.flag("selected", (node) => node === selected);
    view.flag("breakpoint", (node) => replay.nodeBreaks.has(node));
    if (selected !== undefined) view.showReach(replay.nodes[selected].reach);
    showKeys(this);
    showEvents(this);
    showDetails(this);
    if (focused) [...document.querySelectorAll("button")].find((element) => element.title === focused)?.focus();
  }

  /** @param {number | undefined} node */
  select(node) {
    this.selected = node;
    if (node !== undefined) this.view.reveal(node);
    this.render();
  }

  /** @param {number} direction */
  selectNext(direction) {
    const { cardOf } = this.view;
    let node = (this.selected ?? -1) + direction;
    while (cardOf[node]?.element.hidden) node += direction;
    if (cardOf[node]) this.select(node);
  }

  /**
   * Marks the nodes whose label or keys hold some text, and selects the next of them.
   * @param {string} text
   */
  find(text) {
    const found = this.replay.nodes.flatMap(({ label, reads, writes }, node) =>
      text !== "" && [label, ...reads, ...writes].some((part) => part.toLowerCase().includes(text.toLowerCase())) ? [node] : []);
    this.view.flag("found", (node) => found.includes(node));
    this.select(found.find((node) => node > (this.selected ?? -1)) ?? found[0]);
    byId("message").textContent = text === "" ? "" : `${found.length} found`;
  }

  /**
   * @param {Set<number>} breaks
   * @param {number} item
   */
  toggleBreak(breaks, item) {
    if (!breaks.delete(item)) breaks.add(item);
    this.timeline.draw();
    this.render();
  }

  /**
   * @param {number} direction
   * @param {(step: Step) => boolean} test
   * @param {string} what
   */
  runTo(direction, test, what) {
    const at = this.replay.seek(this.index, direction, test);
    if (at < 0) this.jump(this.index, `No ${direction > 0 ? "later" : "earlier"} ${what}`);
    else this.jump(at, this.replay.hit(this.replay.steps[at]));
  }

  /** @param {number} direction */
  runToEntry(direction) {
    const { selected, replay } = this;
    if (selected !== undefined) this.runTo(direction, (step) => replay.enters(step, selected), `entry of ${replay.nodes[selected].label}`);
  }

  /** @param {number} direction */
  runToBreak(direction) {
    this.runTo(direction, (step) => this.replay.hit(step) !== "", "breakpoint");
  }

  /** @param {number} direction */
  runToNewPath(direction) {
    const path = this.step.active.join();
    this.runTo(direction, (step) => step.active.join() !== path, "change of the active path");
  }

  /** @param {number} stepsPerSecond */
  play(stepsPerSecond) {
    const last = this.replay.steps.length - 1;
    this.jump(this.index === last ? 0 : this.index);
    byId("play").ariaPressed = "true";
    this.player = window.setInterval(() => {
      const next = Math.min(this.index + 1, last);
      const hit = this.replay.hit(this.replay.steps[next]);
      if (hit || next === last) this.pause();
      this.go(next, hit);
    }, 1000 / stepsPerSecond);
  }

  pause() {
    clearInterval(this.player);
    this.player = undefined;
    byId("play").ariaPressed = "false";
  }

  fold() {
    const active = new Set(this.step.active);
    this.view.foldWhere((card) => this.activeOnly && card.parent !== undefined && !active.has(card.body));
  }

  /** @param {boolean} on */
  setActiveOnly(on) {
    this.activeOnly = on;
    byId("focus").ariaPressed = String(on);
    this.fold();
    this.frame();
  }

  /** Shows as much of the tree as can be read, with the running task in view. */
  frame() {
    this.camera.fit(this.view.bounds, 0.6);
    this.view.follow(this.step);
  }
}
