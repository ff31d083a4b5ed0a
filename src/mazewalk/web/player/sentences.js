// What the player says of a search.

/** @import { Maze } from "../maze.js" */
/** @import { Run, Stay } from "./run.js" */
import { count, numberText } from "../page.js";
import { countsCosts, OFF_THE_MAP } from "../search.js";

export const METHODS = {
  bfs: { name: "Breadth-first", takes: "the oldest", list: "Queue, from the front" },
  dfs: { name: "Depth-first", takes: "the newest", list: "Stack, from the top" },
  dijkstra: { name: "Dijkstra", takes: "the cheapest", list: "Queue, by cost" },
  astar: { name: "A*", takes: "the most promising", list: "Queue, by cost plus estimate" },
};

/** @param {Maze} maze @param {Run} run */
export function lengthText(maze, run) {
  return count(run.steps, "step") + (maze.hasCosts() ? `, cost ${numberText(run.cost)}` : "");
}

/** @param {Run} run @param {boolean} hasCosts @param {() => number} fewestSteps */
function verdict(run, hasCosts, fewestSteps) {
  if (countsCosts(run.method)) return hasCosts ? ": none is cheaper" : ": none is shorter";
  if (run.method === "bfs") return `: none is shorter${hasCosts ? ", but this search ignores costs" : ""}`;
  const extra = run.steps - fewestSteps();
  if (extra) return `: ${count(extra, "step")} more than the shortest`;
  return run.isOnlyPath ? ". There is only one path" : ": as short as the shortest, by luck";
}

/** @param {Run} run @param {number} turn @param {Stay[]} known by cell @param {() => number} fewestSteps */
export function sentenceAt(run, turn, known, fewestSteps) {
  const { method, search, order } = run;
  const { maze, rules } = search;
  const isStack = method === "dfs";
  const at = (/** @type {{ total: number, toGo?: number }} */ { total, toGo }) =>
    countsCosts(method)
      ? `at cost ${numberText(total)}${toGo ? `, with at least ${numberText(toGo)} to go` : ""}`
      : `at step ${total}`;
  if (turn === 0) {
    return `The start is ${at(known[maze.ends.start[0]])}, and waits ${isStack ? "on the stack" : "in the queue"}.`;
  }
  if (turn === run.turns) {
    const effort = `after taking ${count(order.length, maze.unit)}`;
    return run.steps < 0
      ? `The ${isStack ? "stack" : "queue"} is empty ${effort}, so there is no path.`
      : `Found a path of ${lengthText(maze, run)} ${effort}${verdict(run, maze.hasCosts(), fewestSteps)}.`;
  }
  if (turn > order.length) {
    const cell = run.walkBack[turn - order.length];
    const neighbour = countsCosts(method) ? "that gives the last its cost" : "whose step is one less";
    const why = isStack ? `the ${maze.unit} that pushed the last` : `the first neighbour ${neighbour}`;
    return `Walk back to ${maze.name(cell)}, ${at({ total: known[cell].total })}: ${why}.`;
  }
  const cell = order[turn - 1];
  const taken = `Take ${maze.name(cell)}, ${at(known[cell])}.`;
  if (cell === run.walkBack[0]) return `${taken} It is the goal, so the search stops.`;
  const found = (/** @type {number} */ next) => {
    if (next < 0) return next === OFF_THE_MAP ? "outside" : "wall";
    if (known[next].from !== turn) return "seen";
    const cost = countsCosts(method) ? ` at ${numberText(known[next].total)}` : "";
    return `${isStack ? "push" : "queue"} ${maze.name(next)}${cost}`;
  };
  const looks = search.landings(cell).map((next, code) => `${rules.steps[code].name}: ${found(next)}`);
  return `${taken} Look ${looks.join("; ")}.`;
}
