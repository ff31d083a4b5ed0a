// The maze that a page holds. In a thin-walled maze, rooms have an odd row and column.

import { numberText, unpacked } from "./page.js";

export const [FLOOR, WALL, OUTSIDE, CLEARANCE] = [0, 1, 2, 3];
/** @type {EndName[]} */
export const END_NAMES = ["start", "goal"];

/** @param {Packed | null | undefined} text */
export const floatsOf = async (text) => (text ? new Float64Array(await unpacked(text)) : null);

/** A wall itself, as against the clearance that a body keeps round it. @param {number} kind */
export const isSolid = (kind) => kind === WALL || kind === OUTSIDE;

export class Maze {
  /** @param {MazeData} data */
  static async load(data) {
    const walls = new Uint8Array(await unpacked(data.walls));
    return new Maze(data, walls, await floatsOf(data.costs), await floatsOf(data.heights));
  }

  /** @param {MazeData} data @param {Uint8Array} walls @param {Float64Array?} costs @param {Float64Array?} heights */
  constructor(data, walls, costs, heights) {
    this.data = data;
    this.rows = data.rows;
    this.cols = data.cols;
    this.unit = data.unit;
    this.stride = data.unit === "room" ? 2 : 1;
    this.layerRows = data.rows / (data.layers ?? 1);
    this.walls = walls;
    this.costs = costs;
    this.heights = heights;
    /** @type {Float64Array?} The costs once a body's margin has followed the mends. */
    this.regrownCosts = null;
    /** Never changed in place, so an end is the file's own only while it is the very same array. */
    this.ends = data.ends;
    this.original = { walls: walls.slice(), costs: costs?.slice() };
    /** @type {Set<number>} */
    this.changed = new Set();
    this.version = 0; // of the walls and costs
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.cols);
  }
  /** @param {number} cell */
  colOf(cell) {
    return cell % this.cols;
  }
  /** @param {number} cell */
  layerOf(cell) {
    return Math.floor(this.rowOf(cell) / this.layerRows);
  }
  /** @param {number} cell */
  costOf(cell) {
    return this.costs ? this.costs[cell] : 1;
  }

  /** Which of a step's offsets holds there. @param {number} row @param {number} col */
  parityAt(row, col) {
    const { stagger } = this.data;
    return stagger ? (stagger[0] ? col : row) % 2 : 0;
  }

  /** -1 outside. @param {number} row @param {number} col */
  cellAt(row, col) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : -1;
  }

  /** Whether an end may lie there: a room, or any cell of a grid. @param {number} cell */
  isPoint(cell) {
    return this.stride === 1 || (this.rowOf(cell) % 2) + (this.colOf(cell) % 2) === 2;
  }
  /** @param {number} cell */
  canBeWall(cell) {
    return this.stride === 1 || (this.rowOf(cell) % 2) + (this.colOf(cell) % 2) === 1;
  }
  /** @param {number} cell */
  endAt(cell) {
    return END_NAMES.find((name) => this.ends[name].includes(cell));
  }
  /** @param {EndName} name */
  isPlaced(name) {
    return this.ends[name] !== this.data.ends[name];
  }
  /** @param {number} cell */
  isMended(cell) {
    return isSolid(this.walls[cell]) !== isSolid(this.original.walls[cell]);
  }

  /** @param {number} cell @param {number} kind @param {number} cost */
  set(cell, kind, cost) {
    if (cost !== 1) this.costs ??= new Float64Array(this.walls.length).fill(1);
    this.walls[cell] = kind;
    if (this.costs) this.costs[cell] = cost;
    if (this.isMended(cell) || cost !== (this.original.costs?.[cell] ?? 1)) this.changed.add(cell);
    else this.changed.delete(cell);
    this.version++;
  }

  /** The least and the highest, over the open cells. */
  range(values = this.costs) {
    if (!values) return [1, 1];
    let least = Infinity;
    let most = -Infinity;
    for (let cell = 0; cell < values.length; cell++) {
      if (this.walls[cell]) continue;
      least = Math.min(least, values[cell]);
      most = Math.max(most, values[cell]);
    }
    return [least, most];
  }

  hasCosts() {
    return this.range().some((cost) => cost !== 1);
  }

  /** As the command counts it. @param {number} line */
  lineName(line) {
    return Math.floor(line / this.stride) + this.data.first;
  }
  /** @param {number} cell */
  numbers(cell) {
    const lines = [this.layerOf(cell), this.rowOf(cell) % this.layerRows, this.colOf(cell)];
    return lines.slice(this.data.layers ? 0 : 1).map((line) => this.lineName(line));
  }
  /** @param {number[]} numbers */
  cellNamed(numbers) {
    const [col, row, layer = 0] = numbers
      .map((it) => (it - this.data.first) * this.stride + (this.stride >> 1))
      .reverse();
    return this.cellAt(layer * this.layerRows + row, col);
  }

  /** @param {number} cell */
  name(cell) {
    if (this.isPoint(cell)) return `(${this.numbers(cell)})`;
    return `(${this.lineName(this.rowOf(cell) - 1)},${this.lineName(this.colOf(cell) - 1)})-(${this.numbers(cell)})`;
  }

  /** With x and y in the world, precise enough to tell the cell. @param {number} cell */
  place(cell) {
    if (!this.data.metres) return this.name(cell);
    const { transform, digits, hasCrs } = this.data.metres;
    const [row, col] = [this.rowOf(cell) + 0.5, this.colOf(cell) + 0.5];
    const [x, y] = [0, 3].map((at) =>
      Number((transform[at] * col + transform[at + 1] * row + transform[at + 2]).toFixed(digits)),
    );
    return `${this.name(cell)} at x=${x} y=${y}${hasCrs ? "" : " m"}`;
  }

  /** @param {number} cell */
  describe(cell) {
    const end = this.endAt(cell);
    const facts = [end ? `the ${end}` : ["open", "wall", "outside", "too close to a wall"][this.walls[cell]]];
    for (const [name, values] of Object.entries({ cost: this.regrownCosts ?? this.costs, height: this.heights })) {
      if (values && !this.walls[cell]) facts.push(`${name} ${numberText(values[cell])}`);
    }
    return `${this.isPoint(cell) ? this.unit : "between"} ${this.place(cell)}: ${facts.join(", ")}`;
  }
}
