// Changes to the maze, by tool, which can be undone one at a time.
//
// The tools are start, goal, wall (which toggles), build, erase, cost and pan.

const haveSameEnds = (one, other) => ["starts", "goals"].every((name) => String(one[name]) === String(other[name]));

class Editor {
  // `onChange(isFinished)` is also called while a stroke goes on.
  constructor(geometry, onChange) {
    Object.assign(this, { geometry, onChange, maze: geometry.maze, done: [], undone: [], edit: null, saved: null });
    Object.assign(this, { brush: 0, canPaintCosts: false, canMend: true }); // the brush's radius is in cells
    this.buttons = [...document.querySelectorAll("[data-tool]")];
    for (const button of this.buttons) button.onclick = () => this.choose(button.dataset.tool);
    this.choose(this.buttons[0].dataset.tool);
    byId("undo").onclick = () => this.replay(this.done, this.undone);
    byId("redo").onclick = () => this.replay(this.undone, this.done);
    byId("reset").onclick = () => this.reset();
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("beforeunload", (event) => this.hasUnsavedEdits() && event.preventDefault());
    this.showHistory();
  }

  get draws() {
    return !["start", "goal", "pan"].includes(this.tool);
  }

  choose(tool) {
    this.tool = document.body.dataset.chosen = tool;
    for (const button of this.buttons) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  }

  isEdited() {
    return this.maze.changedCells > 0 || !haveSameEnds(this.maze, this.maze.original);
  }

  hasUnsavedEdits() {
    return this.isEdited() && this.done.at(-1) !== this.saved;
  }
  markSaved() {
    this.saved = this.done.at(-1);
  }

  // Where an end goes that is put at this point; or -1.
  floorAt(point) {
    const { geometry, maze } = this;
    const cell =
      maze.stride === 1
        ? geometry.cellAt(...point)
        : nearestCell(geometry, point, geometry.pitch, (it) => maze.isPoint(it));
    return cell < 0 || maze.walls[cell] ? -1 : cell;
  }

  // Returns a function that takes the stroke on to another point. `finish` ends it.
  // An end's tool replaces all such ends, or only the one that is `held`.
  begin(tool, point, held = null) {
    this.open();
    const stroke = tool === "start" || tool === "goal" ? this.mover(`${tool}s`, held) : this.painter(tool);
    const extend = (next) => {
      stroke(next);
      this.onChange(false);
    };
    extend(point);
    return extend;
  }

  apply(tool, point) {
    this.begin(tool, point);
    return this.finish();
  }

  click(point) {
    return this.apply(this.tool, point);
  }

  paintCost(cost, point) {
    byId("cost").value = cost;
    this.apply("cost", point);
  }

  mover(name, held) {
    const { maze } = this;
    const others = held === null ? [] : maze[name].filter((cell) => cell !== held);
    return (point) => {
      const cell = this.floorAt(point);
      if (cell >= 0 && !others.includes(cell) && !maze[name === "starts" ? "goals" : "starts"].includes(cell)) {
        maze[name] = [...others, cell].sort((a, b) => a - b);
      }
    };
  }

  painter(tool) {
    const { geometry, maze } = this;
    let last = null;
    let lastCell = -1;
    let wall = { build: true, erase: false }[tool];
    const paint = (cell) => {
      if (cell < 0 || !this.canMend) return;
      if (tool === "cost") return byId("cost").reportValidity() && this.set(cell, FLOOR, byId("cost").valueAsNumber);
      if (maze.isEnd(cell)) return;
      wall ??= !maze.isSolid(cell);
      if (wall !== maze.isSolid(cell)) this.set(cell, wall ? WALL : FLOOR, maze.costOf(cell));
    };
    const dab = (point) => {
      // A stroke along a line of walls must not catch those that branch off it.
      if (maze.stride > 1) {
        return paint(nearestCell(geometry, point, (last ? 0.3 : 0.47) * geometry.pitch, (it) => maze.canBeWall(it)));
      }
      const cell = geometry.cellAt(...point);
      const reach = Math.floor(this.brush);
      // Cells that touch only at a corner would look dotted, and let diagonal moves through.
      if (cell >= 0 && lastCell >= 0 && !given.stagger) paint(maze.cellAt(maze.rowOf(lastCell), maze.colOf(cell)));
      for (let down = -reach; cell >= 0 && down <= reach; down++) {
        const half = Math.floor(Math.sqrt(this.brush ** 2 - down ** 2));
        for (let right = -half; right <= half; right++) {
          paint(maze.cellAt(maze.rowOf(cell) + down, maze.colOf(cell) + right));
        }
      }
      lastCell = cell;
    };
    return (point) => {
      const [x, y] = last ?? point;
      const right = point[0] - x;
      const down = point[1] - y;
      const dabs = Math.max(1, Math.ceil(Math.hypot(right, down) / geometry.pitch / Math.max(0.2, this.brush / 3)));
      for (let at = 1; at <= dabs; at++) dab([x + (right * at) / dabs, y + (down * at) / dabs]);
      last = point;
    };
  }

  // An edit holds what was there before it.
  open() {
    this.finish();
    this.edit = { cells: [], starts: this.maze.starts, goals: this.maze.goals };
  }

  set(cell, wall, cost) {
    const { maze } = this;
    if (maze.walls[cell] === wall && maze.costOf(cell) === cost) return;
    this.edit.cells.push(cell, maze.walls[cell], maze.costOf(cell));
    maze.set(cell, wall, cost);
  }

  // Returns whether anything changed.
  finish(history = this.done) {
    const { edit, maze } = this;
    this.edit = null;
    if (!edit || (!edit.cells.length && haveSameEnds(edit, maze))) return false;
    history.push(edit);
    if (!edit.isReplay) this.undone.length = 0;
    this.showHistory();
    this.onChange(true);
    return true;
  }

  // Takes back a stroke that turned out to be the start of a pinch.
  abandon() {
    if (this.edit) this.edit.isReplay = true;
    const stroke = [];
    if (this.finish(stroke)) this.replay(stroke, []);
  }

  replay(from, to) {
    this.finish();
    if (!from.length) return;
    const { cells, starts, goals } = from.pop();
    this.open();
    this.edit.isReplay = true;
    for (let at = cells.length - 3; at >= 0; at -= 3) this.set(cells[at], cells[at + 1], cells[at + 2]);
    Object.assign(this.maze, { starts, goals });
    this.finish(to);
  }

  reset() {
    const { walls, costs, starts, goals } = this.maze.original;
    this.open();
    for (let cell = 0; cell < walls.length; cell++) this.set(cell, walls[cell], costs ? costs[cell] : 1);
    Object.assign(this.maze, { starts, goals });
    this.finish();
  }

  showHistory() {
    const enabled = { undo: this.done.length, redo: this.undone.length, reset: this.isEdited() };
    for (const [id, isEnabled] of Object.entries(enabled)) byId(id).setAttribute("aria-disabled", !isEnabled);
  }

  onKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || event.target.type === "number") return;
    event.preventDefault();
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  }
}
