// Where the cells lie. A point is [x, y], in units of which `pitch` make one cell or room.

// The stretch between two edges that holds the value; -1 or their number beyond the ends.
function stretchAt(edges, value) {
  const last = edges.length - 1;
  if (!(value >= edges[0])) return -1;
  if (value >= edges[last]) return last;
  let at = Math.min(Math.floor(((value - edges[0]) / (edges[last] - edges[0])) * last), last - 1);
  while (value < edges[at]) at--;
  while (value >= edges[at + 1]) at++;
  return at;
}

// Rectangles between lines, which a photo may show at a slant. A warp is a 3x3 matrix on (y, x).
class Rectangles {
  constructor(maze, { rows, cols, warp = null, unwarp = null, size = [cols.at(-1), rows.at(-1)], pitch = 1 }) {
    Object.assign(this, { maze, rows: Float64Array.from(rows), cols: Float64Array.from(cols), warp, unwarp, pitch });
    [this.width, this.height] = size;
  }

  cellAt(x, y) {
    const m = this.unwarp;
    if (!m) return this.maze.cellAt(stretchAt(this.rows, y), stretchAt(this.cols, x));
    const depth = m[6] * y + m[7] * x + m[8];
    const down = (m[0] * y + m[1] * x + m[2]) / depth;
    const across = (m[3] * y + m[4] * x + m[5]) / depth;
    return this.maze.cellAt(stretchAt(this.rows, down), stretchAt(this.cols, across));
  }

  centre(cell) {
    const row = this.maze.rowOf(cell);
    const col = this.maze.colOf(cell);
    const m = this.warp;
    const y = (this.rows[row] + this.rows[row + 1]) / 2;
    const x = (this.cols[col] + this.cols[col + 1]) / 2;
    return m ? [3, 0].map((at) => (m[at] * y + m[at + 1] * x + m[at + 2]) / (m[6] * y + m[7] * x + m[8])) : [x, y];
  }
}

// They lie in lines, every other of which is shifted by half a cell. `axis` is 1 if the lines are columns.
class Hexagons {
  static SPACING = Math.sqrt(3) / 2;
  static RADIUS = 1 / Math.sqrt(3);

  constructor(maze, [axis, parity]) {
    const [lines, length] = axis ? [maze.cols, maze.rows] : [maze.rows, maze.cols];
    const size = [length + 0.5, (lines - 1) * Hexagons.SPACING + 2 * Hexagons.RADIUS];
    Object.assign(this, { maze, axis, parity, pitch: 1, width: size[axis], height: size[1 - axis] });
  }

  shift(line) {
    return (line & 1) === this.parity ? 0.5 : 0;
  }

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

  centre(cell) {
    const indices = [this.maze.rowOf(cell), this.maze.colOf(cell)];
    const line = indices[this.axis];
    const point = [indices[1 - this.axis] + 0.5 + this.shift(line), Hexagons.RADIUS + line * Hexagons.SPACING];
    return this.axis ? point.reverse() : point;
  }
}

function geometryOf(maze) {
  if (given.stagger) return new Hexagons(maze, given.stagger);
  if (given.lattice) return new Rectangles(maze, given.lattice);
  // Among many rooms, walls must be thicker to be seen.
  const wall = clamp(Math.max(maze.rows, maze.cols) / 400, 0.12, 0.4);
  const pitch = given.pitch ?? [1, 1];
  const edge = (at) => (maze.stride === 1 ? at : Math.floor(at / 2) + (at % 2) * wall);
  const [rows, cols] = [maze.rows, maze.cols].map((lines, axis) =>
    Array.from({ length: lines + 1 }, (_, at) => (edge(at) * pitch[axis]) / Math.min(...pitch)),
  );
  return new Rectangles(maze, { rows, cols });
}

// Of the cells that `accepts` takes, the one whose centre is closest to the point and within reach; or -1.
function nearestCell(geometry, [x, y], reach, accepts) {
  const { maze } = geometry;
  const middle = geometry.cellAt(x, y);
  const lines = Math.ceil((reach / geometry.pitch) * maze.stride) + 1;
  let best = -1;
  for (let down = -lines; middle >= 0 && down <= lines; down++) {
    for (let right = -lines; right <= lines; right++) {
      const cell = maze.cellAt(maze.rowOf(middle) + down, maze.colOf(middle) + right);
      if (cell < 0 || !accepts(cell)) continue;
      const centre = geometry.centre(cell);
      const apart = Math.hypot(centre[0] - x, centre[1] - y);
      if (apart < reach) [best, reach] = [cell, apart];
    }
  }
  return best;
}
