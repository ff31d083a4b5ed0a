// The path, as mazewalk.solve finds it. A search goes on from where it stopped, so moving the goal is quick.

// With four moves and no costs: the canonical path. One byte a cell holds a wall, or the step modulo 3.
class BreadthFirst {
  static FIRST_MARK = 4;

  constructor(maze) {
    const { rows, cols, walls } = maze;
    const pitch = cols + 1;
    Object.assign(this, { maze, pitch, step: 0, marks: new Uint8Array((rows + 2) * pitch).fill(WALL) });
    for (let row = 0; row < rows; row++) {
      this.marks.set(walls.subarray(row * cols, (row + 1) * cols), (row + 1) * pitch);
    }
    this.wave = Int32Array.from(maze.starts, (cell) => this.slot(cell));
    Object.assign(this, { size: this.wave.length, spare: new Int32Array(0) });
    for (const slot of this.wave) this.marks[slot] = BreadthFirst.FIRST_MARK;
  }

  slot(cell) {
    return cell + this.maze.rowOf(cell) + this.pitch;
  }
  hasReached(cell) {
    return this.marks[this.slot(cell)] >= BreadthFirst.FIRST_MARK;
  }

  advance() {
    if (this.spare.length < 4 * this.size) this.spare = new Int32Array(8 * this.size);
    const { marks, pitch, wave, size, spare: next } = this;
    const mark = BreadthFirst.FIRST_MARK + (++this.step % 3);
    let found = 0;
    for (let at = 0; at < size; at++) {
      const slot = wave[at];
      if (marks[slot - pitch] === 0) marks[(next[found++] = slot - pitch)] = mark;
      if (marks[slot - 1] === 0) marks[(next[found++] = slot - 1)] = mark;
      if (marks[slot + pitch] === 0) marks[(next[found++] = slot + pitch)] = mark;
      if (marks[slot + 1] === 0) marks[(next[found++] = slot + 1)] = mark;
    }
    this.spare = wave;
    this.wave = next;
    this.size = found;
  }

  route(goals) {
    const {
      marks,
      pitch,
      maze: { cols },
    } = this;
    const hasReached = (cell) => this.hasReached(cell);
    const path = [];
    while (this.size && !goals.some(hasReached)) this.advance();
    let cell = goals.find(hasReached);
    if (cell === undefined) return null;
    const moves = [
      [-pitch, -cols],
      [-1, -1],
      [pitch, cols],
      [1, 1],
    ];
    for (let slot = this.slot(cell); ;) {
      path.push(cell);
      const closer = BreadthFirst.FIRST_MARK + ((marks[slot] - BreadthFirst.FIRST_MARK + 2) % 3);
      const move = moves.find((each) => marks[slot + each[0]] === closer);
      if (!move) {
        return { legs: [path.reverse()], steps: path.length - 1, cost: path.length - 1, length: path.length - 1 };
      }
      slot += move[0];
      cell += move[1];
    }
  }
}

class Heap {
  keys = [];
  items = [];

  push(key, item) {
    const { keys, items } = this;
    let at = keys.length;
    for (let up; at > 0 && keys[(up = (at - 1) >> 1)] > key; at = up) {
      keys[at] = keys[up];
      items[at] = items[up];
    }
    keys[at] = key;
    items[at] = item;
  }

  pop() {
    const { keys, items } = this;
    const first = items[0];
    const key = keys.pop();
    const item = items.pop();
    const size = keys.length;
    let at = 0;
    for (let down; (down = 2 * at + 1) < size; at = down) {
      if (down + 1 < size && keys[down + 1] < keys[down]) down++;
      if (keys[down] >= key) break;
      keys[at] = keys[down];
      items[at] = items[down];
    }
    if (size) {
      keys[at] = key;
      items[at] = item;
    }
    return first;
  }
}

// Dijkstra's algorithm in any flat world, from the library's own table of steps.
class CheapestFirst {
  static LINK = 254;

  constructor(maze) {
    const size = maze.walls.length;
    const { steps, links } = given.world;
    Object.assign(this, { maze, heap: new Heap(), links: new Map(), landings: new Int32Array(steps.length) });
    Object.assign(this, {
      totals: new Float64Array(size).fill(Infinity),
      parents: new Int32Array(size),
      codes: new Uint8Array(size),
    });
    for (const [from, to, cost] of links) this.links.set(from, [...(this.links.get(from) ?? []), [to, cost]]);
    const bars = Object.entries(given.barred).map(([letters, cells]) => [[...letters], new Set(cells)]);
    this.bars = steps.map(({ heading }) =>
      bars.filter(([letters]) => letters.every((it) => heading.includes(it))).map(([, cells]) => cells),
    );
    for (const start of maze.starts) this.offer(start, -1, 0, 0);
  }

  hasReached(cell) {
    return this.totals[cell] < Infinity;
  }

  offer(cell, parent, total, code) {
    if (total >= this.totals[cell]) return;
    this.totals[cell] = total;
    this.parents[cell] = parent;
    this.codes[cell] = code;
    this.heap.push(total, cell);
  }

  expand(cell, total) {
    const { maze, landings } = this;
    const { rows, cols, walls } = maze;
    const { steps, wraps, isMean, linkLength } = given.world;
    const row = maze.rowOf(cell);
    const col = cell - row * cols;
    const line = given.stagger ? (given.stagger[0] ? col : row) % 2 : 0;
    const rate = (to) => (isMean ? maze.costOf(cell) / 2 + maze.costOf(to) / 2 : maze.costOf(to));
    for (let code = 0; code < steps.length; code++) {
      const { offsets, length, sides, openSides } = steps[code];
      const down = row + offsets[line][0];
      const right = col + offsets[line][1];
      const to = maze.cellAt(
        wraps[0] ? ((down % rows) + rows) % rows : down,
        wraps[1] ? ((right % cols) + cols) % cols : right,
      );
      landings[code] = to >= 0 && !walls[to];
      if (!landings[code] || this.totals[to] <= total) continue;
      let open = 0;
      for (const side of sides) open += landings[side];
      if (open >= openSides && !this.bars[code].some((cells) => cells.has(cell))) {
        this.offer(to, cell, total + length * rate(to), code);
      }
    }
    for (const [to, cost] of this.links.get(cell) ?? []) {
      if (!walls[to]) this.offer(to, cell, total + (cost ?? linkLength * rate(to)), CheapestFirst.LINK);
    }
  }

  // A new leg begins after a link, and across a wrapped edge.
  route(goals) {
    const { heap, totals, maze } = this;
    const targets = new Set(goals);
    const tolerance = 1 + 1e-9;
    let best = goals.reduce((least, goal) => Math.min(least, totals[goal]), Infinity);
    while (heap.keys.length && heap.keys[0] <= best * tolerance) {
      const total = heap.keys[0];
      const cell = heap.pop();
      if (total > totals[cell]) continue;
      if (total < best && targets.has(cell)) best = total;
      this.expand(cell, total);
    }
    if (best === Infinity) return null;
    let cell = goals.find((goal) => totals[goal] <= best * tolerance);
    const route = { legs: [[cell]], steps: 0, cost: totals[cell], length: 0 };
    for (let parent; (parent = this.parents[cell]) >= 0; cell = parent) {
      const step = given.world.steps[this.codes[cell]];
      const change = [maze.rowOf(cell) - maze.rowOf(parent), maze.colOf(cell) - maze.colOf(parent)];
      if (!step?.offsets.some(([down, right]) => down === change[0] && right === change[1])) route.legs.push([]);
      route.legs.at(-1).push(parent);
      route.steps++;
      route.length += step?.distance ?? 0;
    }
    for (const leg of route.legs.reverse()) leg.reverse();
    return route;
  }
}
