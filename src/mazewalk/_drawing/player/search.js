// The same searches as mazewalk.trace, recorded so that any turn can be shown at once.
// A cell is row * cols + col.

const WAYS = [["up", -1, 0], ["left", 0, -1], ["down", 1, 0], ["right", 0, 1]];
const NEVER = 2 ** 30;

// Up, left, down and right; -1 for outside.
function neighbours(maze, cell) {
  const row = Math.floor(cell / maze.cols), col = cell % maze.cols;
  return WAYS.map(([, down, right]) => {
    const inside = row + down >= 0 && row + down < maze.rows && col + right >= 0 && col + right < maze.cols;
    return inside ? cell + down * maze.cols + right : -1;
  });
}

function search(maze, method) {
  const filled = (value) => new Int32Array(maze.walls.length).fill(value);
  const run = {
    method, order: [], path: [], deepest: 0,
    depth: filled(-1), parent: filled(-1), addedAt: filled(NEVER), takenAt: filled(NEVER),
    added: [],  // every cell, in the order that it joined the queue or stack
  };
  const waiting = [];
  const add = (cell, parent) => {
    run.parent[cell] = parent;
    run.depth[cell] = parent < 0 ? 0 : run.depth[parent] + 1;
    run.deepest = Math.max(run.deepest, run.depth[cell]);
    run.addedAt[cell] = run.order.length;
    run.added.push(cell);
    waiting.push(cell);
  };
  [...maze.starts].sort((a, b) => a - b).forEach((start) => add(start, -1));

  let goals = new Set(maze.goals);
  for (let front = 0; front < waiting.length;) {
    const cell = method === "bfs" ? waiting[front++] : waiting.pop();
    run.takenAt[cell] = run.order.push(cell);
    if (goals.has(cell) && method === "bfs") {
      // Among equally close goals the first in row order wins.
      const tied = [...goals].filter((goal) => run.depth[goal] === run.depth[cell]);
      goals = new Set([tied.reduce((a, b) => Math.min(a, b))]);
    }
    if (goals.has(cell)) {
      run.path = walkBack(maze, run, cell);
      break;
    }
    for (const next of neighbours(maze, cell)) {
      if (next >= 0 && !maze.walls[next] && run.depth[next] < 0) add(next, cell);
    }
  }
  run.turns = run.order.length + Math.max(run.path.length - 1, 0);
  return run;
}

// From the goal to the start.
function walkBack(maze, run, goal) {
  const path = [goal];
  for (let cell = goal; run.depth[cell] > 0; path.push(cell)) {
    const closer = run.depth[cell] - 1;
    cell = run.method === "dfs" ? run.parent[cell] : neighbours(maze, cell).find((next) => run.depth[next] === closer);
  }
  return path;
}
