/* exported Timeline */

/** Charts the running tasks over the ticks, with aborts and breakpoints above them. */
class Timeline {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.start = replay.steps[0].tick;
    this.span = replay.agent.ticks + 1 - this.start;
  }

  /** @param {number} tick */
  fraction(tick) {
    return (tick - this.start) / this.span;
  }

  /** @param {PointerEvent} event */
  stepUnder(event) {
    const { left, width } = byId("timeline").getBoundingClientRect();
    return this.replay.stepAt(this.start + ((event.clientX - left) / width) * this.span);
  }

  /** @param {number} index */
  show(index) {
    const { steps } = this.replay;
    byId("playhead").style.left = `${this.fraction(steps[index].tick) * 100}%`;
    Object.assign(byId("timeline"), { ariaValueMax: steps.length, ariaValueNow: index + 1, ariaValueText: steps[index].time });
  }

  /** Each unbroken run of a task, in the first lane that was free when it began. */
  runs() {
    const { steps, nodes, agent } = this.replay;
    /** @type {{node: number, lane: number, from: number, to: number}[]} */
    const runs = [];
    /** @type {typeof runs} */
    let open = [];
    for (const step of steps) {
      for (const run of open) run.to = step.tick;
      open = open.filter((run) => step.active.includes(run.node) && !this.replay.enters(step, run.node));
      for (const node of step.active) {
        if (nodes[node].role !== "leaf" || open.some((run) => run.node === node)) continue;
        let lane = 0;
        while (open.some((run) => run.lane === lane)) lane++;
        const run = { node, lane, from: step.tick, to: step.tick };
        open.push(run);
        runs.push(run);
      }
    }
    for (const run of open) run.to = agent.ticks + 1;
    return runs;
  }

  draw() {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("chart"));
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${getComputedStyle(canvas).getPropertyValue("--mono")}`;
    pen.textBaseline = "middle";
    const runs = this.runs();
    const pitch = Math.min(28, (height - 18) / runs.reduce((lanes, run) => Math.max(lanes, run.lane + 1), 1));
    for (const { node, lane, from, to } of runs) {
      const [x, y] = [this.fraction(from) * width, 16 + lane * pitch];
      pen.save();
      pen.beginPath();
      pen.roundRect(x, y, Math.max(1, this.fraction(to) * width - x - 1), Math.max(1, pitch - 2), 3);
      pen.fillStyle = `oklch(0.52 0.1 ${(node * 137.5) % 360})`;
      pen.fill();
      pen.clip();
      pen.fillStyle = "white";
      if (pitch > 12 && ((to - from) / this.span) * width > 28) pen.fillText(this.replay.nodes[node].label, x + 6, y + pitch / 2);
      pen.restore();
    }
    for (const step of this.replay.steps) {
      const x = this.fraction(step.tick) * width;
      const aborts = step.events.some((event) => event.type.startsWith("abort"));
      pen.fillStyle = aborts ? "#e055b0" : "#8d9bb066";
      pen.fillRect(x, aborts ? 3 : 10, aborts ? 2 : 1, aborts ? 11 : 4);
      if (!this.replay.hit(step)) continue;
      pen.fillStyle = "#f0505e";
      pen.beginPath();
      pen.arc(x, 7, 4, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
