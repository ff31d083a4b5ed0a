// Shows a maze over its picture, with what was read, the path, and the command that gives it.

const LARGEST_DOWNLOAD = 16e6; // pixels; phones allow no larger canvas
const QUICK = 40; // milliseconds; a slower search waits for the end of a stroke

class Viewer {
  constructor(maze, image) {
    const geometry = geometryOf(maze);
    Object.assign(this, { maze, image, geometry, time: 0, dearness: dearness(maze) });
    this.board = new Board(byId("board"), geometry, (sheet) => this.paint(sheet, byId("overlay").checked));
    this.editor = new ViewerEditor(geometry, (isFinished) => this.edited(isFinished));
    this.editor.canMend = given.canMend;
    if (maze.starts.length && !maze.goals.length) this.editor.choose("goal");
    makeInteractive([this.board], this.editor);
    this.listen();
    listNotes(maze, (cell) => this.goTo(cell));
    listColours(maze);
    this.solve();
    this.board.resize();
  }

  listen() {
    const { board, editor, maze } = this;
    const hasBrush = maze.unit === "pixel" || Boolean(given.metres);
    byId("reading").hidden = !this.image;
    byId("overlay").onchange = () => board.redraw();
    byId("brush").parentElement.hidden = !hasBrush || !given.canMend;
    byId("brush").oninput = ({ target }) => {
      editor.brush = Math.floor(2 ** target.value - 1) + 0.4;
      byId("width").textContent = count(2 * Math.floor(editor.brush) + 1, maze.unit);
    };
    byId("brush").value = hasBrush ? Math.log2(1 + (given.corridor ?? 10) / 10) : 0;
    byId("brush").oninput({ target: byId("brush") });
    byId("download").onclick = () => {
      downloadMaze(editor, `${given.stem}-mended`);
      byId("mended").hidden = true;
    };
    for (const control of document.querySelectorAll(".mends")) control.hidden = !given.canMend;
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

  goTo(cell) {
    const { board } = this;
    board.cursor = cell;
    board.zoomBy(40 / this.corridorSize(board.view));
    board.reveal(cell, 0.5);
    board.canvas.focus();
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
    const { maze, geometry } = this;
    const began = performance.now();
    const key = `${maze.version} ${maze.starts}`;
    const hasEnds = !faultOfEnds(maze);
    // Which of several goals is the closest shows only while the search spreads.
    if (!hasEnds || key !== this.key || maze.goals.length > 1) {
      this.search = hasEnds ? new (given.world ? CheapestFirst : BreadthFirst)(maze) : null;
    }
    this.key = hasEnds && key;
    this.route = this.search?.route(maze.goals) ?? null;
    this.lines =
      this.route?.legs.map((leg) =>
        given.corridor >= 5 ? centreLine(maze, leg, given.corridor) : bendsOf(geometry, leg),
      ) ?? [];
    this.time = performance.now() - began;
    report(maze, this.route);
    this.board.redraw();
  }

  // Over a picture only the mended cells are solid, and the rest is a tint or nothing.
  colours(showsReading) {
    const { maze, image, search } = this;
    const { walls } = maze;
    const { colours } = given;
    const isShut = search && !this.route;
    const [floor, wall] = image ? [colours.paper, colours.ink] : [themeColour("floor"), themeColour("wall")];
    const solid = [floor, wall, wall, colours.clearance].map((colour) => packed(colour));
    const tints = [0, packed(colours.read, 0.6), packed(colours.outside, 0.25), packed(colours.clearance, 0.7)].map(
      (it) => (showsReading ? it : 0),
    );
    const reached = packed(colours.reached, image ? 0.45 : 0.6);
    return (cell) => {
      const kind = walls[cell];
      if (isShut && !kind && search.hasReached(cell)) return reached;
      if (maze.costs && !kind && (!image || showsReading)) {
        return image ? packed(MUD, 0.6 * this.dearness(cell)) : packed(mixed(floor, MUD, 0.8 * this.dearness(cell)));
      }
      return image && !(maze.changedCells && maze.isChanged(cell)) ? tints[kind] : solid[kind];
    };
  }

  // `zoom` enlarges the marks that keep their size on the screen.
  paint(sheet, showsReading, zoom = 1) {
    const { colours } = given;
    const corridor = this.corridorSize(sheet.view);
    const width = clamp(0.3 * corridor, 2.5 * zoom, 16 * zoom);
    if (this.image) sheet.picture(this.image);
    sheet.cells(this.colours(showsReading), !this.image);
    for (const [from, to] of given.world?.links ?? []) {
      sheet.line(
        [from, to].map((cell) => this.geometry.centre(cell)),
        1.5 * zoom,
        colours.cursor,
        [4, 5],
      );
    }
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
    const { width, height, pitch } = this.geometry;
    const sheet = new Sheet(element("canvas"), this.geometry);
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
