// Where the cells lie. A point is [x, y], in units of which `pitch` make one cell or room.

/** @import { Maze } from "./maze.js" */
import { clamp, distance } from "./page.js";

/** @typedef {Rectangles | Hexagons | Layers} Geometry */

/**
 * The stretch between two edges that holds the value; -1 or their number beyond the ends.
 * @param {Float64Array} edges @param {number} value
 */
function stretchAt(edges, value) {
  const last = edges.length - 1;
  if (!(value >= edges[0])) return -1;
  if (value >= edges[last]) return last;
  let at = Math.min(Math.floor(((value - edges[0]) / (edges[last] - edges[0])) * last), last - 1);
  while (value < edges[at]) at--;
  while (value >= edges[at + 1]) at++;
  return at;
}

/** Rectangles between lines, which a photo may show at a slant. */
class Rectangles {
  /** @param {Maze} maze @param {Lattice} lattice */
  constructor(maze, { rows, cols, warp, unwarp, size = [cols[maze.cols], rows[maze.rows]], pitch = 1 }) {
    this.maze = maze;
    this.rows = Float64Array.from(rows);
    this.cols = Float64Array.from(cols);
    this.warp = warp;
    this.unwarp = unwarp;
    this.pitch = pitch;
    this.width = size[0];
    this.height = size[1];
    /** Each one's left, top, right and bottom. */
    this.panels = [[0, 0, ...size]];
  }

  /** @param {number} x @param {number} y */
  cellAt(x, y) {
    const m = this.unwarp;
    if (!m) return this.maze.cellAt(stretchAt(this.rows, y), stretchAt(this.cols, x));
    const depth = m[6] * y + m[7] * x + m[8];
    const down = (m[0] * y + m[1] * x + m[2]) / depth;
    const across = (m[3] * y + m[4] * x + m[5]) / depth;
    return this.maze.cellAt(stretchAt(this.rows, down), stretchAt(this.cols, across));
  }

  /** @param {number} cell */
  centre(cell) {
    const row = this.maze.rowOf(cell);
    const col = this.maze.colOf(cell);
    const m = this.warp;
    const y = (this.rows[row] + this.rows[row + 1]) / 2;
    const x = (this.cols[col] + this.cols[col + 1]) / 2;
    return m ? [3, 0].map((at) => (m[at] * y + m[at + 1] * x + m[at + 2]) / (m[6] * y + m[7] * x + m[8])) : [x, y];
  }
}

/** They lie in lines, every other of which is shifted by half a cell. `axis` is 1 if the lines are columns. */
class Hexagons {
  static SPACING = Math.sqrt(3) / 2;
  static RADIUS = 1 / Math.sqrt(3);
  pitch = 1;

  /** @param {Maze} maze @param {Pair} stagger */
  constructor(maze, [axis, parity]) {
    const [lines, length] = axis ? [maze.cols, maze.rows] : [maze.rows, maze.cols];
    const size = [length + 0.5, (lines - 1) * Hexagons.SPACING + 2 * Hexagons.RADIUS];
    this.maze = maze;
    this.axis = axis;
    this.parity = parity;
    this.width = size[axis];
    this.height = size[1 - axis];
    this.panels = [[0, 0, this.width, this.height]];
  }

  /** @param {number} line */
  shift(line) {
    return (line & 1) === this.parity ? 0.5 : 0;
  }

  /** @param {number} x @param {number} y */
  cellAt(x, y) {
    const along = this.axis ? y : x;
    const across = (this.axis ? x : y) - Hexagons.RADIUS;
    let best = -1;
    let least = Infinity;
    for (let first = Math.floor(across / Hexagons.SPACING), line = first; line <= first + 1; line++) {
      const place = Math.floor(along - this.shift(line));
      const apart = (along - place - 0.5 - this.shift(line)) ** 2 + (across - line * Hexagons.SPACING) ** 2;
      if (apart >= least) continue;
      least = apart;
      best = this.axis ? this.maze.cellAt(place, line) : this.maze.cellAt(line, place);
    }
    return best;
  }

  /** @param {number} cell */
  centre(cell) {
    const indices = [this.maze.rowOf(cell), this.maze.colOf(cell)];
    const line = indices[this.axis];
    const point = [indices[1 - this.axis] + 0.5 + this.shift(line), Hexagons.RADIUS + line * Hexagons.SPACING];
    return this.axis ? point.reverse() : point;
  }
}

/** Side by side, in rows, each with room above it for its name. */
class Layers {
  pitch = 1;

  /** @param {Maze} maze @param {number} layers */
  constructor(maze, layers) {
    this.maze = maze;
    this.gap = Math.max(0.8, 0.15 * Math.max(maze.layerRows, maze.cols));
    this.tile = [maze.cols + this.gap, maze.layerRows + this.gap];
    const [wide, high] = this.tile;
    this.across = clamp(Math.ceil(Math.sqrt((1.2 * layers * high) / wide)), 1, layers);
    this.width = this.across * wide - this.gap;
    this.height = Math.ceil(layers / this.across) * high;
    this.panels = Array.from({ length: layers }, (_, layer) => {
      const [left, top] = [(layer % this.across) * wide, Math.floor(layer / this.across) * high + this.gap];
      return [left, top, left + maze.cols, top + maze.layerRows];
    });
  }

  /** @param {number} x @param {number} y */
  cellAt(x, y) {
    const { maze, tile } = this;
    const row = Math.floor((y % tile[1]) - this.gap);
    const layer = Math.floor(y / tile[1]) * this.across + Math.floor(x / tile[0]);
    return x < 0 || x >= this.width || row < 0
      ? -1
      : maze.cellAt(layer * maze.layerRows + row, Math.floor(x % tile[0]));
  }

  /** @param {number} cell */
  centre(cell) {
    const { maze } = this;
    const [left, top] = this.panels[maze.layerOf(cell)];
    return [left + maze.colOf(cell) + 0.5, top + (maze.rowOf(cell) % maze.layerRows) + 0.5];
  }
}

/** @param {Maze} maze @returns {Geometry} */
export function geometryOf(maze) {
  const { layers, stagger, lattice } = maze.data;
  if (layers) return new Layers(maze, layers);
  if (stagger) return new Hexagons(maze, stagger);
  if (lattice) return new Rectangles(maze, lattice);
  // Among many rooms, walls must be thicker to be seen.
  const wall = clamp(Math.max(maze.rows, maze.cols) / 400, 0.12, 0.4);
  const pitch = maze.data.pitch ?? [1, 1];
  const edge = (/** @type {number} */ at) => (maze.stride === 1 ? at : Math.floor(at / 2) + (at % 2) * wall);
  const [rows, cols] = [maze.rows, maze.cols].map((lines, axis) =>
    Array.from({ length: lines + 1 }, (_, at) => (edge(at) * pitch[axis]) / Math.min(...pitch)),
  );
  return new Rectangles(maze, { rows, cols });
}

/**
 * Of the cells that `accepts` takes, the one whose centre is closest to the point and within reach; or -1.
 * @param {Geometry} geometry @param {Pair} point @param {number} reach @param {(cell: number) => boolean} accepts
 */
export function nearestCell(geometry, point, reach, accepts) {
  const { maze } = geometry;
  const middle = geometry.cellAt(point[0], point[1]);
  const lines = Math.ceil((reach / geometry.pitch) * maze.stride) + 1;
  let best = -1;
  for (let down = -lines; middle >= 0 && down <= lines; down++) {
    for (let right = -lines; right <= lines; right++) {
      const cell = maze.cellAt(maze.rowOf(middle) + down, maze.colOf(middle) + right);
      if (cell < 0 || !accepts(cell)) continue;
      const apart = distance(geometry.centre(cell), point);
      if (apart < reach) [best, reach] = [cell, apart];
    }
  }
  return best;
}

/** The centres of a path's ends and bends. @param {Geometry} geometry @param {number[]} path */
export function bendsOf(geometry, path) {
  const { lattice, stagger } = geometry.maze.data;
  const bends = path.filter((cell, at) => lattice || stagger || cell - path[at - 1] !== path[at + 1] - cell);
  return bends.map((cell) => geometry.centre(cell));
}
