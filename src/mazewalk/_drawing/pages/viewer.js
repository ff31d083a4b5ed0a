// Shows a maze over its picture, with what was read, the path, and the command that gives it.

const MOST_ENDS_LISTED = 20;
const LARGEST_DOWNLOAD = 16e6; // pixels; phones allow no larger canvas
const QUICK = 40; // milliseconds; a slower search waits for the end of a stroke

// In a picture an end moves to the floor, as it does in the command.
class PictureEditor extends Editor {
  floorAt(point) {
    const { geometry, maze } = this,
      cell = super.floorAt(point);
    if (!given.corridor) return cell;
    const apart = ({ centre }) => Math.hypot(centre[0] - point[0], centre[1] - point[1]);
    const [landmark] = given.landmarks
      .filter((it) => apart(it) <= it.radius + 1)
      .sort((one, other) => apart(one) - apart(other));
    if (landmark && !maze.walls[landmark.cell] && (cell < 0 || !landmark.isDoor)) return landmark.cell;
    return cell >= 0 ? cell : nearestCell(geometry, point, given.corridor, (it) => !maze.walls[it]);
  }

  click(point) {
    const { tool, maze } = this,
      isPlaced = super.click(point);
    if (isPlaced && tool === "start") this.choose("goal");
    if (isPlaced && tool === "goal" && !maze.starts.length) this.choose("start");
    if (!isPlaced && !this.draws && this.floorAt(point) < 0)
      byId("hint").textContent = `The ${tool} must be on the floor.`;
  }

  choose(tool) {
    super.choose(tool);
    const verb = matchMedia("(hover: none)").matches ? "Tap" : "Click";
    byId("hint").textContent = this.draws
      ? `Draw where a wall was ${tool === "build" ? "lost" : "invented"}.`
      : `${verb} to place the ${tool}. Drag to pan.`;
  }

  // Ends are quickly placed again.
  hasUnsavedEdits() {
    return this.maze.changedCells > 0 && super.hasUnsavedEdits();
  }
}

class Viewer {
  constructor(maze, image) {
    const geometry = geometryOf(maze);
    Object.assign(this, { maze, image, geometry, time: 0, dearness: dearness(maze) });
    this.board = new Board(byId("board"), geometry, (sheet) => this.paint(sheet, byId("overlay").checked));
    this.editor = new PictureEditor(geometry, (isFinished) => this.edited(isFinished));
    if (maze.starts.length && !maze.goals.length) this.editor.choose("goal");
    makeInteractive([this.board], this.editor);
    this.listen();
    this.listNotes();
    this.listColours();
    this.solve();
  }

  listen() {
    const { board, editor, maze } = this,
      hasBrush = maze.unit === "pixel" || Boolean(given.metres);
    byId("reading").hidden = !this.image;
    byId("overlay").onchange = () => board.redraw();
    byId("brush").parentElement.hidden = !hasBrush;
    byId("brush").oninput = ({ target }) => {
      editor.brush = Math.floor(2 ** target.value - 1) + 0.4;
      byId("width").textContent = count(2 * Math.floor(editor.brush) + 1, maze.unit);
    };
    byId("brush").value = hasBrush ? Math.log2(1 + (given.corridor ?? 10) / 10) : 0;
    byId("brush").oninput({ target: byId("brush") });
    byId("download").onclick = () => downloadMaze(editor, `${given.stem}-mended`);
    byId("picture").onclick = () => this.downloadPicture();
    byId("copy").onclick = () => {
      getSelection().selectAllChildren(byId("command"));
      navigator.clipboard?.writeText(byId("command").textContent).then(
        () => {
          byId("copy").textContent = "Copied";
        },
        () => {},
      );
    };
    addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      const factor = { "+": 2, "=": 2, "-": 0.5 }[key];
      if (factor && !ctrlKey && !metaKey) board.zoomBy(factor);
    });
  }

  // A place in a doubt is a button that goes there.
  listNotes() {
    const { maze, board } = this,
      half = maze.stride >> 1;
    const piece = (text, at) => {
      const cell =
        at % 2 ? maze.cellAt(...text.match(/\d+/g).map((part) => (part - given.first) * maze.stride + half)) : -1;
      const onclick = () => {
        board.zoomBy(40 / this.corridorSize(board.view));
        board.reveal((board.cursor = cell), 0.5);
        board.canvas.focus();
      };
      return cell < 0 ? text : element("button", { textContent: text, className: "place", title: "Go there", onclick });
    };
    for (const [className, notes] of [
      ["doubt", given.doubts],
      ["assumption", given.assumptions],
    ]) {
      for (const note of notes)
        byId("notes")
          .appendChild(element("li", { className }))
          .append(...note.split(/(\(\d+,\d+\))/).map(piece));
    }
  }

  listColours() {
    const { walls } = this.maze,
      { landmarks } = given;
    const entries = [
      ["read", "wall", true],
      ["outside", "outside", walls.includes(OUTSIDE)],
      ["clearance", "too close to a wall", walls.includes(CLEARANCE)],
      ["door", "door", landmarks.some((it) => it.isDoor)],
      ["mark", "mark", landmarks.some((it) => !it.isDoor)],
    ];
    for (const [className, text, isThere] of entries) {
      if (isThere) byId("legend").appendChild(element("span")).append(element("i", { className }), text);
    }
  }

  corridorSize({ scale }) {
    return (given.corridor ?? this.geometry.pitch) * scale;
  }

  edited(isFinished) {
    cancelAnimationFrame(this.pending);
    if (isFinished) this.solve();
    else if (this.time < QUICK) this.pending = requestAnimationFrame(() => this.solve());
    this.board.redraw();
  }

  solve() {
    const { maze, geometry } = this,
      began = performance.now(),
      key = `${maze.version} ${maze.starts}`;
    const hasEnds = maze.starts.length > 0 && maze.goals.length > 0;
    // Which of several goals is the closest shows only while the search spreads.
    if (!hasEnds || key !== this.key || maze.goals.length > 1)
      this.search = hasEnds ? new (given.world ? CheapestFirst : BreadthFirst)(maze) : null;
    this.key = hasEnds && key;
    this.route = this.search?.route(maze.goals) ?? null;
    this.lines =
      this.route?.legs.map((leg) =>
        given.corridor >= 5 ? centreLine(maze, leg, given.corridor) : bendsOf(geometry, leg),
      ) ?? [];
    this.time = performance.now() - began;
    this.report(hasEnds);
    this.board.redraw();
  }

  lengthText() {
    const {
        maze,
        route: { steps, cost, length },
      } = this,
      hasCost = given.costs || (cost !== steps && !given.metres);
    const metres = given.metres ? `, ${(length * given.metres.resolution).toFixed(2)} m` : "";
    return count(steps / maze.stride, "step") + metres + (hasCost ? `, cost ${numberText(cost)}` : "");
  }

  report(hasEnds) {
    const { maze } = this,
      isMended = maze.changedCells > 0;
    const missing = ["start", "goal"].filter((name) => !maze[`${name}s`].length).join(" and the ");
    byId("result").textContent = !hasEnds
      ? `Place the ${missing}.`
      : this.route
        ? `The goal can be reached in ${this.lengthText()}.`
        : "There is no path. The start reaches only the blue part.";
    for (const name of ["starts", "goals"]) {
      const [first, ...others] = maze[name];
      byId(name).textContent =
        first === undefined
          ? "not placed"
          : maze.place(first) + (others.length ? ` and ${others.length.toLocaleString("en")} more` : "");
    }
    const [extension, , flags] = formatFor(maze),
      flagFor = (name, cell) =>
        given.metres ? `--${name}-xy ${maze.metres(cell)}` : `--${name} ${maze.numbers(cell)}`;
    // So many ends can only be the file's own.
    const ends = ["start", "goal"].flatMap((name) =>
      maze[`${name}s`].length > MOST_ENDS_LISTED ? [] : maze[`${name}s`].map((cell) => flagFor(name, cell)),
    );
    const source = isMended
      ? [`${given.stem}-mended.${extension}`, ...flags, given.flagsWhenMended]
      : [given.fileAndFlags];
    const words = ["mazewalk solve", ...source, ...ends].filter(Boolean).join(" ").split(" ");
    // A browser would break a flag at its hyphens.
    byId("command").replaceChildren(
      ...words.flatMap((textContent) => [" ", element("span", { textContent })]).slice(1),
    );
    byId("copy").textContent = "Copy";
    byId("mended").hidden = !isMended;
  }

  // Over a picture only the mended cells are solid, and the rest is a tint or nothing.
  colours(showsReading) {
    const { maze, image, search } = this,
      { walls, original } = maze,
      { colours } = given,
      isShut = search && !this.route;
    const [floor, wall] = image ? [colours.paper, colours.ink] : [themeColour("floor"), themeColour("wall")];
    const solid = [floor, wall, wall, colours.clearance].map((colour) => packed(colour));
    const tints = [0, packed(colours.read, 0.6), packed(colours.outside, 0.25), packed(colours.clearance, 0.7)].map(
      (it) => (showsReading ? it : 0),
    );
    const reached = packed(colours.reached, image ? 0.45 : 0.6);
    return (cell) => {
      const kind = walls[cell];
      if (isShut && !kind && search.hasReached(cell)) return reached;
      if (maze.costs && !kind && (!image || showsReading))
        return image ? packed(MUD, 0.6 * this.dearness(cell)) : packed(mixed(floor, MUD, 0.8 * this.dearness(cell)));
      return image && !kind === !original.walls[cell] ? tints[kind] : solid[kind];
    };
  }

  // `zoom` enlarges the marks that keep their size on the screen.
  paint(sheet, showsReading, zoom = 1) {
    const { colours } = given,
      corridor = this.corridorSize(sheet.view),
      width = clamp(0.3 * corridor, 2.5 * zoom, 16 * zoom);
    if (this.image) sheet.picture(this.image);
    sheet.cells(this.colours(showsReading), !this.image);
    for (const [from, to] of given.world?.links ?? [])
      sheet.line(
        [from, to].map((cell) => this.geometry.centre(cell)),
        1.5 * zoom,
        colours.cursor,
        [4, 5],
      );
    for (const line of this.lines) sheet.line(line.length > 1 ? line : [...line, ...line], width, colours.path);
    for (const { centre, radius, isDoor } of showsReading ? given.landmarks : []) {
      sheet.spot(
        sheet.placed(centre),
        Math.max((isDoor ? 1.4 : 2) * radius * sheet.view.scale, 24),
        isDoor ? 0.15 : 0.5,
        null,
        isDoor ? colours.door : colours.mark,
        3,
      );
    }
    sheet.ends(this.board.endSize(sheet.view.scale, zoom));
  }

  downloadPicture() {
    const { width, height, pitch } = this.geometry,
      sheet = new Sheet(element("canvas"), this.geometry);
    const enlarged = clamp(Math.floor(1200 / Math.max(width, height)), 1, Board.LARGEST_CELL / pitch);
    const scale = Math.min(
      given.corridor >= 10 || given.lattice ? 1 : enlarged,
      Math.sqrt(LARGEST_DOWNLOAD / width / height),
    );
    sheet.begin({ scale, x: 0, y: 0 }, Math.round(width * scale), Math.round(height * scale), 1);
    this.paint(sheet, false, Math.max(1, (Math.max(width, height) * scale) / 1000));
    const isPhoto = given.image?.startsWith("data:image/jpeg");
    sheet.canvas.toBlob(
      (blob) => download(`${given.stem}-solved.${isPhoto ? "jpg" : "png"}`, blob),
      isPhoto ? "image/jpeg" : "image/png",
    );
  }
}

async function loadedImage() {
  const image = element("img", { src: given.image });
  await image.decode();
  return createImageBitmap(image);
}

const ready = Promise.all([Maze.load(), given.image && loadedImage()]).then(
  (parts) => (window.viewer = new Viewer(...parts)),
);
