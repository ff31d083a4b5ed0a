// The same searches as mazewalk.trace, recorded so that any turn can be shown at once.

const WAYS = [
  ["up", -1, 0],
  ["left", 0, -1],
  ["down", 1, 0],
  ["right", 0, 1],
];
const NEVER = 2 ** 30;
const countsCosts = (method) => method === "dijkstra" || method === "astar";

// Up, left, down and right: a cell, or what is in the way.
function neighbours(maze, cell) {
  const row = maze.rowOf(cell);
  const col = maze.colOf(cell);
  return WAYS.map(([, down, right]) => {
    const next = maze.cellAt(row + down * maze.stride, col + right * maze.stride);
    return next < 0 ? "outside" : maze.walls[next] || maze.walls[cell + down * maze.cols + right] ? "wall" : next;
  });
}

const openNeighbours = (maze, cell) => neighbours(maze, cell).filter(Number.isInteger);

// For A*: the cost that is left if there were no walls, and every cell were the cheapest.
function estimator(maze) {
  const [least] = maze.costRange();
  const apart = (one, other) =>
    Math.abs(maze.rowOf(one) - maze.rowOf(other)) + Math.abs(maze.colOf(one) - maze.colOf(other));
  return (cell) =>
    (maze.goals.reduce((fewest, goal) => Math.min(fewest, apart(cell, goal)), Infinity) / maze.stride) * least;
}

// An entry is a cell's stay in the queue or stack, from one turn to another. A cheaper way to the cell makes a new one.
function search(maze, method) {
  const run = { method, order: [], path: [], entries: [], latest: new Array(maze.walls.length), dearest: 0 };
  const estimate = method === "astar" ? estimator(maze) : () => 0;
  const waiting = [];
  run.priceOf = (cell) => (countsCosts(method) ? maze.costOf(cell) : 1);
  run.inOrder = (one, other) => one.rank - other.rank || one.tie - other.tie || 0;
  let front = 0;
  let goals = new Set(maze.goals);

  const add = (cell, parent, total) => {
    const toGo = estimate(cell);
    const old = run.latest[cell];
    const turn = run.order.length;
    // Of several goals, all that tie must be found before one is taken.
    const tie = method === "astar" && maze.goals.length > 1 && toGo === 0 ? Infinity : toGo;
    const entry = (run.latest[cell] = {
      cell,
      parent,
      total,
      toGo,
      tie,
      rank: total + toGo,
      from: turn,
      until: NEVER,
      isTaken: false,
    });
    if (old) waiting.splice(waiting.indexOf(old, front), 1)[0].until = turn;
    let first = countsCosts(method) ? front : waiting.length;
    for (let last = waiting.length; first < last;) {
      const middle = (first + last) >> 1;
      if (run.inOrder(entry, waiting[middle]) < 0) last = middle;
      else first = middle + 1;
    }
    waiting.splice(first, 0, entry);
    run.entries.push(entry);
    run.dearest = Math.max(run.dearest, total);
  };

  for (const start of maze.starts) add(start, -1, 0);
  while (front < waiting.length) {
    const entry = method === "dfs" ? waiting.pop() : waiting[front++];
    const { cell, total } = entry;
    Object.assign(entry, { until: run.order.push(cell), isTaken: true });
    // Among equally close goals the first in row order wins.
    if (goals.has(cell) && method !== "dfs") {
      goals = new Set([[...goals].find((goal) => run.latest[goal]?.total === total)]);
    }
    if (goals.has(cell)) {
      run.path = walkBack(maze, run, cell);
      break;
    }
    for (const next of openNeighbours(maze, cell)) {
      const known = run.latest[next];
      const further = total + run.priceOf(next);
      if (!known || (countsCosts(method) && !known.isTaken && further < known.total)) add(next, cell, further);
    }
  }
  run.steps = run.path.length - 1;
  run.cost = run.path.slice(0, -1).reduceRight((sum, cell) => sum + maze.costOf(cell), 0);
  run.turns = run.order.length + Math.max(run.steps, 0);
  return run;
}

// From the goal to the start.
function walkBack(maze, { latest, method }, goal) {
  const path = [goal];
  for (let cell = goal; latest[cell].parent >= 0; path.push(cell)) {
    const { parent } = latest[cell];
    const isAsClose = (next) => latest[next]?.total === latest[parent].total && latest[next].until < latest[cell].until;
    cell = method === "dfs" ? parent : openNeighbours(maze, cell).find(isAsClose);
  }
  return path;
}

// Floods out from every cell of the path at once. There is another path if two floods meet, or one finds another end.
function isOnlyPath(maze, path) {
  const sources = new Map(path.map((cell, at) => [cell, at]));
  for (const [cell, source] of sources) {
    for (const next of openNeighbours(maze, cell)) {
      if (!sources.has(next)) sources.set(next, source);
      const other = sources.get(next);
      const isOfPath = Math.abs(other - source) === 1 && path[source] === cell && path[other] === next;
      if (other !== source && !isOfPath) return false;
    }
  }
  return [maze.starts, maze.goals].every((ends) => ends.filter((cell) => sources.has(cell)).length === 1);
}
