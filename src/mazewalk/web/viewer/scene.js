// What the viewer draws: the maze over its picture, what was read, its world's signs, and the answer.

/** @import { Board } from "../board.js" */
/** @import { Geometry } from "../geometry.js" */
/** @import { Maze } from "../maze.js" */
/** @import { Sheet } from "../sheet.js" */
import { bendsOf } from "../geometry.js";
import { CLEARANCE, OUTSIDE } from "../maze.js";
import { clamp, colours } from "../page.js";
import { mixed, packed, shading, themeColour } from "../sheet.js";
import { centreLine } from "./centre_line.js";

const SMALLEST_SIGN = 5; // pixels of a cell

/**
 * The step of the table that joins two cells on the page. A link, a change of layer and a joined edge have none.
 * @param {Maze} maze @param {number} from @param {number} to
 */
function stepBetween(maze, from, to) {
  const [down, right] = [maze.rowOf(to) - maze.rowOf(from), maze.colOf(to) - maze.colOf(from)];
  const line = maze.parityAt(maze.rowOf(from), maze.colOf(from));
  if (maze.layerOf(from) !== maze.layerOf(to)) return undefined;
  return maze.data.rules.steps.find(({ offsets }) => offsets[line][0] === down && offsets[line][1] === right);
}

/** @param {Maze} maze @param {number[]} path */
function legsOf(maze, path) {
  if (maze.data.rules.isClassic) return path.length ? [path] : [];
  const firsts = [...path.keys()].filter((at) => !at || !stepBetween(maze, path[at - 1], path[at]));
  return firsts.map((first, at) => path.slice(first, firsts[at + 1]));
}

export class Scene {
  /** @type {Pair[][]} */
  lines = [];
  /** @type {Pick<Answer, "toRemove" | "hasReached">} */
  answer = { toRemove: [], hasReached: null };

  /** @param {Geometry} geometry @param {ImageBitmap?} image */
  constructor(geometry, image) {
    this.geometry = geometry;
    this.maze = geometry.maze;
    this.image = image;
    this.shade = shading(this.maze);
  }

  /** @param {Answer} answer */
  show(answer) {
    const { maze, geometry } = this;
    const { corridor = 0 } = maze.data;
    this.answer = answer;
    this.lines = legsOf(maze, answer.path).map((leg) =>
      corridor >= 5 ? centreLine(maze, leg, corridor) : bendsOf(geometry, leg),
    );
  }

  /** The class of each swatch, and its meaning. */
  legend() {
    const { walls, costs, heights, data } = this.maze;
    const { landmarks = [], bars = [], signs = [], rules } = data;
    /** @type {[string, string, unknown][]} */
    const entries = [
      ["read", "wall", this.image],
      ["outside", "outside", this.image && walls.includes(OUTSIDE)],
      ["clearance", "too close to a wall", walls.includes(CLEARANCE)],
      ["door", "door", landmarks.some((it) => it.isDoor)],
      ["mark", "mark", landmarks.some((it) => !it.isDoor)],
      ["shade", costs ? "dearer" : "higher", costs ?? heights],
      ["bar", "no way out on this side", bars.length],
      ["joined", "joined edges", rules.wraps.some(Boolean)],
      ["link", "link", rules.links.length],
      ["sign", "a is a key, and A its door", signs.length],
    ];
    return entries.filter((entry) => entry[2]).map(([className, text]) => ({ className, text }));
  }

  /** Over a picture only the mended cells are solid, and the rest is a tint or nothing. @param {boolean} showsReading */
  colouring(showsReading) {
    const { maze, image, shade } = this;
    const { walls } = maze;
    const { hasReached } = this.answer;
    const { paper, ink } = maze.data.picture ?? { paper: themeColour("floor"), ink: themeColour("wall") };
    const solid = [paper, ink, ink, colours.clearance].map((colour) => packed(colour));
    const tints = [0, packed(colours.read, 0.6), packed(colours.outside, 0.25), packed(colours.clearance, 0.7)];
    const reached = packed(colours.reached, image ? 0.45 : 0.6);
    const hasMends = maze.changed.size > 0;
    return (/** @type {number} */ cell) => {
      const kind = walls[cell];
      const isSeenThrough = image && !(hasMends && maze.isMended(cell));
      if (!kind && hasReached?.(cell))
        return isSeenThrough || !image ? reached : packed(mixed(paper, colours.reached, 0.45));
      if (isSeenThrough && !showsReading) return 0;
      if (kind || !shade) return (isSeenThrough ? tints : solid)[kind];
      return isSeenThrough
        ? packed(colours.mud, 0.6 * shade(cell))
        : packed(mixed(paper, colours.mud, 0.8 * shade(cell)));
    };
  }

  /**
   * `zoom` enlarges the marks that keep their size on the screen.
   * @param {Sheet} sheet @param {Board} board @param {boolean} showsReading
   */
  paint(sheet, board, showsReading, zoom = 1) {
    const { scale } = sheet.view;
    const width = clamp(0.3 * board.corridorSize(scale), 2.5 * zoom, 16 * zoom);
    if (this.image) sheet.picture(this.image);
    sheet.cells(this.colouring(showsReading), !this.image);
    this.paintWorld(sheet, zoom);
    for (const line of this.lines) {
      if (this.shade) sheet.line(line, width + 3 * zoom, colours.paper); // orange is lost on brown
      sheet.line(line.length > 1 ? line : [...line, ...line], width, colours.path);
      // Rings show where the path leaves the page and where it comes back.
      for (const end of this.lines.length > 1 ? [line[0], line[line.length - 1]] : []) {
        sheet.spot(sheet.placed(end), 1.3 * width, 0.5, colours.paper, colours.path, 0.4 * width);
      }
    }
    for (const { letter, colour, isDoor, cells } of this.maze.data.signs ?? []) {
      const side = Math.max(0.7 * sheet.size, SMALLEST_SIGN);
      for (const place of sheet.centres(cells)) {
        sheet.spot(place, side, isDoor ? 0.1 : 0.5, colour, colours.paper);
        if (side >= 10) sheet.text(letter, place, 0.7 * side, colours.paper);
      }
    }
    for (const { centre, radius, isDoor } of (showsReading && this.maze.data.landmarks) || []) {
      const side = Math.max((isDoor ? 1.4 : 2) * radius * scale, 24);
      sheet.spot(sheet.placed(centre), side, isDoor ? 0.15 : 0.5, null, isDoor ? colours.door : colours.mark, 3);
    }
    for (const place of sheet.centres(this.answer.toRemove)) {
      sheet.spot(place, Math.max(0.5 * sheet.size, 8), 0.2, colours.mark, colours.paper);
    }
    sheet.ends(board.endSize(scale, zoom), true);
  }

  /** Layers' names, joined edges, ledges and links. @param {Sheet} sheet @param {number} zoom */
  paintWorld(sheet, zoom) {
    const { geometry, maze } = this;
    const { rules, layers, first, bars = [] } = maze.data;
    const { scale } = sheet.view;
    geometry.panels.forEach((panel, layer) => {
      const [left, top, right, bottom] = panel.map((edge, at) => edge + ((at < 2 ? 2 : -2) * zoom) / scale);
      const edges = [
        ...(rules.wraps[0] ? [top, bottom] : []).map((y) => [left, right].map((x) => [x, y])),
        ...(rules.wraps[1] ? [left, right] : []).map((x) => [top, bottom].map((y) => [x, y])),
      ];
      for (const edge of edges) sheet.line(edge, 4 * zoom, colours.door, [7 * zoom, 9 * zoom]);
      if (layers) sheet.box(panel, zoom, themeColour("muted"));
      const size = Math.min(14 * zoom, 0.09 * (right - left) * scale + 5);
      const [x, y] = sheet.placed([(left + right) / 2, top]);
      if (layers && size >= 8) sheet.text(`layer ${layer + first}`, [x, y - 0.9 * size], size, themeColour("muted"));
    });
    for (const { way, cells } of sheet.size >= SMALLEST_SIGN ? bars : []) {
      // A bar towards another layer has no side, and shows as a dot.
      const [down, right] = way.map((part) => part / (Math.hypot(...way) || 1));
      const half = down && right ? 0.2 : 0.4;
      for (const [x, y] of cells.map((cell) => geometry.centre(cell))) {
        const ends = [half, -half].map((by) => [x + 0.41 * right + by * down, y + 0.41 * down - by * right]);
        sheet.line(ends, Math.max(0.13 * sheet.size, 1.5), colours.read);
      }
    }
    for (const { from, to } of rules.links) {
      sheet.line([geometry.centre(from), geometry.centre(to)], 1.5 * zoom, colours.cursor, [4, 5]);
      sheet.spot(sheet.centre(to), Math.max(0.2 * sheet.size, 5 * zoom), 0.5, colours.cursor, colours.paper);
    }
  }
}
