// A search, recorded so that any turn can be shown at once.

/** @import { Maze } from "../maze.js" */
/** @import { Entry } from "../search.js" */
import { Search } from "../search.js";

/** @typedef {Entry & { from: number, until: number }} Stay A cell's time in the queue. A cheaper way makes a new one. */

export class Run {
  /** @type {Stay[]} */
  stays = [];
  /** @type {number[]} */
  order = [];
  dearest = 0;
  /** @type {boolean | undefined} */
  #isOnlyPath;

  /** @param {Maze} maze @param {Method} method */
  constructor(maze, method) {
    /** @type {Map<number, Stay>} */
    const latest = new Map();
    this.method = method;
    this.search = new Search(maze, method, (entry, turn) => {
      const [old, stay] = [latest.get(entry.cell), Object.assign(entry, { from: turn, until: Infinity })];
      if (old) old.until = turn;
      latest.set(entry.cell, stay);
      this.stays.push(stay);
      this.dearest = Math.max(this.dearest, entry.total);
    });
    const path = this.search.run();
    this.order = new Array(this.search.turn);
    for (const [cell, stay] of latest) {
      stay.until = this.search.turns[cell] || Infinity;
      if (stay.until < Infinity) this.order[stay.until - 1] = cell;
    }
    this.steps = path.length - 1;
    this.cost = path.slice(1).reduce((sum, cell) => sum + maze.costOf(cell), 0);
    /** From the goal to the start. */
    this.walkBack = path.reverse();
    this.turns = this.order.length + Math.max(this.steps, 0);
  }

  get isOnlyPath() {
    this.#isOnlyPath ??= !hasOtherPath(this.search, this.walkBack);
    return this.#isOnlyPath;
  }
}

/**
 * Floods out from every cell of the path at once. There is another if two floods meet, or one finds another end.
 * @param {Search} search @param {number[]} path
 */
function hasOtherPath(search, path) {
  const sources = new Map(path.map((cell, at) => [cell, at]));
  for (const [cell, source] of sources) {
    for (const next of search.landings(cell).filter((it) => it >= 0)) {
      const other = sources.get(next) ?? source;
      sources.set(next, other);
      const isOfPath = Math.abs(other - source) === 1 && path[source] === cell && path[other] === next;
      if (other !== source && !isOfPath) return true;
    }
  }
  return Object.values(search.maze.ends).some((ends) => ends.filter((cell) => sources.has(cell)).length > 1);
}
