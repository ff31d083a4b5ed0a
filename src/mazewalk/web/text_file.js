// Writes a plain maze as text, for the pages that work offline. docs/formats.md describes the two forms.

/** @import { Maze } from "./maze.js" */
import { isSolid } from "./maze.js";

/** @param {Maze} maze @param {EndName} name */
export const endFlags = (maze, name) => maze.ends[name].map((cell) => `--${name} ${maze.numbers(cell)}`);

/** @param {Maze} maze @param {string} gap @param {(cell: number, row: number, col: number) => string | number} piece */
function linesOf({ rows, cols }, gap, piece) {
  const line = (/** @type {number} */ row) =>
    Array.from({ length: cols }, (_, col) => piece(row * cols + col, row, col));
  return Array.from({ length: rows }, (_, row) => `${line(row).join(gap)}\n`).join("");
}

/** @param {Maze} maze @param {Map<number, string>} letters @param {number[]} header after the size */
function classicText(maze, letters, header) {
  const hasCosts = maze.hasCosts();
  const piece = (/** @type {number} */ cell) => {
    const [isWall, cost] = [isSolid(maze.walls[cell]), maze.costOf(cell)];
    if (!hasCosts) return letters.get(cell) ?? Number(isWall);
    // A lone 12 would read back as the packed digits 1 and 2.
    return isWall ? "inf" : maze.cols === 1 && Number.isInteger(cost) ? cost.toFixed(1) : cost;
  };
  return `${[maze.rows, maze.cols, ...header].join(" ")}\n${linesOf(maze, " ", piece)}`;
}

/** @param {Maze} maze @param {Map<number, string>} letters */
function thinText(maze, letters) {
  return linesOf(maze, "", (cell, row, col) => {
    if (row % 2 && col % 2) return ` ${letters.get(cell) ?? " "} `;
    return col % 2 ? (maze.walls[cell] ? "---" : "   ") : row % 2 ? (maze.walls[cell] ? "|" : " ") : "+";
  });
}

/** The file must be read with `flags`, and with the ends as flags unless it `holdsEnds`. @param {Maze} maze */
export function textFile(maze) {
  const { start, goal } = maze.ends;
  const [hasRooms, hasCosts] = [maze.stride > 1, maze.hasCosts()];
  const headerFits = !hasRooms && start.length === 1 && goal.length === 1;
  const areCorners = start[0] === 0 && goal[0] === maze.walls.length - 1;
  const header = headerFits && !areCorners ? [...start, ...goal].flatMap((it) => [maze.rowOf(it), maze.colOf(it)]) : [];
  /** @type {Map<number, string>} */
  const letters = new Map();
  for (const cell of start) letters.set(cell, "S");
  for (const cell of goal) letters.set(cell, hasRooms ? "G" : "E");
  const lettersFit = !headerFits && !hasCosts && letters.size === start.length + goal.length;
  if (!lettersFit) letters.clear();
  return {
    extension: hasRooms ? "txt" : "in",
    flags: hasCosts ? ["--costs", ...(maze.range()[0] ? [] : ["--wall inf"])] : [],
    holdsEnds: headerFits || lettersFit,
    text: () => (hasRooms ? thinText(maze, letters) : classicText(maze, letters, header)),
  };
}
