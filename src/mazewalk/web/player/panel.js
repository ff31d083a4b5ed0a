// Shows one search at one turn: the board, a sentence, and the queue or stack.

/** @import { Geometry } from "../geometry.js" */
/** @import { Sheet } from "../sheet.js" */
/** @import { Run, Stay } from "./run.js" */
import { Board } from "../board.js";
import { bendsOf } from "../geometry.js";
import { byId, clamp, colours, count, element, given, numberText } from "../page.js";
import { byPriority, countsCosts } from "../search.js";
import { mixed, packed, shading, themeColour } from "../sheet.js";
import { lengthText, METHODS, sentenceAt } from "./sentences.js";

const MOST_CHIPS = 14;
const SMALLEST_FONT = 7;

/** To fit in a cell. A number that had to be rounded says so. @param {number} number */
function shortText(number) {
  const text = numberText(number);
  if (text.length <= 5 || Number.isInteger(number)) return text;
  return `~${number >= 100 ? Math.round(number) : Number(number.toPrecision(3))}`;
}

export class Panel {
  section = /** @type {HTMLElement} */ (
    /** @type {HTMLTemplateElement} */ (byId("panel")).content.children[0].cloneNode(true)
  );
  menu = /** @type {HTMLSelectElement} */ (this.part("select"));
  turn = 0;
  /** @type {Stay[]} By cell, at this turn. */
  known = [];
  /** @type {ReturnType<typeof shading>} */
  dearness = null;
  /** @type {Record<string, Colour>} */
  theme = {};

  /**
   * @param {Geometry} geometry @param {Method} method
   * @param {(method: Method) => Run} runOf on the maze as it is now @param {() => void} onChoice
   */
  constructor(geometry, method, runOf, onChoice) {
    this.maze = geometry.maze;
    this.runOf = runOf;
    this.run = runOf(method);
    byId("panels").append(this.section);
    this.menu.append(...Object.entries(METHODS).map(([value, { name }]) => new Option(name, value)));
    Object.assign(this.menu, { value: method, onchange: onChoice });
    this.board = new Board(this.part(".board"), geometry, (sheet) => this.paint(sheet));
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.section.querySelector(selector));
  }

  searchAgain() {
    const { maze } = this;
    const run = this.runOf(/** @type {Method} */ (this.menu.value));
    this.run = run;
    this.dearness = shading(maze);
    this.part(".rule").textContent = `takes ${METHODS[run.method].takes} waiting ${maze.unit}`;
    this.part(".outcome").textContent =
      `${run.steps < 0 ? "No path" : lengthText(maze, run)} · took ${count(run.order.length, maze.unit)}`;
  }

  /** @param {number} wanted */
  show(wanted) {
    const { run } = this;
    const turn = Math.min(wanted, run.turns);
    const waiting = [];
    this.turn = turn;
    this.known = new Array(this.maze.walls.length);
    for (const stay of run.stays) {
      if (stay.from > turn) break;
      this.known[stay.cell] = stay;
      if (stay.until > turn) waiting.push(stay);
    }
    const sentence = sentenceAt(run, turn, this.known, () => this.runOf("bfs").steps);
    if (this.part(".sentence").textContent !== sentence) this.part(".sentence").textContent = sentence;
    this.list(run.method === "dfs" ? waiting.reverse() : waiting.sort(byPriority));
    this.board.redraw();
  }

  /** @param {number} cell @returns {Colour} */
  colourOf(cell) {
    const { maze, theme, known, turn, dearness } = this;
    const { scale } = given.player;
    if (maze.walls[cell]) return theme.wall;
    if (!maze.isPoint(cell)) {
      // A door is coloured once the rooms on both its sides are taken.
      const way = maze.rowOf(cell) % 2 ? 1 : maze.cols;
      const isTaken = [cell - way, cell + way].every((room) => known[room]?.until <= turn);
      return isTaken ? this.colourOf(cell - way) : theme.floor;
    }
    const stay = known[cell];
    if (stay?.until > turn) return theme.waiting;
    const plain = stay ? scale[Math.round((stay.total / (this.run.dearest || 1)) * (scale.length - 1))] : theme.floor;
    return dearness ? mixed(plain, colours.mud, dearness(cell) * (stay ? 0.35 : 0.8)) : plain;
  }

  /** @param {Sheet} sheet */
  paint(sheet) {
    const { run, turn, maze, board } = this;
    const size = sheet.size * (maze.stride > 1 ? 0.88 : 1);
    const trail = turn < run.order.length ? [] : run.walkBack.slice(0, turn - run.order.length + 1);
    const fontSize = size * Math.min(0.42, 1.2 / String(Math.round(run.dearest)).length);
    const isNumbered = fontSize >= SMALLEST_FONT;
    this.theme = Object.fromEntries(["floor", "wall", "waiting"].map((name) => [name, themeColour(name)]));
    sheet.cells((cell) => packed(this.colourOf(cell)), true);
    if (size >= 6) sheet.line(bendsOf(board.geometry, run.walkBack), clamp(0.04 * size, 1.5, 2), colours.path, [1, 5]);
    sheet.line(bendsOf(board.geometry, trail), Math.max(size * (isNumbered ? 0.56 : 0.4), 2), colours.path);
    sheet.ends(board.endSize(), !isNumbered);
    if (turn > 0 && turn <= run.order.length) {
      const current = sheet.centre(run.order[turn - 1]);
      sheet.spot(current, Math.max(0.9 * size, 7), 0, null, colours.path, Math.max(0.1 * size, 2));
    }
    if (isNumbered) this.writeNumbers(sheet, fontSize, new Set([...trail, ...maze.ends.start, ...maze.ends.goal]));
  }

  /** @param {Sheet} sheet @param {number} fontSize @param {Set<number>} covered */
  writeNumbers(sheet, fontSize, covered) {
    const { maze } = this;
    const { ink, paper, mud } = colours;
    const { size } = sheet;
    for (const cell of sheet.visibleCells().filter((it) => maze.isPoint(it) && !maze.walls[it])) {
      const [red, green, blue] = this.colourOf(cell);
      const [x, y] = sheet.centre(cell);
      const isDark = covered.has(cell) || 0.3 * red + 0.59 * green + 0.11 * blue < 135;
      const text = this.known[cell] ? shortText(this.known[cell].total) : maze.endAt(cell)?.[0].toUpperCase();
      if (text) sheet.text(text, [x, y], Math.min(fontSize, (1.25 * size) / text.length), isDark ? paper : ink);
      if (maze.costOf(cell) === 1 || size < 24) continue;
      const label = shortText(maze.costOf(cell));
      const side = Math.max(0.28 * size, 11);
      const width = clamp((0.5 * label.length + 0.2) * side, side, size);
      const corner = [x + (size - width) / 2, y - (size - side) / 2];
      sheet.spot(corner, side, 0.2, mud, mud, 1, width);
      sheet.text(label, corner, Math.min(0.8 * side, (1.5 * width) / label.length), paper);
    }
  }

  /** @param {Stay[]} waiting */
  list(waiting) {
    const { maze, run } = this;
    const chips = waiting.slice(0, MOST_CHIPS).map(({ cell, rank, from }) =>
      element("li", {
        textContent: maze.name(cell) + (countsCosts(run.method) ? ` ${numberText(rank)}` : ""),
        className: from === this.turn ? "new" : "",
      }),
    );
    const [more, all, taken] = [waiting.length - MOST_CHIPS, waiting.length, Math.min(this.turn, run.order.length)].map(
      (it) => it.toLocaleString("en"),
    );
    if (waiting.length > MOST_CHIPS) chips.push(element("li", { textContent: `+${more}`, className: "more" }));
    this.part("h2").textContent = `${METHODS[run.method].list} · ${all} waiting, ${taken} taken`;
    this.part(".store").replaceChildren(...chips);
  }
}
