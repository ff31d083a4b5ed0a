// A window on the maze, with rulers, that zooms and pans. `paint(sheet)` draws what is in it.

class Board {
  static LARGEST_CELL = 72;
  static RULER = 18; // its height

  constructor(frame, geometry, paint) {
    const { maze } = geometry;
    const canvas = element("canvas", { tabIndex: 0 });
    Object.assign(this, { frame, geometry, maze, paint, canvas, sheet: new Sheet(canvas, geometry) });
    this.rulers = ["rows", "cols"].map((name) => element("div", { className: `ruler ${name}` }));
    this.margin = 12 + 7 * String(maze.lineName(maze.rows)).length;
    this.cursor =
      maze.starts[0] ?? maze.cellAt((maze.rows >> 1) | (maze.stride >> 1), (maze.cols >> 1) | (maze.stride >> 1));
    this.onMove = () => {};
    canvas.setAttribute("role", "application");
    canvas.setAttribute(
      "aria-label",
      "The maze. Arrow keys move a cursor; W toggles a wall, S places the start, G the goal.",
    );
    for (const ruler of this.rulers) ruler.setAttribute("aria-hidden", "true");
    for (const [name, value] of [
      ["margin", this.margin],
      ["ruler", Board.RULER],
    ]) {
      frame.style.setProperty(`--${name}`, `${value}px`);
    }
    frame.append(canvas, ...this.rulers);
    new ResizeObserver(() => this.resize()).observe(frame);
    for (const name of ["focus", "blur"]) canvas.addEventListener(name, () => this.redraw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    this.resize();
  }

  get isZoomed() {
    return this.view.scale > this.leastScale * 1.001;
  }

  // The side of an end's mark.
  endSize(scale = this.view.scale, zoom = 1) {
    const corridor = (given.corridor ?? this.geometry.pitch) * scale;
    return clamp((this.maze.stride > 1 ? 0.64 : 0.74) * corridor, (given.image ? 16 : 10) * zoom, 54 * zoom);
  }

  // The height at which the whole maze would fill the width.
  naturalHeight() {
    const { width, height, pitch } = this.geometry;
    return Math.min((this.frame.clientWidth - this.margin) / width, Board.LARGEST_CELL / pitch) * height + Board.RULER;
  }

  resize() {
    const { width, height, pitch } = this.geometry;
    const wasZoomed = this.view && this.isZoomed;
    this.width = Math.max(this.frame.clientWidth - this.margin, 1);
    this.height = Math.max(this.frame.clientHeight - Board.RULER, 1);
    this.leastScale = Math.min(this.width / width, this.height / height, Board.LARGEST_CELL / pitch);
    this.look(wasZoomed ? this.view : { scale: 0, x: 0, y: 0 });
  }

  // The maze never leaves the window, and is in its middle while it is the smaller.
  look({ scale, x, y }) {
    scale = clamp(scale, this.leastScale, Board.LARGEST_CELL / this.geometry.pitch);
    const kept = (offset, spare) => (spare >= 0 ? Math.floor(spare / 2) : clamp(offset, spare, 0));
    const { width, height } = this.geometry;
    this.view = { scale, x: kept(x, this.width - scale * width), y: kept(y, this.height - scale * height) };
    this.redraw();
  }

  // Returns whether anything moved.
  move(view) {
    const before = JSON.stringify(this.view);
    this.look(view);
    this.onMove(this.view);
    return JSON.stringify(this.view) !== before;
  }

  panBy(right, down) {
    return this.move({ ...this.view, x: this.view.x + right, y: this.view.y + down });
  }

  // The place, in the window, stays where it is.
  zoomBy(factor, [left, top] = [this.width / 2, this.height / 2]) {
    const { scale, x, y } = this.view;
    const grown = clamp(scale * factor, this.leastScale, Board.LARGEST_CELL / this.geometry.pitch) / scale;
    return this.move({ scale: scale * grown, x: left - (left - x) * grown, y: top - (top - y) * grown });
  }

  placeOf(cell) {
    const [x, y] = this.geometry.centre(cell);
    const { view } = this;
    return [x * view.scale + view.x, y * view.scale + view.y];
  }

  placeAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  pointAt([left, top]) {
    return [(left - this.view.x) / this.view.scale, (top - this.view.y) / this.view.scale];
  }

  // Pans until the cell is so far inside the window, as a share of it.
  reveal(cell, inset = 0.15) {
    const [left, top] = this.placeOf(cell);
    const needed = (at, size) => clamp(at, inset * size, (1 - inset) * size) - at;
    this.panBy(needed(left, this.width), needed(top, this.height));
  }

  redraw() {
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      const { sheet } = this;
      sheet.begin(this.view, this.width, this.height, devicePixelRatio);
      this.paint(sheet);
      this.rulers.forEach((ruler, axis) => this.label(ruler, axis));
      if (document.activeElement !== this.canvas) return;
      const side = Math.max(sheet.size * (this.maze.isPoint(this.cursor) ? 0.96 : 0.5), 12);
      sheet.spot(sheet.centre(this.cursor), side, 0.1, null, given.colours.paper, 5);
      sheet.spot(sheet.centre(this.cursor), side, 0.1, null, given.colours.cursor, 2.5);
    });
  }

  // Rulers stay beside the maze, or at the window's edge.
  label(ruler, axis) {
    const { maze, view } = this;
    const lines = Math.floor([maze.rows, maze.cols][axis] / maze.stride);
    const half = maze.stride >> 1;
    const room = axis ? 10 + 8 * String(lines).length : 18;
    const size = view.scale * this.geometry.pitch;
    let every = 1;
    for (let turn = 0; every * size < (every > 1 ? 2 * room : room); turn++) every *= [2, 2.5, 2][turn % 3];
    const labels = [];
    for (let name = every > 1 ? given.first * every : given.first; name - given.first < lines; name += every) {
      const line = (name - given.first) * maze.stride + half;
      const at = this.placeOf(axis ? maze.cellAt(half, line) : maze.cellAt(line, half))[1 - axis];
      if (at < 0 || at > (axis ? this.width : this.height)) continue;
      labels.push(element("span", { textContent: name, style: `${axis ? "left" : "top"}: ${at}px` }));
    }
    ruler.style.transform = axis ? `translateY(${Math.max(view.y, 0)}px)` : `translateX(${Math.max(view.x, 0)}px)`;
    ruler.replaceChildren(...labels);
  }
}
