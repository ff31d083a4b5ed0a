// Changes to the maze, by tool, which can be undone one at a time.
//
// The tools are start, goal, wall (which toggles), build, erase, cost and pan.
// It keeps what the user asked for, not what that changed, so all of it holds for another reading of the file too.

/** @import { Geometry } from "./geometry.js" */
import { nearestCell } from "./geometry.js";
import { END_NAMES, FLOOR, isSolid, WALL } from "./maze.js";
import { byId, distance, inputById } from "./page.js";

/** @typedef {{ kind: number, cost?: number } | undefined} Mend What it leaves out is as the file has it. */
/** @typedef {{ mends: Map<number, Mend>, placed: Partial<Ends>, isReplay: boolean }} Edit What was there before. */
/** @typedef {(point: Pair) => void} Stroke */

/** @type {(one: Ends, other: Ends) => boolean} */
const areSameEnds = (one, other) => END_NAMES.every((name) => String(one[name]) === String(other[name]));

export class Editor {
  /** @type {Map<number, Mend>} */
  mends = new Map();
  /** @type {Partial<Ends>} */
  placed = {};
  /** @type {Edit[]} */
  done = [];
  /** @type {Edit[]} */
  undone = [];
  /** @type {Edit?} */
  edit = null;
  /** @type {Edit | undefined} */
  saved;
  tool = "";
  brush = 0; // its radius, in cells
  canPaintCosts = false;
  canMend = true;
  buttons = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tool]"))];

  /**
   * @param {Geometry} geometry @param {(isFinished: boolean) => void} onChange also while a stroke goes on
   * @param {AbortSignal} [signal] ends its life
   */
  constructor(geometry, onChange, signal) {
    this.geometry = geometry;
    this.maze = geometry.maze;
    this.onChange = onChange;
    for (const button of this.buttons) button.onclick = () => this.choose(button.dataset.tool ?? "");
    byId("undo").onclick = () => this.replay(this.done, this.undone);
    byId("redo").onclick = () => this.replay(this.undone, this.done);
    byId("reset").onclick = () => this.reset();
    addEventListener("keydown", (event) => this.onKey(event), { signal });
    addEventListener("beforeunload", (event) => this.hasUnsavedEdits() && event.preventDefault(), { signal });
    this.showHistory();
  }

  get draws() {
    return !["start", "goal", "pan"].includes(this.tool);
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = document.body.dataset.chosen = tool;
    for (const button of this.buttons) button.ariaPressed = String(button.dataset.tool === tool);
  }

  isEdited() {
    return this.mends.size > 0 || !areSameEnds(this.maze.ends, this.maze.data.ends);
  }
  hasUnsavedEdits() {
    return this.isEdited() && this.done.at(-1) !== this.saved;
  }
  markSaved() {
    this.saved = this.done.at(-1);
  }

  /** Where an end goes that is put at this point; or -1. @param {Pair} point */
  floorAt(point) {
    const { geometry, maze } = this;
    const cell =
      maze.stride === 1
        ? geometry.cellAt(point[0], point[1])
        : nearestCell(geometry, point, geometry.pitch, (it) => maze.isPoint(it));
    return cell < 0 || maze.walls[cell] ? -1 : cell;
  }

  /**
   * Returns what takes the stroke on to another point. `finish` ends it.
   * @param {string} tool @param {Pair} point @param {number} [held] an end to move; otherwise all such are replaced
   * @returns {Stroke}
   */
  begin(tool, point, held) {
    const stroke = tool === "start" || tool === "goal" ? this.mover(tool, held) : this.painter(tool);
    /** @type {Stroke} */
    const extend = (next) => {
      stroke(next);
      this.onChange(false);
    };
    this.open();
    extend(point);
    return extend;
  }

  /** @param {string} tool @param {Pair} point */
  apply(tool, point) {
    this.begin(tool, point);
    this.finish();
  }

  /** @param {Pair} point */
  click(point) {
    this.apply(this.tool, point);
  }

  /** @param {EndName} name @param {number} [held] @returns {Stroke} */
  mover(name, held) {
    const { maze } = this;
    const others = held === undefined ? [] : maze.ends[name].filter((cell) => cell !== held);
    return (point) => {
      const cell = this.floorAt(point);
      if (cell < 0 || others.includes(cell) || (maze.endAt(cell) ?? name) !== name) return;
      this.place({ ...this.placed, [name]: [...others, cell].sort((a, b) => a - b) });
    };
  }

  /** @param {string} tool @returns {Stroke} */
  painter(tool) {
    const { geometry, maze } = this;
    /** @type {Pair?} */
    let last = null;
    let lastCell = -1;
    let builds = { build: true, erase: false }[tool];
    const paint = (/** @type {number} */ cell) => {
      if (cell < 0 || !this.canMend) return;
      const isWall = isSolid(maze.walls[cell]);
      if (tool === "cost") {
        const cost = inputById("cost").valueAsNumber;
        if (isWall || !inputById("cost").reportValidity()) return;
        if (cost !== maze.costOf(cell)) this.paint(cell, { kind: FLOOR, cost });
      } else if (isWall || !maze.endAt(cell)) {
        builds ??= !isWall;
        if (builds !== isWall) this.paint(cell, { ...this.mends.get(cell), kind: builds ? WALL : FLOOR });
      }
    };
    /** @type {Stroke} */
    const dab = (point) => {
      // A stroke along a line of walls must not catch those that branch off it.
      if (maze.stride > 1) {
        return paint(nearestCell(geometry, point, (last ? 0.3 : 0.47) * geometry.pitch, (it) => maze.canBeWall(it)));
      }
      const cell = geometry.cellAt(point[0], point[1]);
      const reach = Math.floor(this.brush);
      // Cells that touch only at a corner would look dotted, and let diagonal moves through.
      if (cell >= 0 && lastCell >= 0 && !maze.data.stagger) paint(maze.cellAt(maze.rowOf(lastCell), maze.colOf(cell)));
      for (let down = -reach; cell >= 0 && down <= reach; down++) {
        const half = Math.floor(Math.sqrt(this.brush ** 2 - down ** 2));
        for (let right = -half; right <= half; right++) {
          paint(maze.cellAt(maze.rowOf(cell) + down, maze.colOf(cell) + right));
        }
      }
      lastCell = cell;
    };
    return (point) => {
      const from = last ?? point;
      const dabs = Math.max(1, Math.ceil(distance(from, point) / geometry.pitch / Math.max(0.2, this.brush / 3)));
      for (let at = 1; at <= dabs; at++) dab(from.map((part, axis) => part + ((point[axis] - part) * at) / dabs));
      last = point;
    };
  }

  open(isReplay = false) {
    this.finish();
    this.edit = { mends: new Map(), placed: this.placed, isReplay };
  }

  /** @param {number} cell @param {Mend} mend */
  set(cell, mend) {
    const { maze, edit, mends } = this;
    const { walls, costs } = maze.original;
    if (edit && !edit.mends.has(cell)) edit.mends.set(cell, mends.get(cell));
    if (mend) mends.set(cell, mend);
    else mends.delete(cell);
    maze.set(cell, mend?.kind ?? walls[cell], mend?.cost ?? costs?.[cell] ?? 1);
  }

  /** To paint a cell back is to take its mend away. @param {number} cell @param {Mend} mend */
  paint(cell, mend) {
    this.set(cell, mend);
    if (!this.maze.changed.has(cell)) this.set(cell, undefined);
  }

  /** An end that this reading has no floor for is as the file has it. @param {Partial<Ends>} placed */
  endsWith(placed) {
    const { walls, data } = this.maze;
    const [start, goal] = END_NAMES.map((name) =>
      placed[name]?.every((cell) => !isSolid(walls[cell])) ? placed[name] : data.ends[name],
    );
    return { start, goal };
  }

  /** @param {Partial<Ends>} placed */
  place(placed) {
    this.placed = placed;
    this.maze.ends = this.endsWith(placed);
  }

  finish(history = this.done) {
    const { edit, maze } = this;
    this.edit = null;
    if (!edit) return;
    if (edit.isReplay || edit.mends.size || !areSameEnds(this.endsWith(edit.placed), maze.ends)) {
      history.push(edit);
      if (!edit.isReplay) this.undone.length = 0;
    }
    this.showHistory();
    this.onChange(true);
  }

  /** Takes back a stroke that turned out to be the start of a pinch. */
  abandon() {
    if (this.edit) this.edit.isReplay = true;
    /** @type {Edit[]} */
    const stroke = [];
    this.finish(stroke);
    this.replay(stroke, []);
  }

  /** @param {Edit[]} from @param {Edit[]} to */
  replay(from, to) {
    this.finish();
    const edit = from.pop();
    if (!edit) return;
    this.open(true);
    for (const [cell, mend] of edit.mends) this.set(cell, mend);
    this.place(edit.placed);
    this.finish(to);
  }

  reset() {
    this.open();
    for (const cell of [...this.mends.keys()]) this.set(cell, undefined);
    this.place({});
    this.finish();
  }

  showHistory() {
    const enabled = { undo: this.done.length, redo: this.undone.length, reset: this.isEdited() };
    for (const [id, isEnabled] of Object.entries(enabled)) byId(id).ariaDisabled = String(!isEnabled);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || isTyping(event)) return;
    event.preventDefault();
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  }
}

/** @param {Event} event */
export const isTyping = ({ target }) => target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
