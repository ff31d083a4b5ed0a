// Draws on a canvas, through a view: a point lies at `point * scale + [x, y]`, in CSS pixels.

const css = (colour) => `rgb(${colour})`;
const packed = ([red, green, blue], alpha = 1) =>
  (red | (green << 8) | (blue << 16) | (Math.round(255 * alpha) << 24)) >>> 0;
const mixed = (one, other, share) => one.map((part, at) => Math.round(part + (other[at] - part) * share));
const MUD = given.colours.mud;

function themeColour(name) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

// Returns a function that gives a cell's cost from 0, for the cheapest, to 1.
function dearness(maze) {
  const [least, most] = maze.costRange();
  const low = least || most / 20 || 1;
  const span = Math.log(Math.max(most, 9 * low)) - Math.log(low);
  return (cell) => (maze.costs ? (Math.log(Math.max(maze.costs[cell], low)) - Math.log(low)) / span : 0);
}

class Sheet {
  static SAMPLES_WANTED = 1.5e6;

  constructor(canvas, geometry) {
    Object.assign(this, { canvas, geometry, pen: canvas.getContext("2d"), layer: element("canvas") });
  }

  // Clears it. `ratio` is the canvas's pixels to one of CSS.
  begin(view, width, height, ratio) {
    const key = [view.scale, view.x, view.y, width, height].join();
    if (key !== this.key) this.samples = null;
    Object.assign(this, { key, view, width, height, size: view.scale * this.geometry.pitch });
    Object.assign(this.canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    this.pen.scale(this.canvas.width / width, this.canvas.height / height);
    Object.assign(this.pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  placed([x, y]) {
    return [x * this.view.scale + this.view.x, y * this.view.scale + this.view.y];
  }
  centre(cell) {
    return this.placed(this.geometry.centre(cell));
  }

  // The cell under each of so many points a CSS pixel. So the time to draw does not grow with the maze.
  sample(density) {
    const {
      geometry,
      view: { scale, x, y },
    } = this;
    const across = Math.ceil(this.width * density);
    const down = Math.ceil(this.height * density);
    const cells = new Int32Array(across * down);
    const stepX = this.width / across;
    const stepY = this.height / down;
    for (let row = 0, at = 0; row < down; row++) {
      const pointY = ((row + 0.5) * stepY - y) / scale;
      for (let col = 0; col < across; col++) cells[at++] = geometry.cellAt(((col + 0.5) * stepX - x) / scale, pointY);
    }
    return { cells, across, down };
  }

  visibleCells() {
    return [...new Set(this.sample(2 / this.size).cells)].filter((cell) => cell >= 0);
  }

  // `colourOf(cell)` is packed.
  cells(colourOf, hasLines) {
    if (!this.samples) {
      this.samples = this.sample(clamp(Math.sqrt(Sheet.SAMPLES_WANTED / this.width / this.height), 1, 2));
      this.image = new ImageData(this.samples.across, this.samples.down);
      Object.assign(this.layer, { width: this.samples.across, height: this.samples.down });
    }
    const { cells, across } = this.samples;
    const pixels = new Uint32Array(this.image.data.buffer);
    const isRuled = hasLines && this.size >= 12 && this.geometry.maze.stride === 1;
    for (let at = 0, last = -1, colour = 0; at < cells.length; at++) {
      const cell = cells[at];
      const isEdge = isRuled && cell >= 0 && (cell !== last || (at >= across && cell !== cells[at - across]));
      if (cell !== last) colour = cell < 0 ? 0 : colourOf(cell);
      pixels[at] = isEdge ? ((colour >> 1) & 0x7f7f7f) + 0xff4c4440 : colour; // halfway to grey
      last = cell;
    }
    this.layer.getContext("2d").putImageData(this.image, 0, 0);
    this.pen.imageSmoothingEnabled = true;
    this.pen.drawImage(this.layer, 0, 0, this.width, this.height);
  }

  picture(image) {
    const {
      geometry: { width, height },
      view: { scale, x, y },
    } = this;
    Object.assign(this.pen, {
      imageSmoothingEnabled: scale * width < 2 * image.width,
      imageSmoothingQuality: "medium",
    });
    this.pen.drawImage(image, x, y, width * scale, height * scale);
  }

  line(points, width, colour, dashes = []) {
    const { pen } = this;
    pen.beginPath();
    for (const point of points) pen.lineTo(...this.placed(point));
    Object.assign(pen, { strokeStyle: css(colour), lineWidth: width }).setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }

  // A rounding of 0.5 makes a circle.
  spot([x, y], side, rounding, fill, outline, lineWidth = Math.max(side / 16, 1)) {
    const { pen } = this;
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, rounding * side);
    if (fill) Object.assign(pen, { fillStyle: css(fill) }).fill();
    Object.assign(pen, { strokeStyle: css(outline), lineWidth }).stroke();
  }

  text(text, [x, y], size, colour) {
    Object.assign(this.pen, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: css(colour) });
    this.pen.fillText(text, x, y + 0.05 * size);
  }

  // `labelOf(cell)` may give a text in place of the letter.
  ends(side, labelOf = () => null) {
    const { maze } = this.geometry;
    const { start, goal, paper } = given.colours;
    for (const [cells, colour, rounding, letter] of [
      [maze.goals, goal, 0.16, "G"],
      [maze.starts, start, 0.5, "S"],
    ]) {
      for (const cell of cells) {
        this.spot(this.centre(cell), side, rounding, colour, paper);
        if (side >= 14 && labelOf(cell) === null) this.text(letter, this.centre(cell), 0.58 * side, paper);
      }
    }
  }
}

// The centres of a path's ends and bends.
function bendsOf(geometry, path) {
  const isBend = (cell, at) => geometry.warp || given.stagger || cell - path[at - 1] !== path[at + 1] - cell;
  return path.filter(isBend).map((cell) => geometry.centre(cell));
}
