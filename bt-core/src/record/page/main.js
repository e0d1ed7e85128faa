const FORMAT = 1;

/**
 * Binds the buttons and the keyboard.
 * @param {Debugger} app
 */
function bindControls(app) {
  const agents = /** @type {HTMLSelectElement} */ (byId("agent"));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  /** @param {number} direction */
  const nextAgent = (direction) => {
    agents.selectedIndex = (agents.selectedIndex + direction + agents.length) % agents.length;
    app.choose(agents.selectedIndex);
  };
  /** @type {[key: string, action: () => unknown, button?: string][]} */
  const commands = [
    ["arrowleft", () => app.jump(app.index - 1), "back"],
    ["arrowright", () => app.jump(app.index + 1), "forward"],
    ["shift+arrowleft", () => app.runToNewPath(-1)],
    ["shift+arrowright", () => app.runToNewPath(1)],
    ["home", () => app.jump(0)],
    ["end", () => app.jump(Infinity)],
    [" ", () => (app.player === undefined ? app.play(Number(speed.value)) : app.pause()), "play"],
    ["c", () => app.runToBreak(1), "run"],
    ["shift+c", () => app.runToBreak(-1), "run-back"],
    ["n", () => app.runToEntry(1)],
    ["shift+n", () => app.runToEntry(-1)],
    ["b", () => app.selected !== undefined && app.toggleBreak(app.replay.nodeBreaks, app.selected)],
    ["x", () => app.selected !== undefined && app.view.toggle(app.view.cardOf[app.selected])],
    ["arrowup", () => app.selectNext(-1)],
    ["arrowdown", () => app.selectNext(1)],
    ["[", () => nextAgent(-1)],
    ["]", () => nextAgent(1)],
    ["+", () => app.camera.zoom(1.25), "zoom-in"],
    ["-", () => app.camera.zoom(0.8), "zoom-out"],
    ["f", () => app.camera.fit(app.view.bounds), "fit"],
    ["o", () => app.setActiveOnly(!app.activeOnly), "focus"],
    ["t", () => {
      byId("world").classList.toggle("down");
      app.view.layOut();
      app.frame();
    }, "turn"],
    ["l", () => {
      app.follows = !app.follows;
      byId("follow").ariaPressed = String(app.follows);
      app.go(app.index);
    }, "follow"],
    ["/", () => search.focus()],
    ["?", () => byId("help").togglePopover()],
  ];
  for (const [, action, id] of commands) if (id) byId(id).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === search) return;
    // A list keeps the keys that operate it.
    if (event.target instanceof HTMLSelectElement && ["ArrowUp", "ArrowDown", " "].includes(event.key)) return;
    const key = event.key.toLowerCase();
    const command = commands.find(([name]) => event.shiftKey && name === `shift+${key}`) ?? commands.find(([name]) => name === key);
    if (!command) return;
    event.preventDefault();
    command[1]();
  });

  agents.append(...app.replays.map((replay) => make("option", "", replay.agent.name)));
  agents.onchange = () => app.choose(agents.selectedIndex);
  speed.onchange = () => app.player !== undefined && app.play(Number(speed.value));
  search.oninput = () => {
    app.selected = undefined;
    app.find(search.value);
  };
  search.onkeydown = (event) => {
    if (event.key === "Enter") app.find(search.value);
    if (event.key === "Escape") {
      event.preventDefault();
      search.blur();
    }
  };

  const timeline = byId("timeline");
  timeline.onpointerdown = (event) => {
    timeline.setPointerCapture(event.pointerId);
    app.jump(app.timeline.stepUnder(event));
  };
  timeline.onpointermove = (event) => timeline.hasPointerCapture(event.pointerId) && app.jump(app.timeline.stepUnder(event));
  new ResizeObserver(() => app.timeline.draw()).observe(timeline);
}

/** @param {string} text */
function refuse(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: false });
}

/** @type {Recording} */
const recording = JSON.parse(byId("recording").textContent ?? "");
if (recording.format !== FORMAT) refuse(`This page reads recordings of format ${FORMAT}, but holds one of format ${recording.format}.`);
else if (recording.agents.length === 0) refuse("Nothing was recorded: no agent was ticked through the recorder.");
else bindControls(new Debugger(recording));
