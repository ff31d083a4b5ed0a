// One maze on the board, with its tools and its answer. It does not know who gives that answer.

/** @import { Sheet } from "../sheet.js" */
/** @import { Actions } from "./notes.js" */
import { Board } from "../board.js";
import { isTyping } from "../editor.js";
import { geometryOf } from "../geometry.js";
import { makeInteractive } from "../gestures.js";
import { END_NAMES, Maze } from "../maze.js";
import { byId, count, element, inputById, newTag, showCommand } from "../page.js";
import { piecesOf, showNotes, whileBusy } from "./notes.js";
import { Scene } from "./scene.js";
import { Tools } from "./tools.js";

const QUICK = 40; // milliseconds; a slower search waits for the end of a stroke

/**
 * @typedef {object} Setting
 * @property {Note[]} notes
 * @property {boolean} canMend
 * @property {((viewer: Viewer) => Promise<Answer>) | null} solve null if there is only a picture to look at
 * @property {Actions["onCure"]} [onCure]
 * @property {(sheet: Sheet) => void} [paintMore]
 */

/** @param {MazeData} data */
export async function loadScene(data) {
  const loadImage = async (/** @type {string} */ src) => {
    const image = element("img", { src });
    await image.decode();
    return createImageBitmap(image);
  };
  const [maze, image] = await Promise.all([Maze.load(data), data.picture ? loadImage(data.picture.url) : null]);
  return new Scene(geometryOf(maze), image);
}

export class Viewer {
  life = new AbortController();
  /** @type {Answer?} */
  answer = null;
  /** @type {Note[]} On the last thing that was tried. They go with the next answer. */
  passing = [];
  time = 0;
  isSolving = false;
  isStale = false;
  /** @type {Map<number, string>} By the version of the walls. */
  tags = new Map();
  /** @type {Set<string>} */
  downloaded = new Set();

  /** @param {Scene} scene @param {Setting} setting */
  constructor(scene, setting) {
    const { maze, geometry } = scene;
    const { signal } = this.life;
    this.scene = scene;
    this.maze = maze;
    this.setting = setting;
    /** @type {Actions} */
    this.actions = { onPlace: (numbers) => this.goTo(maze.cellNamed(numbers)), onCure: setting.onCure };
    byId("board").style.setProperty("--aspect", String(geometry.height / geometry.width));
    this.board = new Board(byId("board"), geometry, (sheet) => this.paint(sheet), signal);
    this.tools = new Tools(geometry, (isFinished) => this.edited(isFinished), signal);
    this.tools.canMend = setting.canMend;
    this.tools.choose(maze.ends.start.length && !maze.ends.goal.length ? "goal" : "start");
    makeInteractive([this.board], this.tools);
    this.listen(signal);
    const swatches = scene.legend().map(({ className, text }) => {
      const entry = element("span");
      entry.append(element("i", { className }), text);
      return entry;
    });
    byId("legend").replaceChildren(...swatches);
    byId("overlay-label").hidden = !scene.image;
    document.body.toggleAttribute("data-can-mend", setting.canMend);
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const { board, tools, maze } = this;
    const brush = inputById("brush");
    const hasBrush = maze.unit === "pixel" || Boolean(maze.data.metres);
    const setBrush = () => {
      tools.brush = Math.floor(2 ** brush.valueAsNumber - 1) + 0.4;
      byId("width").textContent = count(2 * Math.floor(tools.brush) + 1, maze.unit);
    };
    brush.valueAsNumber = hasBrush ? Math.log2(1 + (maze.data.corridor ?? 10) / 10) : 0;
    brush.oninput = setBrush;
    setBrush();
    byId("brush-label").hidden = !hasBrush;
    byId("overlay").onchange = () => board.redraw();
    byId("swap").onclick = () => tools.swap();
    byId("copy").onclick = async () => {
      getSelection()?.selectAllChildren(byId("command"));
      await navigator.clipboard.writeText(byId("command").textContent);
      byId("copy").textContent = "Copied";
    };
    const zoom = (/** @type {KeyboardEvent} */ event) => {
      const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
      if (factor && !event.ctrlKey && !event.metaKey && !isTyping(event)) board.zoomBy(factor);
    };
    addEventListener("keydown", zoom, { signal });
  }

  /** For a mended file's name. */
  get tag() {
    const tag = this.tags.get(this.maze.version) ?? newTag();
    this.tags.set(this.maze.version, tag);
    return tag;
  }

  get missingEnds() {
    return END_NAMES.filter((name) => !this.maze.ends[name].length);
  }

  /** @param {number} cell */
  goTo(cell) {
    const { board } = this;
    if (cell < 0) return;
    board.cursor = cell;
    board.zoomBy(40 / board.corridorSize());
    board.revealCursor(0.5);
    board.canvas.focus({ preventScroll: true });
  }

  /** @param {Sheet} sheet */
  paint(sheet) {
    this.scene.paint(sheet, this.board, inputById("overlay").checked);
    this.setting.paintMore?.(sheet);
  }

  /** @param {boolean} isFinished */
  edited(isFinished) {
    if (isFinished || (this.time < QUICK && this.tools.tool !== "crop")) this.solve();
    this.board.redraw();
  }

  /** One question is out at a time, and only the answer to the latest is worded. */
  async solve() {
    const { solve } = this.setting;
    this.isStale = true;
    if (this.isSolving || !solve) return;
    this.isSolving = true;
    await whileBusy(async () => {
      try {
        await null; // a click is a stroke and its end, and asks once
        while (this.isStale && !this.life.signal.aborted) {
          const began = performance.now();
          this.isStale = false;
          const answer = await solve(this);
          if (this.life.signal.aborted) break;
          this.scene.show(answer);
          this.time = performance.now() - began;
          this.answer = answer;
          this.board.redraw();
          if (!this.isStale) this.report([]);
        }
      } finally {
        this.isSolving = false; // at once, or a question that came in between would be lost
      }
    });
  }

  /** @param {string} name */
  markDownloaded(name) {
    this.downloaded.add(name);
    this.tools.markSaved();
    this.report();
  }

  report(passing = this.passing) {
    const { maze, answer, missingEnds, actions } = this;
    const isOver = {
      ends: !missingEnds.length,
      placed: END_NAMES.every((name) => maze.isPlaced(name)),
      mended: maze.changed.size > 0,
    };
    this.passing = passing;
    const notes = this.setting.notes.filter(({ until }) => !(until && isOver[until]));
    showNotes(
      [...passing, ...(answer?.notes ?? []), ...notes],
      this.setting.solve ? actions : { onCure: actions.onCure },
    );
    if (!answer) return;
    byId("result").textContent = answer.result ?? `Place the ${missingEnds.join(" and the ")}.`;
    const details = answer.details.map((text) => {
      const line = element("p");
      line.append(...piecesOf(text, actions));
      return line;
    });
    byId("details").replaceChildren(...details);
    showCommand(byId("command"), answer.command);
    byId("same").hidden = missingEnds.length > 0; // the command would take a usual end in its place
    byId("copy").textContent = "Copy";
    byId("needed").hidden = !answer.needs || this.downloaded.has(answer.needs);
  }
}
