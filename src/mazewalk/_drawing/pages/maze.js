// The maze that a page holds. A cell is row * cols + col; in a thin-walled maze, rooms have an odd row and column.

const [FLOOR, WALL, OUTSIDE, CLEARANCE] = [0, 1, 2, 3];
const byId = (id) => document.getElementById(id);
const given = JSON.parse(byId("data").textContent);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const numberText = (number) =>
  Number.isInteger(number) ? String(number) : number >= 1e4 ? number.toFixed(2) : String(Number(number.toPrecision(6)));
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const through = (transform, bytes) => new Response(new Blob([bytes]).stream().pipeThrough(transform)).arrayBuffer();

async function unpacked(Type, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Type(await through(new DecompressionStream("deflate"), bytes));
}

class Maze {
  static async load() {
    return new Maze(
      await unpacked(Uint8Array, given.walls),
      given.costs && (await unpacked(Float64Array, given.costs)),
    );
  }

  constructor(walls, costs) {
    const { rows, cols, unit, starts, goals } = given;
    Object.assign(this, { rows, cols, unit, starts, goals, walls, costs, stride: unit === "room" ? 2 : 1 });
    this.original = { walls: walls.slice(), costs: costs?.slice(), starts, goals };
    this.version = 0; // of the walls and costs
    this.changedCells = 0;
  }

  rowOf(cell) {
    return Math.floor(cell / this.cols);
  }
  colOf(cell) {
    return cell % this.cols;
  }
  costOf(cell) {
    return this.costs ? this.costs[cell] : 1;
  }

  // -1 outside.
  cellAt(row, col) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : -1;
  }

  // Whether an end may lie there: a room, or any cell of a grid.
  isPoint(cell) {
    return this.stride === 1 || (this.rowOf(cell) % 2) + (this.colOf(cell) % 2) === 2;
  }
  canBeWall(cell) {
    return this.stride === 1 || (this.rowOf(cell) % 2) + (this.colOf(cell) % 2) === 1;
  }
  isEnd(cell) {
    return this.starts.includes(cell) || this.goals.includes(cell);
  }

  // A wall itself, as against the clearance that a radius keeps round it.
  isSolid(cell, walls = this.walls) {
    return walls[cell] === WALL || walls[cell] === OUTSIDE;
  }

  isChanged(cell) {
    return (
      this.isSolid(cell) !== this.isSolid(cell, this.original.walls) ||
      this.costOf(cell) !== (this.original.costs?.[cell] ?? 1)
    );
  }

  set(cell, wall, cost) {
    if (cost !== 1) this.costs ??= new Float64Array(this.walls.length).fill(1);
    this.changedCells -= this.isChanged(cell);
    this.walls[cell] = wall;
    if (this.costs) this.costs[cell] = cost;
    this.changedCells += this.isChanged(cell);
    this.version++;
  }

  // The least and the highest cost of an open cell.
  costRange() {
    let least = this.costs ? Infinity : 1;
    let most = this.costs ? 0 : 1;
    for (let cell = 0; this.costs && cell < this.walls.length; cell++) {
      if (this.walls[cell]) continue;
      least = Math.min(least, this.costs[cell]);
      most = Math.max(most, this.costs[cell]);
    }
    return [least, most];
  }

  hasCosts() {
    return this.costRange().some((cost) => cost !== 1);
  }

  // As the command counts it.
  lineName(line) {
    return Math.floor(line / this.stride) + given.first;
  }
  numbers(cell) {
    return `${this.lineName(this.rowOf(cell))},${this.lineName(this.colOf(cell))}`;
  }

  name(cell) {
    if (this.isPoint(cell)) return `(${this.numbers(cell)})`;
    return `(${this.lineName(this.rowOf(cell) - 1)},${this.lineName(this.colOf(cell) - 1)})-(${this.numbers(cell)})`;
  }

  // x and y in the world, precise enough to tell the cell.
  metres(cell) {
    const [a, b, c, d, e, f] = given.metres.transform;
    const [row, col] = [this.rowOf(cell) + 0.5, this.colOf(cell) + 0.5];
    return [a * col + b * row + c, d * col + e * row + f].map((part) => Number(part.toFixed(given.metres.digits)));
  }

  place(cell) {
    if (!given.metres) return this.name(cell);
    const [x, y] = this.metres(cell);
    return `${this.name(cell)} at x=${x} y=${y}${given.metres.hasCrs ? "" : " m"}`;
  }

  describe(cell) {
    const kind = this.starts.includes(cell)
      ? "the start"
      : this.goals.includes(cell)
        ? "the goal"
        : ["open", "wall", "outside", "too close to a wall"][this.walls[cell]];
    const cost = this.costs && !this.walls[cell] ? `, cost ${numberText(this.costs[cell])}` : "";
    return `${this.isPoint(cell) ? this.unit : "between"} ${this.place(cell)}: ${kind}${cost}`;
  }
}
