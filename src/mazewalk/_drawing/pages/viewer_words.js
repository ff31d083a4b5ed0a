// What the viewer says: the doubts, the legend, the result and the command.

const MOST_ENDS_LISTED = 20;
const END_NAMES = ["start", "goal"];

// A place in a note is a button that calls `goTo(cell)`.
function listNotes(maze, goTo) {
  const piece = (text, at) => {
    const line = (name) => (name - given.first) * maze.stride + (maze.stride >> 1);
    const cell = at % 2 ? maze.cellAt(...text.match(/\d+/g).map(line)) : -1;
    return cell < 0
      ? text
      : element("button", { textContent: text, className: "place", title: "Go there", onclick: () => goTo(cell) });
  };
  for (const [className, notes] of Object.entries(given.notes)) {
    for (const note of notes) {
      const item = element("li", { className });
      item.append(...note.split(/(\(\d+,\d+\))/).map(piece));
      byId("notes").append(item);
    }
  }
}

function listColours({ walls }) {
  const entries = [
    ["read", "wall", true],
    ["outside", "outside", walls.includes(OUTSIDE)],
    ["clearance", "too close to a wall", walls.includes(CLEARANCE)],
    ["door", "door", given.landmarks.some((it) => it.isDoor)],
    ["mark", "mark", given.landmarks.some((it) => !it.isDoor)],
  ];
  for (const [className, text, isThere] of entries) {
    if (isThere) byId("legend").appendChild(element("span")).append(element("i", { className }), text);
  }
}

// Why there can be no search, if so.
function faultOfEnds(maze) {
  const missing = END_NAMES.filter((name) => !maze[`${name}s`].length);
  if (missing.length) return `Place the ${missing.join(" and the ")}.`;
  const swallowed = END_NAMES.find((name) => maze[`${name}s`].some((cell) => maze.walls[cell]));
  return swallowed && `The ${swallowed} is now too close to a wall. Move it.`;
}

function resultText(maze, route) {
  if (!route) return "There is no path. The start reaches only the blue part.";
  const { steps, cost, length } = route;
  const metres = given.metres ? `, ${(length * given.metres.scale).toFixed(2)} m` : "";
  const price = given.costs || (cost !== steps && !given.metres) ? `, cost ${numberText(cost)}` : "";
  return `The goal can be reached in ${count(steps / maze.stride, "step")}${metres}${price}.`;
}

function commandFor(maze) {
  const isMended = maze.changedCells > 0;
  const flagsFor = (name) => {
    const cells = maze[`${name}s`];
    const isInFile = isMended || (!given.hasEndFlags && String(cells) === String(maze.original[`${name}s`]));
    if (isInFile && cells.length > MOST_ENDS_LISTED) return [];
    return cells.map((cell) =>
      given.metres ? `--${name}-xy ${maze.metres(cell)}` : `--${name} ${maze.numbers(cell)}`,
    );
  };
  const [extension, , flags] = formatFor(maze);
  const source = isMended
    ? [`${given.stem}-mended.${extension}`, ...flags, given.flagsWhenMended]
    : [given.fileAndFlags];
  return ["mazewalk solve", ...source, ...END_NAMES.flatMap(flagsFor)].filter(Boolean).join(" ");
}

function report(maze, route) {
  const fault = faultOfEnds(maze);
  byId("result").textContent = fault ?? resultText(maze, route);
  for (const note of document.querySelectorAll("#notes .ends")) note.hidden = !fault;
  for (const name of ["starts", "goals"]) {
    const { length, 0: first } = maze[name];
    const more = length > 1 ? ` and ${(length - 1).toLocaleString("en")} more` : "";
    byId(name).textContent = length ? maze.place(first) + more : "not placed";
  }
  // A browser would break a flag at its hyphens.
  const words = commandFor(maze)
    .split(" ")
    .flatMap((textContent) => [" ", element("span", { textContent })]);
  byId("command").replaceChildren(...words.slice(1));
  byId("copy").textContent = "Copy";
  byId("mended").hidden = !maze.changedCells;
}
