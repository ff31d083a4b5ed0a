// A window on the maze, with rulers, that zooms and pans.

/** @import { Geometry } from "./geometry.js" */
import { clamp, colours, element } from "./page.js";
import { Sheet } from "./sheet.js";

export class Board {
  static LARGEST_CELL = 72;
  static RULER = 18; // its height
  canvas = element("canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The maze. Arrow keys move a cursor; W toggles a wall, S places the start, G the goal.",
  });
  rulers = ["rows", "cols"].map((name) => element("div", { className: `ruler ${name}`, ariaHidden: "true" }));
  /** Unseen, for the page to scroll to. */
  anchor = element("div", { className: "anchor" });
  view = { scale: 0, x: 0, y: 0 };
  width = 1;
  height = 1;
  leastScale = 0;
  isToBeDrawn = false;
  /** @type {(view: View) => void} */
  onMove = () => {};

  /**
   * @param {HTMLElement} frame @param {Geometry} geometry @param {(sheet: Sheet) => void} paint
   * @param {AbortSignal} [signal] ends its life
   */
  constructor(frame, geometry, paint, signal) {
    const { maze } = geometry;
    const middle = (/** @type {number} */ lines) => (lines >> 1) | (maze.stride >> 1);
    this.frame = frame;
    this.geometry = geometry;
    this.maze = maze;
    this.paint = paint;
    this.sheet = new Sheet(this.canvas, geometry);
    this.margin = 12 + 7 * String(maze.lineName(maze.rows)).length;
    this.cursor = maze.ends.start[0] ?? maze.cellAt(middle(maze.rows), middle(maze.cols));
    frame.style.setProperty("--margin", `${this.margin}px`);
    frame.style.setProperty("--ruler", `${Board.RULER}px`);
    frame.replaceChildren(this.canvas, this.anchor, ...this.rulers);
    const observer = new ResizeObserver(() => this.resize());
    observer.observe(frame);
    signal?.addEventListener("abort", () => observer.disconnect());
    for (const name of ["focus", "blur"]) this.canvas.addEventListener(name, () => this.redraw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw(), { signal });
    this.resize();
  }

  get isZoomed() {
    return this.view.scale > this.leastScale * 1.001;
  }
  get hasCursor() {
    return document.activeElement === this.canvas;
  }

  corridorSize(scale = this.view.scale) {
    return (this.maze.data.corridor ?? this.geometry.pitch) * scale;
  }

  /** The side of an end's mark. */
  endSize(scale = this.view.scale, zoom = 1) {
    const { stride, data } = this.maze;
    return clamp((stride > 1 ? 0.64 : 0.74) * this.corridorSize(scale), (data.picture ? 16 : 10) * zoom, 54 * zoom);
  }

  /** The height at which the whole maze would fill the width. */
  naturalHeight() {
    const { width, height, pitch } = this.geometry;
    return Math.min((this.frame.clientWidth - this.margin) / width, Board.LARGEST_CELL / pitch) * height + Board.RULER;
  }

  resize() {
    const { width, height, pitch } = this.geometry;
    const wasZoomed = this.isZoomed;
    this.width = Math.max(this.frame.clientWidth - this.margin, 1);
    this.height = Math.max(this.frame.clientHeight - Board.RULER, 1);
    this.leastScale = Math.min(this.width / width, this.height / height, Board.LARGEST_CELL / pitch);
    this.look(wasZoomed ? this.view : { scale: 0, x: 0, y: 0 });
  }

  /** The maze never leaves the window, and is in its middle while it is the smaller. @param {View} view */
  look({ scale, x, y }) {
    scale = clamp(scale, this.leastScale, Board.LARGEST_CELL / this.geometry.pitch);
    /** @type {(offset: number, spare: number) => number} */
    const kept = (offset, spare) => (spare >= 0 ? Math.floor(spare / 2) : clamp(offset, spare, 0));
    const { width, height } = this.geometry;
    this.view = { scale, x: kept(x, this.width - scale * width), y: kept(y, this.height - scale * height) };
    this.redraw();
  }

  /** @param {View} view */
  move(view) {
    this.look(view);
    this.onMove(this.view);
  }

  /** @param {number} right @param {number} down */
  panBy(right, down) {
    this.move({ ...this.view, x: this.view.x + right, y: this.view.y + down });
  }

  /** The place, in the window, stays where it is. @param {number} factor */
  zoomBy(factor, place = this.hasCursor ? this.placeOf(this.cursor) : [this.width / 2, this.height / 2]) {
    const [left, top] = place;
    const { scale, x, y } = this.view;
    const grown = clamp(scale * factor, this.leastScale, Board.LARGEST_CELL / this.geometry.pitch) / scale;
    this.move({ scale: scale * grown, x: left - (left - x) * grown, y: top - (top - y) * grown });
  }

  /** @param {number} cell */
  placeOf(cell) {
    const [x, y] = this.geometry.centre(cell);
    const { view } = this;
    return [x * view.scale + view.x, y * view.scale + view.y];
  }

  /** @param {MouseEvent} event */
  placeAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  /** @param {Pair} place */
  pointAt([left, top]) {
    return [(left - this.view.x) / this.view.scale, (top - this.view.y) / this.view.scale];
  }

  /** @param {Pair} place */
  cellAt(place) {
    const [x, y] = this.pointAt(place);
    return this.geometry.cellAt(x, y);
  }

  /** Pans until the cursor is so far inside the window, as a share of it, and scrolls the page to it. */
  revealCursor(inset = 0.15) {
    /** @type {(at: number, size: number) => number} */
    const needed = (at, size) => clamp(at, inset * size, (1 - inset) * size) - at;
    const [left, top] = this.placeOf(this.cursor);
    this.panBy(needed(left, this.width), needed(top, this.height));
    this.anchor.style.top = `${this.placeOf(this.cursor)[1] + Board.RULER}px`;
    this.anchor.scrollIntoView({ block: "nearest" });
  }

  redraw() {
    if (this.isToBeDrawn) return;
    this.isToBeDrawn = true;
    requestAnimationFrame(() => {
      const { sheet } = this;
      this.isToBeDrawn = false;
      sheet.begin(this.view, this.width, this.height, devicePixelRatio);
      this.paint(sheet);
      for (const axis of this.maze.data.layers ? [] : [0, 1]) this.label(axis);
      if (!this.hasCursor) return;
      const side = Math.max(sheet.size * (this.maze.isPoint(this.cursor) ? 0.96 : 0.5), 12);
      sheet.spot(sheet.centre(this.cursor), side, 0.1, null, colours.paper, 5);
      sheet.spot(sheet.centre(this.cursor), side, 0.1, null, colours.cursor, 2.5);
    });
  }

  /** Rulers stay beside the maze, or at the window's edge. @param {number} axis */
  label(axis) {
    const { maze, view } = this;
    const { first } = maze.data;
    const lines = Math.floor([maze.rows, maze.cols][axis] / maze.stride);
    const half = maze.stride >> 1;
    const room = axis ? 10 + 8 * String(lines).length : 18;
    const size = view.scale * this.geometry.pitch;
    let every = 1;
    for (let turn = 0; every * size < (every > 1 ? 2 * room : room); turn++) every *= [2, 2.5, 2][turn % 3];
    const labels = [];
    for (let name = first * every; name - first < lines; name += every) {
      const line = (name - first) * maze.stride + half;
      const at = this.placeOf(axis ? maze.cellAt(half, line) : maze.cellAt(line, half))[1 - axis];
      if (at < 0 || at > (axis ? this.width : this.height)) continue;
      labels.push(element("span", { textContent: name, style: `${axis ? "left" : "top"}: ${at}px` }));
    }
    const ruler = this.rulers[axis];
    ruler.style.transform = axis ? `translateY(${Math.max(view.y, 0)}px)` : `translateX(${Math.max(view.x, 0)}px)`;
    ruler.replaceChildren(...labels);
  }
}
