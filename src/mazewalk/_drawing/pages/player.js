// Plays two searches side by side.

class Player {
  constructor(maze) {
    const geometry = geometryOf(maze);
    // `wanted` outlasts an edit that shortens the search. It is Infinity at the end, which an edit does not leave.
    Object.assign(this, { maze, runs: {}, wanted: 0, turn: 0, frame: null, isTabbing: false });
    this.panels = given.methods.map(
      (method) =>
        new Panel(
          geometry,
          method,
          (it) => this.runOf(it),
          () => this.searchAgain(),
        ),
    );
    this.editor = new Editor(geometry, (isFinished) => this.edited(isFinished));
    this.editor.canPaintCosts = maze.stride === 1;
    document.body.dataset.unit = maze.unit;
    document.documentElement.style.setProperty("--scale", `linear-gradient(90deg, ${given.scale.map(css)})`);
    makeInteractive(
      this.panels.map(({ board }) => board),
      this.editor,
    );
    this.listen();
    this.layOut();
    this.searchAgain();
    this.setSpeed(Math.max(1, Math.round(Math.log2(this.lastTurn / 20))));
  }

  listen() {
    byId("play").onclick = () => this.playOrPause();
    byId("forward").onclick = () => this.jumpTo(this.turn + 1);
    byId("back").onclick = () => this.jumpTo(this.turn - 1);
    byId("scrub").oninput = ({ target }) => this.jumpTo(Number(target.value));
    byId("speed").oninput = ({ target }) => this.setSpeed(target.value);
    byId("download").onclick = () => downloadMaze(this.editor, this.maze.hasCosts() ? "maze-with-costs" : "maze");
    byId("cost").oninput = () => this.editor.choose("cost");
    addEventListener("pointerdown", () => {
      this.isTabbing = false;
    });
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("resize", () => this.layOut());
  }

  layOut() {
    for (const { board } of this.panels) {
      board.frame.style.height = `${clamp(board.naturalHeight(), 90, Math.max(innerHeight - 410, 340))}px`;
      board.resize();
    }
  }

  runOf(method) {
    return (this.runs[method] ??= search(this.maze, method));
  }

  // During a stroke, once a frame is enough.
  edited(isFinished) {
    cancelAnimationFrame(this.pending);
    if (!isFinished) return void (this.pending = requestAnimationFrame(() => this.edited(true)));
    this.runs = {};
    this.searchAgain();
  }

  searchAgain() {
    const { maze } = this;
    const hasCosts = maze.hasCosts();
    const best = this.runOf(hasCosts ? "dijkstra" : "bfs");
    for (const panel of this.panels) panel.searchAgain();
    byId("result").textContent =
      best.steps < 0
        ? "No path"
        : hasCosts
          ? `Cheapest path: cost ${numberText(best.cost)}`
          : `Shortest path: ${count(best.steps, "step")}`;
    byId("scrub").max = this.lastTurn = Math.max(...this.panels.map(({ run }) => run.turns));
    this.show();
  }

  show() {
    byId("scrub").value = this.turn = Math.min(this.wanted, this.lastTurn);
    byId("turn").textContent = `${this.turn} / ${this.lastTurn}`;
    for (const panel of this.panels) panel.show(this.turn);
  }

  goTo(turn) {
    this.wanted = turn >= this.lastTurn ? Infinity : Math.max(turn, 0);
    this.show();
  }

  jumpTo(turn) {
    this.pause();
    this.goTo(turn);
  }

  setSpeed(level) {
    byId("speed").value = level;
    this.turnsASecond = 2 ** byId("speed").value;
    byId("pace").textContent = `${this.turnsASecond.toLocaleString("en")} / s`;
  }

  // A screen reader waits for the sentences while they fly past.
  showPlaying(isPlaying) {
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    for (const panel of this.panels) panel.part(".sentence").setAttribute("aria-busy", isPlaying);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.showPlaying(false);
  }

  playOrPause() {
    if (this.frame !== null) return this.pause();
    if (this.turn === this.lastTurn) this.goTo(0);
    this.showPlaying(true);
    let before = null;
    let owed = 1;
    const advance = (now) => {
      owed += (Math.min(now - (before ?? now), 100) / 1000) * this.turnsASecond;
      before = now;
      if (owed >= 1) this.goTo(this.turn + Math.floor(owed));
      owed %= 1;
      if (this.turn === this.lastTurn) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }

  onKey(event) {
    const { key, target } = event;
    const faster = (by) => () => this.setSpeed(Number(byId("speed").value) + by);
    const step = (by) => () => this.jumpTo(this.turn + by);
    const action = {
      " ": () => this.playOrPause(),
      ArrowRight: step(1),
      ArrowLeft: step(-1),
      ".": step(1),
      ",": step(-1),
      Home: step(-Infinity),
      End: step(Infinity),
      "+": faster(1),
      "=": faster(1),
      "-": faster(-1),
    }[key];
    // A control that was reached by keyboard keeps its own keys.
    const owners = key === " " ? "button, select" : key.length > 1 ? "select, #speed" : null;
    const isOwned = target.id === "cost" || (this.isTabbing && owners && target.matches(owners));
    if (key === "Tab") this.isTabbing = true;
    if (!action || isOwned || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}

const ready = Maze.load().then((maze) => (window.player = new Player(maze)));
