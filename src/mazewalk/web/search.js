// The one search of the pages that work offline, over the library's table of steps. It takes cells in the same order
// as mazewalk.trace, and can go on from where it stopped.

/** @import { Maze } from "./maze.js" */

/** @typedef {{ cell: number, total: number, toGo: number, rank: number, tie: number, serial: number }} Entry */

export const [OFF_THE_MAP, BLOCKED] = [-1, -2];

/** @param {Method} method */
export const countsCosts = (method) => method === "dijkstra" || method === "astar";

/** @type {(one: Entry, other: Entry) => number} */
export const byPriority = (one, other) => one.rank - other.rank || one.tie - other.tie || one.serial - other.serial;

class Heap {
  /** @type {Entry[]} */
  items = [];

  /** @param {Entry} entry */
  push(entry) {
    const { items } = this;
    let at = items.length;
    for (; at > 0 && byPriority(entry, items[(at - 1) >> 1]) < 0; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = entry;
  }

  pop() {
    const { items } = this;
    const first = items[0];
    const last = items.pop();
    if (!last || !items.length) return last;
    let at = 0;
    for (let down = 1; down < items.length; down = 2 * at + 1) {
      if (down + 1 < items.length && byPriority(items[down + 1], items[down]) < 0) down++;
      if (byPriority(items[down], last) > 0) break;
      items[at] = items[down];
      at = down;
    }
    items[at] = last;
    return first;
  }
}

class Queue {
  /** @type {Entry[]} */
  front = [];
  /** @type {Entry[]} */
  back = [];

  /** @param {Entry} entry */
  push(entry) {
    this.back.push(entry);
  }

  pop() {
    if (!this.front.length) [this.front, this.back] = [this.back.reverse(), this.front];
    return this.front.pop();
  }
}

export class Search {
  turn = 0;
  added = 0;
  /** The last cell taken, whose moves have not been tried. */
  inHand = -1;

  /** @param {Maze} maze @param {Method} method @param {(entry: Entry, turn: number) => void} [onAdd] */
  constructor(maze, method, onAdd) {
    const size = maze.walls.length;
    this.maze = maze;
    this.rules = maze.data.rules;
    this.method = method;
    this.onAdd = onAdd;
    this.hasPrices = countsCosts(method);
    this.cheapest = method === "astar" ? maze.range()[0] : 0;
    /** @type {Heap | Queue | Entry[]} */
    this.waiting = this.hasPrices ? new Heap() : method === "bfs" ? new Queue() : [];
    this.totals = this.hasPrices ? new Float64Array(size) : new Int32Array(size);
    /** Plus 2, so that a start has 1, and a cell that has not been reached has 0. */
    this.parents = new Int32Array(size);
    /** When each was taken, from 1. */
    this.turns = new Int32Array(size);
    this.barred = this.rules.steps.map((step) => (step.barred.length ? new Set(step.barred) : null));
    /** @type {Map<number, Rules["links"]>} */
    this.links = new Map();
    for (const link of this.rules.links) this.links.set(link.from, [...(this.links.get(link.from) ?? []), link]);
    for (const start of maze.ends.start) this.offer(start, -1, 0);
  }

  /** @param {number} cell */
  hasReached(cell) {
    return this.parents[cell] > 0;
  }

  /** @param {number} row @param {number} col @param {Pair} offset */
  moved(row, col, offset) {
    const { maze } = this;
    const { wraps } = this.rules;
    const down = row + offset[0];
    const right = col + offset[1];
    return maze.cellAt(
      wraps[0] ? ((down % maze.rows) + maze.rows) % maze.rows : down,
      wraps[1] ? ((right % maze.cols) + maze.cols) % maze.cols : right,
    );
  }

  /** Where a step of the table leads: a cell, OFF_THE_MAP or BLOCKED. @param {number} cell @param {number} code */
  landing(cell, code, row = this.maze.rowOf(cell)) {
    const { walls, cols } = this.maze;
    const col = cell - row * cols;
    const { offsets, passes, open } = this.rules.steps[code];
    const to = this.moved(row, col, offsets[this.maze.parityAt(row, col)]);
    if (to < 0) return OFF_THE_MAP;
    if (walls[to] || this.barred[code]?.has(cell)) return BLOCKED;
    return open && passes.filter((it) => walls[this.moved(row, col, it)] === 0).length < open ? BLOCKED : to;
  }

  /** @param {number} cell */
  landings(cell) {
    return this.rules.steps.map((_, code) => this.landing(cell, code));
  }

  /** @param {number} from @param {number} to @param {number} length */
  price(from, to, length) {
    const { maze } = this;
    if (!this.hasPrices) return 1;
    return length * (this.rules.isMean ? maze.costOf(from) / 2 + maze.costOf(to) / 2 : maze.costOf(to));
  }

  /** For A*, with four moves: the cost that is left if there were no walls, and every cell were the cheapest. */
  estimate(/** @type {number} */ cell) {
    const { maze } = this;
    const apart = (/** @type {number} */ goal) =>
      Math.abs(maze.rowOf(cell) - maze.rowOf(goal)) + Math.abs(maze.colOf(cell) - maze.colOf(goal));
    const fewest = maze.ends.goal.reduce((least, goal) => Math.min(least, apart(goal)), Infinity);
    return (fewest / maze.stride) * this.cheapest;
  }

  /** @param {number} cell @param {number} parent @param {number} total */
  offer(cell, parent, total) {
    if (this.parents[cell] && (!this.hasPrices || this.turns[cell] || total >= this.totals[cell])) return;
    const isGuided = this.method === "astar";
    const toGo = isGuided ? this.estimate(cell) : 0;
    // Of several goals, all that tie must be found before one is taken.
    const tie = isGuided && toGo === 0 && this.maze.ends.goal.length > 1 ? Infinity : toGo;
    const entry = { cell, total, toGo, rank: total + toGo, tie, serial: this.added++ };
    this.totals[cell] = total;
    this.parents[cell] = parent + 2;
    this.waiting.push(entry);
    this.onAdd?.(entry, this.turn);
  }

  /** @param {number} cell */
  expand(cell) {
    const { steps, linkLength } = this.rules;
    const total = this.totals[cell];
    const row = this.maze.rowOf(cell);
    for (let code = 0; code < steps.length; code++) {
      const to = this.landing(cell, code, row);
      if (to >= 0 && !this.turns[to]) this.offer(to, cell, total + this.price(cell, to, steps[code].length));
    }
    if (!this.links.size) return;
    for (const { to, cost } of this.links.get(cell) ?? []) {
      if (!this.maze.walls[to]) this.offer(to, cell, total + (cost ?? this.price(cell, to, linkLength)));
    }
  }

  /** Takes cells until a goal is among them. Returns the path to it, which is empty if there is none. */
  run() {
    const { totals, turns } = this;
    const all = this.maze.ends.goal;
    if (all.length === 1 && turns[all[0]]) return this.pathTo(all[0]);
    const goals = new Set(all);
    let wanted = all.length === 1 ? all[0] : -1;
    for (;;) {
      if (this.inHand >= 0) this.expand(this.inHand);
      this.inHand = -1;
      const entry = this.waiting.pop();
      if (!entry) return [];
      const { cell, total } = entry;
      if (turns[cell]) continue; // a cheaper way to it was found
      turns[cell] = ++this.turn;
      this.inHand = cell;
      if (wanted < 0 && goals.has(cell)) {
        // Among equally close goals the first in row order wins.
        const isAsClose = (/** @type {number} */ goal) => this.hasReached(goal) && totals[goal] === total;
        wanted = this.method === "dfs" ? cell : (all.find(isAsClose) ?? cell);
      }
      if (cell === wanted) return this.pathTo(cell);
    }
  }

  /** @param {number} goal */
  pathTo(goal) {
    const { parents, totals, turns } = this;
    const path = [goal];
    for (let cell = goal; parents[cell] > 1; path.push(cell)) {
      const parent = parents[cell] - 2;
      const isAsClose = (/** @type {number} */ next) =>
        turns[next] > 0 && turns[next] < turns[cell] && totals[next] === totals[parent];
      cell = (this.rules.isClassic && this.method !== "dfs" ? this.landings(cell).find(isAsClose) : parent) ?? parent;
    }
    return path.reverse();
  }
}
