// The page that `mazewalk view` serves. It opens files, and the library gives every answer.

/** @import { Maze } from "../maze.js" */
/** @import { Tools } from "./tools.js" */
import { isTyping } from "../editor.js";
import { END_NAMES, floatsOf, isSolid } from "../maze.js";
import { byId, bytesOf, download, given, inputById, newTag, unpacked } from "../page.js";
import { shading } from "../sheet.js";
import { otherMazeAt, paintBoxes, showControls } from "./controls.js";
import { inBase64, Library, Refusal } from "./library.js";
import { showNotes, whileBusy } from "./notes.js";
import { loadScene, Viewer } from "./viewer.js";

const NO_ANSWER = { details: [], notes: [], path: [], toRemove: [], hasReached: null, command: "", needs: null };
const DROP_MENDS = "Your mends have not been downloaded. Go on without them?";

/** Edits carry over between such readings. @param {Opened} one @param {Opened} other */
function areOfOneGrid(one, other) {
  const [a, b] = [one, other].map(({ maze, place }) => ({
    grid: [maze?.rows, maze?.cols, maze?.layers, maze?.unit, place?.number].join(),
    box: place?.box ?? [0, 0, Infinity, Infinity],
  }));
  return a.grid === b.grid && [0, 1].every((at) => a.box[at] < b.box[at + 2] && b.box[at] < a.box[at + 2]);
}

/** @param {unknown} error @returns {Note} */
function noteOf(error) {
  if (!(error instanceof Refusal)) throw error;
  return { kind: "error", parts: [error.message] };
}

class App {
  library = new Library((message) => {
    document.body.toggleAttribute("data-stopped", true);
    byId("stopped").textContent = message;
  });
  /** @type {Opened?} */
  opened = null;
  /** @type {Viewer?} */
  viewer = null;
  /** @type {{ tools: Tools, opened: Opened }?} The last maze. Its edits outlast a reading that is refused. */
  edited = null;
  /** @type {File?} It is on no disk, so the command needs it to be downloaded. */
  pasted = null;
  isUpload = false;
  isReading = false;
  /** Readings are shown in the order asked. */
  queue = Promise.resolve();

  constructor() {
    const [chooser, flags] = [inputById("files"), inputById("flags")];
    byId("open").onclick = byId("choose").onclick = () => chooser.click();
    chooser.onchange = () => {
      this.open([...(chooser.files ?? [])]);
      chooser.value = ""; // or the same file could not be chosen again
    };
    byId("flags-form").onsubmit = (event) => {
      event.preventDefault();
      const typed = END_NAMES.filter((name) => flags.value.includes(`--${name}`));
      this.read(flags.value, typed);
    };
    byId("get-drawing").onclick = () => this.download({ drawing: inputById("drawing").value });
    byId("get-maze").onclick = () => this.download({ format: inputById("format").value });
    byId("get-needed").onclick = () => this.downloadNeeded();
    for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(name, (event) => {
        event.preventDefault();
        document.body.toggleAttribute("data-dropping", name === "dragover");
        if (name === "drop") this.take(event.dataTransfer, false);
      });
    }
    addEventListener("dragstart", (event) => event.preventDefault()); // the page's own text is no maze
    addEventListener("paste", (event) => isTyping(event) || this.take(event.clipboardData, true));
    addEventListener("beforeunload", (event) => this.edited?.tools.hasUnsavedEdits() && event.preventDefault());
  }

  /** @param {DataTransfer?} data @param {boolean} isPasted */
  take(data, isPasted) {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
    // A spreadsheet copies its cells as text, and as a picture of them too.
    const isText = text && (!files.length || text.includes("\t"));
    if (isText) this.open([new File([text], `pasted-${newTag()}.txt`)], true);
    // A copied picture has this name, and a copied file its own.
    else if (isPasted && files[0]?.name === "image.png") this.open([new File(files, `pasted-${newTag()}.png`)], true);
    else this.open(files);
  }

  /** @param {() => Promise<void>} work */
  attempt(work) {
    const show = (/** @type {unknown} */ error) => {
      if (this.viewer) this.viewer.report([noteOf(error)]);
      else showNotes([noteOf(error), ...(this.opened?.notes ?? [])], { onCure: (cure) => this.cure(cure) });
    };
    const earlier = this.queue;
    this.queue = whileBusy(() => earlier.then(work, work).catch(show));
    return this.queue;
  }

  /** @param {() => Promise<void>} work */
  attemptReading(work) {
    return this.attempt(async () => {
      this.isReading = true;
      await work().finally(() => {
        this.isReading = false;
        return this.viewer?.solve();
      });
    });
  }

  /** @param {File[]} files */
  open(files, isPasted = false) {
    if (!files.length) return;
    this.attemptReading(async () => {
      const { mostBytes } = given.app;
      if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
        throw new Refusal(`The page opens up to ${mostBytes / 1e6} MB at once. For more, run mazewalk view FILE.`);
      }
      if (this.edited?.tools.hasUnsavedEdits() && !confirm(DROP_MENDS)) return;
      const contents = await Promise.all(files.map(async (file) => [file.name, await inBase64(file)]));
      const opened = await this.library.ask("open", { files: contents, flags: this.opened?.flags ?? "" });
      Object.assign(this, { edited: null, isUpload: true, pasted: isPasted ? files[0] : null });
      await this.show(opened);
    });
  }

  /** @param {string} flags @param {EndName[]} [typed] */
  read(flags, typed) {
    return this.attemptReading(async () => {
      const { edited } = this;
      /** @type {Opened} */
      const opened = await this.library.ask("read", { flags, near: edited?.opened.place });
      if (edited && !opened.isRefused && !areOfOneGrid(edited.opened, opened)) {
        if (edited.tools.hasUnsavedEdits() && !confirm(DROP_MENDS)) {
          return this.opened ? showControls(this.opened, (it) => this.read(it)) : undefined;
        }
        this.edited = null;
      }
      await this.show(opened, typed);
    });
  }

  /** @param {Exclude<Part, string>} cure */
  cure({ flags, typing }) {
    if (flags !== undefined) return void this.read(flags);
    inputById("flags").value = `${this.opened?.flags} ${typing} `.trimStart();
    inputById("flags").focus();
  }

  /** @param {Opened} opened @param {EndName[]} typed */
  async show(opened, typed = []) {
    const { name, notes, isRefused } = opened;
    const scene = opened.maze && (await loadScene(opened.maze));
    const [old, onCure] = [this.edited, this.cure.bind(this)];
    this.viewer?.life.abort();
    Object.assign(this, { opened, viewer: null });
    document.body.dataset.state = !name ? "empty" : !isRefused ? "maze" : scene ? "picture" : "text";
    byId("result").textContent = isRefused ? "It cannot be read as it is." : "";
    byId("folder").textContent = this.isUpload ? "Run it in the folder that holds the file." : "";
    byId("position").textContent = "";
    showControls(opened, (flags) => this.read(flags));
    if (!scene) {
      showNotes(notes, { onCure });
      return document.querySelector("#seen .named")?.scrollIntoView({ block: "nearest" });
    }
    /** @type {Viewer} */
    const viewer = new Viewer(scene, {
      notes,
      canMend: !isRefused,
      solve: isRefused ? null : (it) => this.solve(it, opened),
      onCure,
      paintMore: (sheet) => paintBoxes(sheet, opened, viewer.tools.box),
    });
    this.viewer = viewer;
    viewer.tools.onCrop = ([left, top, right, bottom]) =>
      this.read(`${opened.crop?.without} --crop ${[top, left, bottom, right]}`);
    viewer.tools.onClick = (point) => {
      const other = otherMazeAt(opened, point);
      if (other) this.read(other.flags);
      return Boolean(other);
    };
    if (isRefused) {
      viewer.tools.choose(opened.crop ? "crop" : "pan");
      return viewer.report();
    }
    this.edited = { tools: viewer.tools, opened };
    if (old) viewer.tools.carryOver(old.tools, typed);
  }

  /** All that the library needs to know. @param {Viewer} viewer @param {Opened} opened */
  question({ maze, tag }, { flags }) {
    const mended = [...maze.changed];
    return {
      flags,
      tag,
      placed: Object.fromEntries(END_NAMES.filter((it) => maze.isPlaced(it)).map((it) => [it, maze.ends[it]])),
      block: mended.filter((cell) => isSolid(maze.walls[cell])),
      unblock: mended.filter((cell) => !isSolid(maze.walls[cell])),
    };
  }

  /** @param {Viewer} viewer @param {Opened} opened @returns {Promise<Answer>} */
  async solve(viewer, opened) {
    const { maze, scene } = viewer;
    // The library may have another file by now.
    if (this.isReading) return viewer.answer ?? { ...NO_ANSWER, result: "" };
    try {
      const { path, reached, regrown, needs, ...answer } = await this.library.ask(
        "answer",
        this.question(viewer, opened),
      );
      if (regrown) {
        await takeClearance(maze, regrown);
        scene.shade = shading(maze);
      }
      const bits = reached && new Uint8Array(await unpacked(reached));
      return {
        ...answer,
        path: [...new Int32Array(await unpacked(path))],
        hasReached: bits && ((cell) => Boolean((bits[cell >> 3] >> (cell & 7)) & 1)),
        needs: needs ?? this.pasted?.name ?? null,
      };
    } catch (error) {
      return { ...NO_ANSWER, result: "There is no answer.", notes: [noteOf(error)] };
    }
  }

  /** @param {{ drawing?: string, format?: string }} wanted */
  download(wanted) {
    const { viewer, opened } = this;
    if (!viewer || !opened) return;
    this.attempt(async () => {
      const { name, content, notes } = await this.library.ask("download", {
        ...this.question(viewer, opened),
        ...wanted,
      });
      download(name, bytesOf(content));
      if (wanted.format) viewer.markDownloaded(name);
      viewer.report(notes);
    });
  }

  downloadNeeded() {
    const { viewer, pasted } = this;
    const format = this.opened?.formats.find((it) => it.isPlainest)?.name;
    if (viewer?.maze.changed.size) return this.download({ format });
    if (!pasted) return;
    download(pasted.name, pasted);
    viewer?.markDownloaded(pasted.name);
  }
}

/** The room that a body needs round the walls, as they now are. @param {Maze} maze @param {Cells} cells */
async function takeClearance(maze, cells) {
  const kinds = new Uint8Array(await unpacked(cells.walls));
  maze.regrownCosts = await floatsOf(cells.costs);
  kinds.forEach((kind, cell) => {
    if (!isSolid(kind) && !isSolid(maze.walls[cell])) maze.walls[cell] = kind;
  });
}

const app = new App();
// For the tests, and for the pictures in the docs.
Object.assign(window, { ready: app.read(given.app.flags).then(() => app) });
