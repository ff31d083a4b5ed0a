// Plays two searches side by side.

import { Editor, isTyping } from "../editor.js";
import { geometryOf } from "../geometry.js";
import { makeInteractive } from "../gestures.js";
import { END_NAMES, Maze } from "../maze.js";
import { byId, clamp, count, download, given, inputById, numberText, showCommand } from "../page.js";
import { endFlags, textFile } from "../text_file.js";
import { Panel } from "./panel.js";
import { Run } from "./run.js";

class Player {
  /** @type {Partial<Record<Method, Run>>} */
  runs = {};
  /** It outlasts an edit that shortens the search. It is Infinity at the end, which an edit does not leave. */
  wanted = 0;
  turn = 0;
  lastTurn = 0;
  turnsASecond = 1;
  /** @type {number?} */
  frame = null;
  pending = 0;
  isTabbing = false;

  /** @param {Maze} maze */
  constructor(maze) {
    const geometry = geometryOf(maze);
    const { methods, scale } = given.player;
    this.maze = maze;
    this.panels = methods.map((method) => new Panel(geometry, method, this.runOf.bind(this), () => this.searchAgain()));
    this.editor = new Editor(geometry, (isFinished) => this.edited(isFinished));
    this.editor.canPaintCosts = maze.stride === 1;
    this.editor.choose("wall");
    document.body.dataset.unit = maze.unit;
    document.body.style.setProperty("--scale", `linear-gradient(90deg, ${scale.map((it) => `rgb(${it})`)})`);
    const boards = this.panels.map(({ board }) => board);
    makeInteractive(boards, this.editor);
    this.listen();
    this.searchAgain();
    this.layOut();
    this.setSpeed(Math.max(1, Math.round(Math.log2(this.lastTurn / 20))));
  }

  listen() {
    byId("play").onclick = () => this.playOrPause();
    byId("forward").onclick = () => this.jumpTo(this.turn + 1);
    byId("back").onclick = () => this.jumpTo(this.turn - 1);
    byId("scrub").oninput = () => this.jumpTo(inputById("scrub").valueAsNumber);
    byId("speed").oninput = () => this.setSpeed(inputById("speed").valueAsNumber);
    byId("download").onclick = () => this.download();
    byId("cost").oninput = () => this.editor.choose("cost");
    addEventListener("pointerdown", () => {
      this.isTabbing = false;
    });
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("resize", () => this.layOut());
  }

  layOut() {
    document.documentElement.style.scrollPaddingTop = `${byId("playback").offsetHeight}px`;
    for (const { board } of this.panels) {
      board.frame.style.height = `${clamp(board.naturalHeight(), 90, Math.max(innerHeight - 410, 340))}px`;
      board.resize();
    }
  }

  /** @param {Method} method */
  runOf(method) {
    this.runs[method] ??= new Run(this.maze, method);
    return this.runs[method];
  }

  download() {
    const { maze } = this;
    const { extension, flags, holdsEnds, text } = textFile(maze);
    const needed = [...flags, ...(holdsEnds ? [] : END_NAMES.flatMap((name) => endFlags(maze, name)))];
    if (!holdsEnds && maze.data.first) needed.push("--from-one");
    download(`${maze.hasCosts() ? "maze-with-costs" : "maze"}.${extension}`, text());
    this.editor.markSaved();
    byId("loses").textContent = given.player.loses;
    byId("needs").hidden = !needed.length;
    showCommand(byId("flags"), needed.join(" "));
    byId("downloaded").hidden = !needed.length && !given.player.loses;
  }

  /** During a stroke, once a frame is enough. @param {boolean} isFinished */
  edited(isFinished) {
    cancelAnimationFrame(this.pending);
    if (isFinished) {
      this.runs = {};
      this.searchAgain();
      byId("downloaded").hidden = true;
    } else {
      this.pending = requestAnimationFrame(() => this.edited(true));
    }
  }

  searchAgain() {
    const hasCosts = this.maze.hasCosts();
    const { steps, cost } = this.runOf(hasCosts ? "dijkstra" : "bfs");
    const found = hasCosts ? `Cheapest path: cost ${numberText(cost)}` : `Shortest path: ${count(steps, "step")}`;
    for (const panel of this.panels) panel.searchAgain();
    byId("result").textContent = steps < 0 ? "No path" : found;
    this.lastTurn = Math.max(...this.panels.map(({ run }) => run.turns));
    inputById("scrub").max = String(this.lastTurn);
    this.show();
  }

  show() {
    this.turn = inputById("scrub").valueAsNumber = Math.min(this.wanted, this.lastTurn);
    byId("turn").textContent = `${this.turn} / ${this.lastTurn}`;
    for (const panel of this.panels) panel.show(this.turn);
  }

  /** @param {number} turn */
  goTo(turn) {
    this.wanted = turn >= this.lastTurn ? Infinity : Math.max(turn, 0);
    this.show();
  }

  /** @param {number} turn */
  jumpTo(turn) {
    this.pause();
    this.goTo(turn);
  }

  /** @param {number} level */
  setSpeed(level) {
    inputById("speed").valueAsNumber = level;
    this.turnsASecond = 2 ** inputById("speed").valueAsNumber;
    byId("pace").textContent = `${this.turnsASecond.toLocaleString("en")} / s`;
  }

  /** A screen reader waits for the sentences while they fly past. @param {boolean} isPlaying */
  showPlaying(isPlaying) {
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    for (const panel of this.panels) panel.part(".sentence").ariaBusy = String(isPlaying);
  }

  pause() {
    cancelAnimationFrame(this.frame ?? 0);
    this.frame = null;
    this.showPlaying(false);
  }

  playOrPause() {
    if (this.frame !== null) return this.pause();
    if (this.turn === this.lastTurn) this.goTo(0);
    this.showPlaying(true);
    /** @type {number?} */
    let before = null;
    let owed = 1;
    const advance = (/** @type {number} */ now) => {
      owed += (Math.min(now - (before ?? now), 100) / 1000) * this.turnsASecond;
      before = now;
      if (owed >= 1) this.goTo(this.turn + Math.floor(owed));
      owed %= 1;
      if (this.turn === this.lastTurn) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    const turns = { ArrowRight: 1, ArrowLeft: -1, ".": 1, ",": -1, Home: -Infinity, End: Infinity }[key];
    const levels = { "+": 1, "=": 1, "-": -1 }[key];
    // A control that was reached by keyboard keeps its own keys.
    const owners = key === " " ? "button, select" : key.length > 1 ? "select, #speed" : null;
    const isOwned = this.isTabbing && owners && target instanceof Element && target.matches(owners);
    if (key === "Tab") this.isTabbing = true;
    if (isOwned || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (turns) this.jumpTo(this.turn + turns);
    else if (levels) this.setSpeed(inputById("speed").valueAsNumber + levels);
    else if (key === " ") this.playOrPause();
    else return;
    event.preventDefault();
  }
}

// For the tests, and for the pictures in the docs.
Object.assign(window, { ready: Maze.load(given.player.maze).then((maze) => new Player(maze)) });
