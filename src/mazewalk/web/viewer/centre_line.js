// A shortest path hugs the walls. To be drawn over a picture, it is pushed towards the middle of the same corridors,
// like an elastic band, as _vision/centre_line.py does. No point moves as far as the nearest wall that it sees.

/** @import { Maze } from "../maze.js" */

const RAYS = Array.from({ length: 16 }, (_, at) => [Math.cos((at * Math.PI) / 8), Math.sin((at * Math.PI) / 8)]);
const ROUNDS = 24;

/**
 * The distance to the nearest wall, up to `reach`, and the direction away from it.
 * @param {Maze} maze @param {number} x @param {number} y @param {number} reach
 */
function roomAt({ walls, rows, cols }, x, y, reach) {
  for (let far = 1; far < reach; far += far < 8 ? 1 : 2) {
    let right = 0;
    let down = 0;
    let isHit = false;
    for (const ray of RAYS) {
      const col = Math.floor(x + far * ray[0]);
      const row = Math.floor(y + far * ray[1]);
      if (row >= 0 && row < rows && col >= 0 && col < cols && !walls[row * cols + col]) continue;
      right -= ray[0];
      down -= ray[1];
      isHit = true;
    }
    const size = Math.max(Math.hypot(right, down), 1);
    if (isHit) return [far, right / size, down / size];
  }
  return [reach, 0, 0];
}

/** @param {Maze} maze @param {number[]} path @param {number} corridor */
export function centreLine(maze, path, corridor) {
  const clearance = 0.45 * corridor;
  const widest = Math.max(0.14 * corridor, 1);
  let points = path.map((cell) => [maze.colOf(cell) + 0.5, maze.rowOf(cell) + 0.5]);
  for (let round = 0; round < ROUNDS && points.length > 2; round++) {
    const moved = [points[0]];
    const eagerness = Math.min(1, 2 * (1 - round / ROUNDS));
    for (let at = 1; at < points.length - 1; at++) {
      const [x, y] = points[at];
      const before = moved[moved.length - 1];
      const after = points[at + 1];
      const [room, right, down] = roomAt(maze, x, y, clearance);
      const push = (eagerness * (clearance - room)) / 2;
      const move = [right * push + (before[0] + after[0]) / 2 - x, down * push + (before[1] + after[1]) / 2 - y];
      const share = Math.min(1, (0.5 * room) / (Math.hypot(move[0], move[1]) || 1));
      const point = [x + share * move[0], y + share * move[1]];
      const gap = Math.hypot(point[0] - before[0], point[1] - before[1]);
      const spacing = Math.min(room, widest);
      if (gap > 2 * spacing) moved.push([(point[0] + before[0]) / 2, (point[1] + before[1]) / 2]);
      if (gap > 0.7 * spacing) moved.push(point);
    }
    moved.push(points[points.length - 1]);
    points = moved;
  }
  return points;
}
