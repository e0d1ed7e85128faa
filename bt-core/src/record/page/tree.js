/* exported TreeView */

/**
 * A node with the attributes that are stacked on it. `size` counts the cards below it.
 * @typedef {Box & {
 *   first: number, body: number, size: number, parent: Card | undefined, children: Card[], folded: boolean,
 *   element: HTMLElement, edge: SVGPathElement, toggle: HTMLElement, badges: HTMLElement,
 * }} Card
 */

/** Draws a tree as cards and edges, and marks what a step did to it. */
class TreeView {
  /**
   * @param {TreeNode[]} nodes
   * @param {Camera} camera
   * @param {(node: number) => void} select
   */
  constructor(nodes, camera, select) {
    this.nodes = nodes;
    this.camera = camera;
    /** @type {Card[]} */
    this.cards = [];
    /** @type {Card[]} */
    this.cardOf = [];
    this.bounds = { x: 0, y: 0, width: 1, height: 1 };
    this.rows = nodes.map((node, index) => {
      const row = make("div", "row", make("code", "", node.label));
      Object.assign(row.dataset, { role: node.role, node: index });
      row.title = `${node.label}\n${node.source}`;
      row.onclick = () => select(index);
      return row;
    });
    nodes.forEach((node, index) => {
      if (["composite", "leaf", "subtree"].includes(node.role)) this.addCard(this.cardOf.length, index);
    });
  }

  /**
   * @param {number} first The outermost attribute.
   * @param {number} body
   */
  addCard(first, body) {
    const above = this.nodes[first].parent;
    const parent = above === null ? undefined : this.cardOf[above];
    this.rows[body].classList.add("body");
    this.rows[body].prepend(make("span", "priority", String(body)));
    /** @type {Card} */
    const card = {
      first, body, parent, size: 0, children: [], folded: false, x: 0, y: 0, width: 0, height: 0,
      element: make("div", "card", ...this.rows.slice(first, body + 1)),
      edge: document.createElementNS("http://www.w3.org/2000/svg", "path"),
      toggle: button("", "Fold or unfold (X)", () => this.toggle(card)),
      badges: make("div", "badges"),
    };
    card.element.append(card.badges);
    card.toggle.className = "fold";
    parent?.children.push(card);
    parent?.element.append(parent.toggle);
    for (let outer = parent; outer; outer = outer.parent) outer.size++;
    for (let node = first; node <= body; node++) this.cardOf.push(card);
    this.cards.push(card);
  }

  /** Puts this tree in the viewport, in place of any other. */
  mount() {
    byId("edges").replaceChildren(...this.cards.map((card) => card.edge));
    byId("world").replaceChildren(byId("edges"), ...this.cards.map((card) => card.element));
    for (const card of this.cards) card.element.hidden = false;
    for (const card of this.cards) {
      card.width = card.element.offsetWidth;
      card.height = card.element.offsetHeight;
    }
    this.layOut();
  }

  /**
   * Folds or unfolds a card, which stays where it is on the screen.
   * @param {Card} card
   */
  toggle(card) {
    const { x, y } = card;
    const { camera } = this;
    card.folded = !card.folded;
    this.layOut();
    camera.moveTo(camera.x + (x - card.x) * camera.scale, camera.y + (y - card.y) * camera.scale);
  }

  /** @param {(card: Card) => boolean} test */
  foldWhere(test) {
    for (const card of this.cards) card.folded = test(card);
    this.layOut();
  }

  /**
   * Unfolds whatever hides a node, and brings it into view.
   * @param {number} node
   */
  reveal(node) {
    const card = this.cardOf[node];
    for (let outer = card.parent; outer; outer = outer.parent) outer.folded = false;
    if (card.element.hidden) this.layOut();
    this.camera.reveal(card);
  }

  /**
   * Brings the first running task into view, or the folded card that holds it.
   * @param {Step} step
   */
  follow(step) {
    /** @type {Card | undefined} */
    let card = this.cardOf[step.active.find((node) => this.nodes[node].role === "leaf") ?? 0];
    while (card?.element.hidden) card = card.parent;
    if (card) this.camera.reveal(card);
  }

  /** Gives each branch a band of its own, with the parent at the middle of its children. */
  layOut() {
    const down = byId("world").classList.contains("down");
    const [along, across] = /** @type {("x" | "y")[]} */ (down ? ["y", "x"] : ["x", "y"]);
    const [length, breadth] = /** @type {("width" | "height")[]} */ (down ? ["height", "width"] : ["width", "height"]);
    /** @type {(card: Card, depth: number, start: number) => number} */
    const place = (card, depth, start) => {
      card[along] = depth;
      card[across] = start;
      const end = start + card[breadth] + 18;
      if (card.folded || card.children.length === 0) return end;
      /** @param {number} from */
      const placeChildren = (from) => card.children.reduce((at, child) => place(child, depth + card[length] + 56, at), from);
      const childrenEnd = placeChildren(start);
      const middles = card.children.map((child) => this.port(child, down));
      const offset = (middles[0] + middles[middles.length - 1]) / 2 - this.port(card, down);
      if (offset >= 0) card[across] += offset;
      else for (const inner of this.below(card)) inner[across] -= offset;
      return Math.max(end + Math.max(offset, 0), childrenEnd - Math.min(offset, 0));
    };
    place(this.cards[0], 0, 0);
    this.bounds = { x: 0, y: 0, width: 1, height: 1 };
    for (const card of this.cards) this.draw(card, down);
  }

  /** @param {Card} card */
  below(card) {
    const start = this.cards.indexOf(card) + 1;
    return this.cards.slice(start, start + card.size);
  }

  /**
   * Where edges meet a card, across the direction of growth.
   * @param {Card} card
   * @param {boolean} down
   */
  port(card, down) {
    return down ? card.x + card.width / 2 : card.y + card.height - 15;
  }

  /**
   * @param {Card} card
   * @param {boolean} down
   */
  draw(card, down) {
    const { parent, element, edge } = card;
    element.hidden = parent !== undefined && (parent.folded || parent.element.hidden);
    edge.removeAttribute("d");
    if (element.hidden) return;
    element.style.translate = `${Math.round(card.x)}px ${Math.round(card.y)}px`;
    card.toggle.textContent = card.folded ? `+${card.size}` : "−";
    card.toggle.ariaExpanded = String(!card.folded);
    this.bounds.width = Math.max(this.bounds.width, card.x + card.width);
    this.bounds.height = Math.max(this.bounds.height, card.y + card.height);
    if (!parent) return;
    const [start, end] = down ? [parent.y + parent.height, card.y] : [parent.x + parent.width, card.x];
    const [from, to] = [this.port(parent, down), this.port(card, down)];
    const middle = (start + end) / 2;
    const bend = clamp((to - from) / 2, -12, 12);
    /** @type {(along: number, across: number) => string} */
    const at = (along, across) => (down ? `${across} ${along}` : `${along} ${across}`);
    edge.setAttribute("d", `M${at(start, from)}L${at(middle - 12, from)}Q${at(middle, from)} ${at(middle, from + bend)}`
      + `L${at(middle, to - bend)}Q${at(middle, to)} ${at(middle + 12, to)}L${at(end, to)}`);
  }

  /**
   * Marks the active nodes, and how the others ended in this step.
   * @param {Step} step
   */
  show(step) {
    /** @type {Map<number, string>} */
    const marks = new Map();
    for (const { type, node } of step.events) {
      if (node !== undefined && type !== "entered" && type !== "wrote") marks.set(node, type);
    }
    const active = new Set(step.active);
    for (const card of this.cards) {
      /** @type {Set<string>} */
      const badges = new Set();
      let outcome = "";
      for (let node = card.body; node >= card.first; node--) {
        const mark = marks.get(node) ?? "";
        this.rows[node].classList.toggle("active", active.has(node));
        if (mark) badges.add(mark);
        if (mark !== "ran" && outcome !== "aborted" && outcome !== "refused") outcome = mark || outcome;
      }
      card.badges.replaceChildren(...[...badges].map((mark) => make("span", mark, mark)));
      const tone = active.has(card.first) ? "active" : outcome;
      card.element.className = tone ? `card marked ${tone}` : "card";
      card.edge.setAttribute("class", tone);
      // Siblings share the first stretch of their edges, so the active one goes on top.
      if (tone === "active") byId("edges").append(card.edge);
    }
  }

  /**
   * Gives a class to just those rows that pass a test.
   * @param {string} name
   * @param {(node: number) => boolean} test
   */
  flag(name, test) {
    this.rows.forEach((row, node) => row.classList.toggle(name, test(node)));
  }

  /** @param {number[]} branches */
  showReach(branches) {
    for (const node of branches) this.cardOf[node].element.classList.add("reached");
  }
}
