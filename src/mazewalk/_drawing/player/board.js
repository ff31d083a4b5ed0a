// Shows one search at one turn: the grid, a sentence, and the queue or stack.

const MOST_CHIPS = 14;
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const css = (colour) => `rgb(${colour})`;

function themeColour(name) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

class Board {
  constructor(maze, method, palette) {
    Object.assign(this, { maze, method, palette });
    this.store = method === "bfs" ? "queue" : "stack";
    this.section = document.getElementById("board").content.firstElementChild.cloneNode(true);
    this.section.id = method;
    this.canvas = this.section.querySelector("canvas");
    this.dots = Object.assign(document.createElement("canvas"), { width: maze.cols, height: maze.rows });
    this.pixels = new ImageData(maze.cols, maze.rows);
    const rule = document.createElement("small");
    rule.textContent = `takes the ${method === "bfs" ? "oldest" : "newest"} waiting cell`;
    const title = method === "bfs" ? "Breadth-first" : "Depth-first";
    this.section.querySelector("h2").append(title, " ", rule);
    this.canvas.setAttribute("aria-label", `${title} search of the maze`);
    document.querySelector("main").append(this.section);
  }

  fit() {
    const { rows, cols } = this.maze, ratio = window.devicePixelRatio;
    const room = Math.min((this.section.clientWidth - 28) / cols, Math.max(innerHeight - 400, 320) / rows, 72) * ratio;
    this.size = room >= 4 ? Math.floor(room) : room;
    this.canvas.width = Math.max(1, Math.round(cols * this.size));
    this.canvas.height = Math.max(1, Math.round(rows * this.size));
    this.canvas.style.width = `${this.canvas.width / ratio}px`;
    this.canvas.style.height = `${this.canvas.height / ratio}px`;
    this.theme = Object.fromEntries(["floor", "wall", "waiting"].map((name) => [name, themeColour(`--${name}`)]));
  }

  // The cell under a pointer; an end also counts within a fingertip of it.
  cellAt({ clientX, clientY }, snapToEnds) {
    const { rows, cols, starts, goals } = this.maze, box = this.canvas.getBoundingClientRect();
    const size = box.width / cols, x = (clientX - box.left) / size, y = (clientY - box.top) / size;
    const near = (end) => Math.hypot(end % cols + 0.5 - x, Math.floor(end / cols) + 0.5 - y) * size < 9;
    const clamp = (value, limit) => Math.min(Math.max(Math.floor(value), 0), limit - 1);
    return (snapToEnds ? [...starts, ...goals].find(near) : undefined) ?? clamp(y, rows) * cols + clamp(x, cols);
  }

  name(cell) {
    return `(${Math.floor(cell / this.maze.cols) + this.maze.first},${cell % this.maze.cols + this.maze.first})`;
  }

  centre(cell) {
    return [(cell % this.maze.cols + 0.5) * this.size, (Math.floor(cell / this.maze.cols) + 0.5) * this.size];
  }

  colourOf(cell, turn) {
    const { run, theme, palette: { scale } } = this;
    if (this.maze.walls[cell]) return theme.wall;
    if (run.addedAt[cell] > turn) return theme.floor;
    if (run.takenAt[cell] > turn) return theme.waiting;
    return scale[Math.round(run.depth[cell] / (run.deepest || 1) * (scale.length - 1))];
  }

  show(turn, shortest) {
    const { run } = this;
    turn = Math.min(turn, run.turns);
    const trail = turn < run.order.length ? [] : run.path.slice(0, turn - run.order.length + 1);
    const pen = this.canvas.getContext("2d");
    const fontSize = this.size * Math.min(0.42, 1.35 / String(run.deepest).length);
    const numbered = fontSize >= 7 * window.devicePixelRatio;
    this.drawCells(pen, turn);
    this.drawPath(pen, trail, numbered);
    this.drawEnds(pen);
    if (turn > 0 && turn <= run.order.length) this.drawRing(pen, run.order[turn - 1]);
    if (numbered) this.drawNumbers(pen, turn, fontSize, new Set(trail));
    this.section.querySelector(".sentence").textContent = this.sentence(turn, shortest);
    this.listWaiting(turn);
  }

  drawCells(pen, turn) {
    const { data } = this.pixels, { width, height } = this.canvas;
    for (let cell = 0, at = 0; at < data.length; cell++) {
      const colour = this.colourOf(cell, turn);
      data[at++] = colour[0];
      data[at++] = colour[1];
      data[at++] = colour[2];
      data[at++] = 255;
    }
    this.dots.getContext("2d").putImageData(this.pixels, 0, 0);
    pen.imageSmoothingEnabled = this.size < 3;
    pen.drawImage(this.dots, 0, 0, width, height);
    if (this.size < 12) return;
    pen.fillStyle = "rgba(128, 136, 152, 0.35)";
    for (let x = this.size; x < width; x += this.size) pen.fillRect(x, 0, 1, height);
    for (let y = this.size; y < height; y += this.size) pen.fillRect(0, y, width, 1);
  }

  drawPath(pen, trail, numbered) {
    pen.beginPath();
    trail.forEach((cell, at) => {
      const isStraight = cell - trail[at - 1] === trail[at + 1] - cell;
      if (!isStraight) pen.lineTo(...this.centre(cell));
    });
    pen.strokeStyle = css(this.palette.colours.path);
    pen.lineWidth = Math.max(this.size * (numbered ? 0.58 : 0.4), 1.5);
    pen.lineCap = pen.lineJoin = "round";
    pen.stroke();
  }

  drawEnds(pen) {
    const side = Math.max(0.74 * this.size, 10 * window.devicePixelRatio);
    for (const [name, cells, rounding] of [["goal", this.maze.goals, 0.16], ["start", this.maze.starts, 0.5]]) {
      for (const cell of cells) {
        const [x, y] = this.centre(cell);
        pen.beginPath();
        pen.roundRect(x - side / 2, y - side / 2, side, side, rounding * side);
        Object.assign(pen, { fillStyle: css(this.palette.colours[name]), strokeStyle: "white", lineWidth: side / 16 });
        pen.fill();
        pen.stroke();
      }
    }
  }

  drawRing(pen, cell) {
    const [x, y] = this.centre(cell), side = Math.max(0.9 * this.size, 7);
    Object.assign(pen, { strokeStyle: css(this.palette.colours.path), lineWidth: Math.max(0.1 * this.size, 2) });
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }

  drawNumbers(pen, turn, fontSize, onPath) {
    const { run, maze } = this, ends = new Set([...maze.starts, ...maze.goals]);
    Object.assign(pen, { font: `600 ${fontSize}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (let cell = 0; cell < maze.walls.length; cell++) {
      const found = run.addedAt[cell] <= turn;
      if (!found && !ends.has(cell)) continue;
      const [red, green, blue] = this.colourOf(cell, turn), [x, y] = this.centre(cell);
      const dark = ends.has(cell) || onPath.has(cell) || 0.3 * red + 0.59 * green + 0.11 * blue < 135;
      pen.fillStyle = dark ? "white" : "#1e2330";
      pen.fillText(found ? run.depth[cell] : "G", x, y + 0.05 * fontSize);
    }
  }

  sentence(turn, shortest) {
    const { run, maze } = this, steps = run.path.length - 1;
    if (turn === 0) return `The start is at step 0, and waits ${this.method === "bfs" ? "in" : "on"} the ${this.store}.`;
    if (turn === run.turns) {
      const effort = `after taking ${count(run.order.length, "cell")}`;
      if (steps < 0) return `The ${this.store} is empty ${effort}, so there is no path.`;
      const extra = steps === shortest ? "as short as the shortest, by luck" : `${steps - shortest} more than the shortest`;
      return `Found a path of ${count(steps, "step")} ${effort}: ${this.method === "bfs" ? "none is shorter" : extra}.`;
    }
    if (turn > run.order.length) {
      const cell = run.path[turn - run.order.length];
      const why = this.method === "bfs" ? "the first neighbour whose step is one less" : "the cell that pushed the last";
      return `Walk back to ${this.name(cell)}, at step ${run.depth[cell]}: ${why}.`;
    }
    const cell = run.order[turn - 1], taken = `Take ${this.name(cell)}, at step ${run.depth[cell]}.`;
    if (cell === run.path[0]) return `${taken} It is the goal, so the search stops.`;
    const looks = neighbours(maze, cell).map((next, way) => {
      const added = next >= 0 && run.parent[next] === cell && `${this.method === "bfs" ? "queue" : "push"} ${this.name(next)}`;
      return `${WAYS[way][0]}: ${added || (next < 0 ? "outside" : maze.walls[next] ? "wall" : "seen")}`;
    });
    return `${taken} Look ${looks.join("; ")}.`;
  }

  listWaiting(turn) {
    const { run } = this;
    const waiting = run.added.filter((cell) => run.addedAt[cell] <= turn && run.takenAt[cell] > turn);
    if (this.method === "dfs") waiting.reverse();
    const chip = (textContent, className) => Object.assign(document.createElement("li"), { textContent, className });
    const chips = waiting.slice(0, MOST_CHIPS).map((cell) => chip(this.name(cell), run.addedAt[cell] === turn ? "new" : ""));
    if (waiting.length > MOST_CHIPS) chips.push(chip(`+${(waiting.length - MOST_CHIPS).toLocaleString("en")}`, "more"));
    const title = this.method === "bfs" ? "Queue, from the front" : "Stack, from the top";
    this.section.querySelector("h3").textContent = `${title} · ${count(waiting.length, "cell")}`;
    this.section.querySelector(".store").replaceChildren(...chips);
  }
}
