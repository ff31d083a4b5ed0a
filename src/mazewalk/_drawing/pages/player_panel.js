// Shows one search at one turn: the board, a sentence, and the queue or stack.

const MOST_CHIPS = 14;
const METHODS = {
  bfs: { name: "Breadth-first", takes: "the oldest", store: "queue", list: "Queue, from the front" },
  dfs: { name: "Depth-first", takes: "the newest", store: "stack", list: "Stack, from the top" },
  dijkstra: { name: "Dijkstra", takes: "the cheapest", store: "queue", list: "Queue, by cost" },
  astar: { name: "A*", takes: "the most promising", store: "queue", list: "Queue, by cost plus estimate" },
};

function lengthText(maze, run) {
  return count(run.steps, "step") + (maze.hasCosts() ? `, cost ${numberText(run.cost)}` : "");
}

class Panel {
  // `runOf(method)` gives that search on the maze as it is now.
  constructor(geometry, method, runOf, onChoice) {
    Object.assign(this, {
      maze: geometry.maze,
      runOf,
      section: byId("panel").content.firstElementChild.cloneNode(true),
    });
    document.querySelector("main").append(this.section);
    this.menu = this.part("select");
    this.menu.append(...Object.entries(METHODS).map(([value, { name }]) => new Option(name, value)));
    Object.assign(this.menu, { value: method, onchange: onChoice });
    this.board = new Board(this.part(".board"), geometry, (sheet) => this.paint(sheet));
  }

  part(selector) {
    return this.section.querySelector(selector);
  }

  searchAgain() {
    const { maze } = this;
    const run = (this.run = this.runOf(this.menu.value));
    this.words = METHODS[run.method];
    this.dearness = dearness(maze);
    this.section.dataset.method = run.method;
    this.part(".rule").textContent = `takes ${this.words.takes} waiting ${maze.unit}`;
    this.part(".outcome").textContent =
      `${run.steps < 0 ? "No path" : lengthText(maze, run)} · took ${count(run.order.length, maze.unit)}`;
  }

  show(wanted) {
    const { run } = this;
    const turn = (this.turn = Math.min(wanted, run.turns));
    const waiting = [];
    this.known = new Array(this.maze.walls.length);
    for (const entry of run.entries) {
      if (entry.from > turn) break;
      this.known[entry.cell] = entry;
      if (entry.until > turn) waiting.push(entry);
    }
    const sentence = this.sentence();
    if (this.part(".sentence").textContent !== sentence) this.part(".sentence").textContent = sentence;
    this.list(run.method === "dfs" ? waiting.reverse() : waiting.sort(run.inOrder));
    this.board.redraw();
  }

  colourOf(cell) {
    const { maze, theme, known, turn } = this;
    if (maze.walls[cell]) return theme.wall;
    if (!maze.isPoint(cell)) {
      // a door, which is coloured once the rooms on both its sides are taken
      const way = maze.rowOf(cell) % 2 ? 1 : maze.cols;
      const isTaken = (room) => known[room]?.until <= turn;
      return isTaken(cell - way) && isTaken(cell + way) ? this.colourOf(cell - way) : theme.floor;
    }
    const entry = known[cell];
    const { scale } = given;
    const plain = !entry
      ? theme.floor
      : entry.until > turn
        ? theme.waiting
        : scale[Math.round((entry.total / (this.run.dearest || 1)) * (scale.length - 1))];
    return maze.costs ? mixed(plain, MUD, this.dearness(cell) * (!entry ? 0.8 : entry.until > turn ? 0 : 0.35)) : plain;
  }

  paint(sheet) {
    const {
      run,
      turn,
      maze,
      board: { geometry },
    } = this;
    const { path: orange } = given.colours;
    const size = sheet.size * (maze.stride > 1 ? 0.88 : 1);
    this.theme = Object.fromEntries(["floor", "wall", "waiting"].map((name) => [name, themeColour(name)]));
    const trail = turn < run.order.length ? [] : run.path.slice(0, turn - run.order.length + 1);
    const fontSize = size * Math.min(0.42, 1.2 / this.short(run.dearest).length);
    const isNumbered = fontSize >= 7;
    sheet.cells((cell) => packed(this.colourOf(cell)), true);
    if (size >= 6) sheet.line(bendsOf(geometry, run.path), clamp(0.04 * size, 1.5, 2), orange, [1, 5]);
    sheet.line(bendsOf(geometry, trail), Math.max(size * (isNumbered ? 0.56 : 0.4), 2), orange);
    sheet.ends(this.board.endSize(), (cell) => (isNumbered && this.known[cell] ? "" : null));
    if (turn > 0 && turn <= run.order.length) {
      sheet.spot(sheet.centre(run.order[turn - 1]), Math.max(0.9 * size, 7), 0, null, orange, Math.max(0.1 * size, 2));
    }
    if (isNumbered || size >= 24) {
      this.writeNumbers(sheet, isNumbered && fontSize, new Set([...trail, ...maze.starts, ...maze.goals]));
    }
  }

  // To fit in a cell.
  short(number) {
    return String(number >= 100 ? Math.round(number) : Number(number.toPrecision(2)));
  }

  writeNumbers(sheet, fontSize, covered) {
    const { maze } = this;
    const { ink, paper } = given.colours;
    const { size } = sheet;
    for (const cell of sheet.visibleCells().filter((it) => maze.isPoint(it) && !maze.walls[it])) {
      const [red, green, blue] = this.colourOf(cell);
      const [x, y] = sheet.centre(cell);
      const cost = maze.costOf(cell);
      const colour = 0.3 * red + 0.59 * green + 0.11 * blue < 135 ? paper : ink;
      if (fontSize && this.known[cell]) {
        sheet.text(this.short(this.known[cell].total), [x, y], fontSize, covered.has(cell) ? paper : colour);
      }
      if (cost === 1 || size < 24) continue;
      const label = this.short(cost);
      const side = Math.max(0.3 * size, 11);
      const corner = [x + (size - side) / 2, y - (size - side) / 2];
      sheet.spot(corner, side, 0.2, MUD, MUD);
      sheet.text(label, corner, side * Math.min(0.8, 1.5 / label.length), paper);
    }
  }

  at({ total, toGo }) {
    if (!countsCosts(this.run.method)) return `at step ${total}`;
    return `at cost ${numberText(total)}${toGo ? `, with at least ${numberText(toGo)} to go` : ""}`;
  }

  sentence() {
    const {
      run,
      maze,
      turn,
      known,
      words: { store },
    } = this;
    const isStack = store === "stack";
    if (turn === 0) {
      return `The start is ${this.at(known[maze.starts[0]])}, and waits ${isStack ? "on" : "in"} the ${store}.`;
    }
    if (turn === run.turns) {
      const effort = `after taking ${count(run.order.length, maze.unit)}`;
      return run.steps < 0
        ? `The ${store} is empty ${effort}, so there is no path.`
        : `Found a path of ${lengthText(maze, run)} ${effort}${this.verdict()}.`;
    }
    if (turn > run.order.length) {
      const cell = run.path[turn - run.order.length];
      const why = { bfs: "the first neighbour whose step is one less", dfs: `the ${maze.unit} that pushed the last` }[
        run.method
      ];
      return `Walk back to ${maze.name(cell)}, ${this.at({ total: known[cell].total })}: ${why ?? "the first neighbour that gives the last its cost"}.`;
    }
    const cell = run.order[turn - 1];
    const taken = `Take ${maze.name(cell)}, ${this.at(known[cell])}.`;
    if (cell === run.path[0]) return `${taken} It is the goal, so the search stops.`;
    const looks = neighbours(maze, cell).map((next, way) => {
      if (!Number.isInteger(next) || known[next].from !== turn) {
        return `${WAYS[way][0]}: ${Number.isInteger(next) ? "seen" : next}`;
      }
      const cost = countsCosts(run.method) ? ` at ${numberText(known[next].total)}` : "";
      return `${WAYS[way][0]}: ${isStack ? "push" : "queue"} ${maze.name(next)}${cost}`;
    });
    return `${taken} Look ${looks.join("; ")}.`;
  }

  verdict() {
    const { run, maze } = this;
    const hasCosts = maze.hasCosts();
    if (countsCosts(run.method)) return hasCosts ? ": none is cheaper" : ": none is shorter";
    if (run.method === "bfs") return `: none is shorter${hasCosts ? ", but this search ignores costs" : ""}`;
    const extra = run.steps - this.runOf("bfs").steps;
    if (extra) return `: ${count(extra, "step")} more than the shortest`;
    return (run.isOnly ??= isOnlyPath(maze, run.path))
      ? ". There is only one path"
      : ": as short as the shortest, by luck";
  }

  list(waiting) {
    const { maze, run } = this;
    const chip = (textContent, className) => element("li", { textContent, className });
    const text = ({ cell, rank }) => maze.name(cell) + (countsCosts(run.method) ? ` ${numberText(rank)}` : "");
    const chips = waiting.slice(0, MOST_CHIPS).map((entry) => chip(text(entry), entry.from === this.turn ? "new" : ""));
    if (waiting.length > MOST_CHIPS) chips.push(chip(`+${(waiting.length - MOST_CHIPS).toLocaleString("en")}`, "more"));
    const taken = Math.min(this.turn, run.order.length).toLocaleString("en");
    this.part("h2").textContent = `${this.words.list} · ${waiting.length.toLocaleString("en")} waiting, ${taken} taken`;
    this.part(".store").replaceChildren(...chips);
  }
}
