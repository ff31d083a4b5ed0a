// Draws on a canvas, through a view.

/** @import { Geometry } from "./geometry.js" */
/** @import { Maze } from "./maze.js" */
import { clamp, colours, element } from "./page.js";

/** As a pixel of an ImageData. @param {Colour} colour */
export const packed = ([red, green, blue], alpha = 1) =>
  (red | (green << 8) | (blue << 16) | (Math.round(255 * alpha) << 24)) >>> 0;

/** @type {(one: Colour, other: Colour, share: number) => Colour} */
export const mixed = (one, other, share) => one.map((part, at) => Math.round(part + (other[at] - part) * share));

/** @param {string} name */
export function themeColour(name) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

/**
 * Gives each cell's cost, or else its height, from 0 to 1.
 * @param {Maze} maze @returns {((cell: number) => number) | null}
 */
export function shading(maze) {
  const { heights } = maze;
  const costs = maze.regrownCosts ?? maze.costs;
  const [least, most] = maze.range(costs ?? heights);
  if (!costs) return heights && ((cell) => clamp((heights[cell] - least) / (most - least || 1), 0, 1));
  const low = least || most / 20 || 1;
  const span = Math.log(Math.max(most, 9 * low) / low);
  return (cell) => Math.min(Math.log(Math.max(costs[cell] / low, 1)) / span, 1);
}

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export class Sheet {
  static SAMPLES_WANTED = 1.5e6;
  layer = element("canvas");
  view = { scale: 1, x: 0, y: 0 };
  width = 1;
  height = 1;
  size = 1; // of a cell
  key = "";
  /** @type {{ cells: Int32Array, image: ImageData }?} */
  samples = null;

  /** @param {HTMLCanvasElement} canvas @param {Geometry} geometry */
  constructor(canvas, geometry) {
    this.canvas = canvas;
    this.geometry = geometry;
    this.pen = penOf(canvas);
  }

  /**
   * Clears it. `ratio` is the canvas's pixels to one of CSS.
   * @param {View} view @param {number} width @param {number} height @param {number} ratio
   */
  begin(view, width, height, ratio) {
    const key = [view.scale, view.x, view.y, width, height].join();
    if (key !== this.key) this.samples = null;
    Object.assign(this, { key, view, width, height, size: view.scale * this.geometry.pitch });
    Object.assign(this.canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    this.pen.scale(this.canvas.width / width, this.canvas.height / height);
    Object.assign(this.pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** @param {Pair} point */
  placed([x, y]) {
    return [x * this.view.scale + this.view.x, y * this.view.scale + this.view.y];
  }
  /** @param {number} cell */
  centre(cell) {
    return this.placed(this.geometry.centre(cell));
  }
  /** Of those that are in view. @param {number[]} cells */
  centres(cells) {
    const { size, width, height } = this;
    const places = cells.map((cell) => this.centre(cell));
    return places.filter(([x, y]) => x > -size && y > -size && x < width + size && y < height + size);
  }

  /**
   * The cell under each of so many points a CSS pixel. So the time to draw does not grow with the maze.
   * @param {number} density
   */
  sample(density) {
    const { geometry } = this;
    const { scale, x, y } = this.view;
    const image = new ImageData(Math.ceil(this.width * density), Math.ceil(this.height * density));
    const { width: across, height: down } = image;
    const cells = new Int32Array(across * down);
    const stepX = this.width / across;
    const stepY = this.height / down;
    for (let row = 0, at = 0; row < down; row++) {
      const pointY = ((row + 0.5) * stepY - y) / scale;
      for (let col = 0; col < across; col++) cells[at++] = geometry.cellAt(((col + 0.5) * stepX - x) / scale, pointY);
    }
    return { cells, image };
  }

  visibleCells() {
    return [...new Set(this.sample(2 / this.size).cells)].filter((cell) => cell >= 0);
  }

  /** @param {(cell: number) => number} colourOf packed @param {boolean} hasLines */
  cells(colourOf, hasLines) {
    this.samples ??= this.sample(clamp(Math.sqrt(Sheet.SAMPLES_WANTED / this.width / this.height), 1, 2));
    const { cells, image } = this.samples;
    const { width, height } = image;
    const pixels = new Uint32Array(image.data.buffer);
    const isRuled = hasLines && this.size >= 12 && this.geometry.maze.stride === 1;
    for (let at = 0, last = -1, colour = 0; at < cells.length; at++) {
      const cell = cells[at];
      const isEdge = isRuled && cell >= 0 && (cell !== last || (at >= width && cell !== cells[at - width]));
      if (cell !== last) colour = cell < 0 ? 0 : colourOf(cell);
      pixels[at] = isEdge ? ((colour >> 1) & 0x7f7f7f) + 0xff4c4440 : colour; // halfway to grey
      last = cell;
    }
    penOf(Object.assign(this.layer, { width, height })).putImageData(image, 0, 0);
    Object.assign(this.pen, { imageSmoothingEnabled: true, imageSmoothingQuality: "low" });
    this.pen.drawImage(this.layer, 0, 0, this.width, this.height);
  }

  /** @param {ImageBitmap} image */
  picture(image) {
    const { width, height } = this.geometry;
    const { scale, x, y } = this.view;
    this.pen.imageSmoothingEnabled = scale * width < 2 * image.width;
    this.pen.imageSmoothingQuality = "medium";
    this.pen.drawImage(image, x, y, width * scale, height * scale);
  }

  /** @param {Pair[]} points on the maze @param {number} width @param {Colour} colour @param {number[]} dashes */
  line(points, width, colour, dashes = []) {
    const { pen } = this;
    pen.beginPath();
    for (const [x, y] of points.map((point) => this.placed(point))) pen.lineTo(x, y);
    Object.assign(pen, { strokeStyle: `rgb(${colour})`, lineWidth: width }).setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }

  /** @param {number[]} edges on the maze @param {number} width @param {Colour} colour @param {number[]} [dashes] */
  box([left, top, right, bottom], width, colour, dashes) {
    const corners = [left, right, right, left, left].map((x, at) => [x, [top, top, bottom, bottom, top][at]]);
    this.line(corners, width, colour, dashes);
  }

  /**
   * A rounding of 0.5 makes a circle.
   * @param {Pair} place @param {number} side @param {number} rounding @param {Colour?} fill @param {Colour} outline
   */
  spot([x, y], side, rounding, fill, outline, lineWidth = Math.max(side / 16, 1), width = side) {
    const { pen } = this;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - side / 2, width, side, rounding * side);
    if (fill) Object.assign(pen, { fillStyle: `rgb(${fill})` }).fill();
    Object.assign(pen, { strokeStyle: `rgb(${outline})`, lineWidth }).stroke();
  }

  /** @param {string} text @param {Pair} place @param {number} size @param {Colour} colour */
  text(text, [x, y], size, colour) {
    Object.assign(this.pen, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: `rgb(${colour})` });
    this.pen.fillText(text, x, y + 0.05 * size);
  }

  /** @param {number} side @param {boolean} hasLetters */
  ends(side, hasLetters) {
    const { ends } = this.geometry.maze;
    for (const name of /** @type {EndName[]} */ (["goal", "start"])) {
      for (const place of this.centres(ends[name])) {
        this.spot(place, side, name === "start" ? 0.5 : 0.16, colours[name], colours.paper);
        if (side >= 14 && hasLetters) this.text(name[0].toUpperCase(), place, 0.58 * side, colours.paper);
      }
    }
  }
}
