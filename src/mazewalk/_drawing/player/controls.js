// Playback, editing and downloading.

const byId = (id) => document.getElementById(id);
const given = JSON.parse(byId("data").textContent);
const maze = { rows: given.rows, cols: given.cols, first: given.first };
const boards = (given.method === "bfs" ? ["bfs", "dfs"] : ["dfs", "bfs"]).map((method) => new Board(maze, method, given));
let turn = 0, lastTurn = 0, frame = null;

function show(wanted) {
  turn = Math.min(Math.max(wanted, 0), lastTurn);
  byId("scrub").value = turn;
  byId("turn").value = `${turn} / ${lastTurn}`;
  const shortest = boards.find((board) => board.method === "bfs").run.path.length - 1;
  for (const board of boards) board.show(turn, shortest);
}

function searchAgain() {
  for (const board of boards) board.run = search(maze, board.method);
  byId("scrub").max = lastTurn = Math.max(...boards.map((board) => board.run.turns));
}

// An edit keeps the viewer's place: at the end it shows the new result.
function edited() {
  const wasAtEnd = turn === lastTurn;
  searchAgain();
  show(wasAtEnd ? lastTurn : turn);
}

function restoreMaze() {
  const bytes = atob(given.walls);
  maze.walls = Uint8Array.from({ length: maze.rows * maze.cols }, (_, at) => bytes.charCodeAt(at >> 3) >> (7 - at % 8) & 1);
  maze.starts = [...given.starts];
  maze.goals = [...given.goals];
}

const turnsASecond = () => 2 ** byId("speed").value;

function setSpeed(level) {
  byId("speed").value = level;
  byId("pace").value = `${turnsASecond().toLocaleString("en")} / s`;
}

function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (frame !== null) return pause();
  if (turn === lastTurn) show(0);
  byId("play").textContent = "Pause";
  let before = null, owed = 1;
  frame = requestAnimationFrame(function advance(now) {
    owed += Math.min(now - (before ?? now), 100) / 1000 * turnsASecond();
    before = now;
    if (owed >= 1) show(turn + Math.floor(owed));
    owed %= 1;
    if (turn === lastTurn) pause();
    else frame = requestAnimationFrame(advance);
  });
}

function jumpTo(wanted) {
  pause();
  show(wanted);
}

// The ends go in the header, unless they are the usual corners, or there are several.
function classicFile() {
  const { rows, cols, starts, goals } = maze, header = [rows, cols], values = [...maze.walls];
  if (starts.length > 1 || goals.length > 1) {
    for (const cell of starts) values[cell] = "S";
    for (const cell of goals) values[cell] = "E";
  } else if (starts[0] !== 0 || goals[0] !== values.length - 1) {
    for (const cell of [starts[0], goals[0]]) header.push(Math.floor(cell / cols), cell % cols);
  }
  const lines = Array.from({ length: rows }, (_, row) => values.slice(row * cols, (row + 1) * cols));
  return [header, ...lines].map((line) => `${line.join(" ")}\n`).join("");
}

function download() {
  const href = URL.createObjectURL(new Blob([classicFile()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: "maze.in" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

function makeEditable(board) {
  const { canvas } = board;
  const endsHolding = (cell) => [maze.starts, maze.goals].find((ends) => ends.includes(cell));
  let drag = null;
  const apply = (cell) => {
    if (endsHolding(cell)) return;
    if (drag.ends && !maze.walls[cell]) drag.ends[drag.index] = cell;
    else if (!drag.ends && maze.walls[cell] !== drag.wall) maze.walls[cell] = drag.wall;
    else return;
    edited();
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const cell = board.cellAt(event, true), ends = endsHolding(cell);
    drag = { cell, ends, index: ends?.indexOf(cell), wall: 1 - maze.walls[cell] };
    canvas.setPointerCapture(event.pointerId);
    // A finger may be about to scroll, so it changes a wall only when it lifts.
    if (!ends && event.pointerType !== "touch") apply(cell);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!drag) canvas.style.cursor = endsHolding(board.cellAt(event, true)) ? "grab" : "";
    else if (drag.ends || event.pointerType !== "touch") apply(board.cellAt(event, false));
  });
  canvas.addEventListener("pointerup", () => {
    if (drag && !drag.ends) apply(drag.cell);
    drag = null;
  });
  canvas.addEventListener("pointercancel", () => { drag = null; });
  canvas.addEventListener("touchmove", (event) => drag?.ends && event.preventDefault(), { passive: false });
}

function onKey(event) {
  const faster = (by) => setSpeed(Number(byId("speed").value) + by);
  const action = {
    " ": playOrPause,
    ArrowRight: () => jumpTo(turn + 1),
    ArrowLeft: () => jumpTo(turn - 1),
    Home: () => jumpTo(0),
    End: () => jumpTo(lastTurn),
    "+": () => faster(1),
    "=": () => faster(1),
    "-": () => faster(-1),
  }[event.key];
  // A control that was reached by keyboard keeps its own keys.
  const ownKey = event.key === " " ? event.target.matches("header button, #back, #forward") && tabbed
    : event.target.id === "speed" && event.key.length > 1;
  if (event.key === "Tab") tabbed = true;
  if (!action || ownKey || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function layOut() {
  for (const board of boards) board.fit();
  show(turn);
}

let tabbed = false;
addEventListener("pointerdown", () => { tabbed = false; });
addEventListener("keydown", onKey);
addEventListener("resize", layOut);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", layOut);
byId("play").onclick = playOrPause;
byId("forward").onclick = () => jumpTo(turn + 1);
byId("back").onclick = () => jumpTo(turn - 1);
byId("scrub").oninput = (event) => jumpTo(Number(event.target.value));
byId("speed").oninput = (event) => setSpeed(event.target.value);
byId("download").onclick = download;
byId("reset").onclick = () => {
  restoreMaze();
  edited();
};
boards.forEach(makeEditable);

const { style } = document.documentElement;
for (const [name, colour] of Object.entries(given.colours)) style.setProperty(`--${name}`, css(colour));
style.setProperty("--scale", `linear-gradient(90deg, ${given.scale.map(css)})`);
restoreMaze();
searchAgain();
setSpeed(Math.max(1, Math.round(Math.log2(lastTurn / 20))));
layOut();
