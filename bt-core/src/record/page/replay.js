/* exported Replay */

/** Answers questions about one agent's history, and holds its breakpoints. */
class Replay {
  /**
   * @param {Agent} agent
   * @param {TreeNode[]} nodes
   */
  constructor(agent, nodes) {
    this.agent = agent;
    this.nodes = nodes;
    this.steps = agent.steps;
    /** @type {Set<number>} */
    this.nodeBreaks = new Set();
    /** @type {Set<number>} */
    this.keyBreaks = new Set();
  }

  /**
   * The keys' values after a step. Step -1 gives those before the first.
   * @param {number} index
   */
  values(index) {
    const values = [...this.agent.values];
    for (let at = 0; at <= index; at++) {
      for (const [key, value] of this.steps[at].changes) values[key] = value;
    }
    return values;
  }

  /**
   * The nearest step after (or before) `from` that passes a test, or -1.
   * @param {number} from
   * @param {number} direction 1 or -1
   * @param {(step: Step) => boolean} test
   */
  seek(from, direction, test) {
    for (let at = from + direction; at >= 0 && at < this.steps.length; at += direction) {
      if (test(this.steps[at])) return at;
    }
    return -1;
  }

  /**
   * The step that shows the state at a tick.
   * @param {number} tick
   */
  stepAt(tick) {
    return Math.max(0, this.seek(this.steps.length, -1, (step) => step.tick <= tick));
  }

  /**
   * @param {Step} step
   * @param {number} node
   */
  enters(step, node) {
    return step.events.some((event) => event.type === "entered" && event.node === node);
  }

  /**
   * @param {Step} step
   * @param {number} key
   */
  changes(step, key) {
    return step.changes.some(([changed]) => changed === key);
  }

  /**
   * Describes the breakpoint that a step hits, or gives "".
   * @param {Step} step
   */
  hit(step) {
    for (const node of this.nodeBreaks) if (this.enters(step, node)) return `Entered ${this.nodes[node].label}`;
    for (const key of this.keyBreaks) if (this.changes(step, key)) return `${this.agent.keys[key]} changed`;
    return "";
  }
}
