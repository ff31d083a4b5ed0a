// What the mouse, fingers and keys do on a board.

/** @import { Board } from "./board.js" */
/** @import { Editor, Stroke } from "./editor.js" */
import { END_NAMES } from "./maze.js";
import { byId, clamp, distance, inputById } from "./page.js";

const SLACK = 6; // pixels that a click or a tap may move
const LONG_PRESS = 400; // milliseconds, after which a finger draws
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowRight: [0, 1] };

/**
 * @typedef {object} Press
 * @property {Pair} place
 * @property {boolean} canEdit
 * @property {{ tool: EndName, held: number } | undefined} end
 * @property {Stroke} [follow] once it is more than a click
 * @property {boolean} [draws]
 * @property {number} [timer]
 * @property {number} [drawsFrom]
 */

/** @param {Board} board @param {number} cell */
function showPosition(board, cell) {
  byId("position").textContent = cell < 0 ? "" : board.maze.describe(cell);
}

/** An end can be dragged by its mark, which may be wider than its cell. @param {Board} board @param {Pair} place */
function heldEnd(board, place) {
  const under = board.cellAt(place);
  for (const tool of END_NAMES) {
    const held = board.maze.ends[tool].find(
      (cell) => cell === under || distance(board.placeOf(cell), place) < board.endSize() / 2,
    );
    if (held !== undefined) return { tool, held };
  }
}

/** A press is a click until it moves. Then it drags an end, draws or pans. @param {Board} board @param {Editor} editor */
function followPointers(board, editor) {
  const { canvas } = board;
  /** @type {Map<number, Pair>} */
  const places = new Map();
  /** @type {Press?} */
  let press = null;

  const draw = (/** @type {Press} */ it) => {
    const extend = editor.begin(it.end?.tool ?? editor.tool, board.pointAt(it.place), it.end?.held);
    it.draws = true;
    it.follow = (place) => extend(board.pointAt(place));
  };
  /** @type {(place: Pair, before: Pair, other: Pair) => void} */
  const pinch = (place, before, other) => {
    const middle = before.map((at, axis) => (at + other[axis]) / 2);
    board.zoomBy(Math.max(distance(place, other), 1) / Math.max(distance(before, other), 1), middle);
    board.panBy((place[0] - before[0]) / 2, (place[1] - before[1]) / 2);
  };
  const release = (/** @type {PointerEvent} */ event) => {
    if (!places.delete(event.pointerId) || !press) return;
    clearTimeout(press.timer);
    if (event.type === "pointerup" && !press.follow && press.canEdit) editor.click(board.pointAt(press.place));
    editor.finish();
    showPosition(board, board.cellAt(press.place));
    press = null;
  };

  canvas.addEventListener("pointerdown", (event) => {
    const place = board.placeAt(event);
    places.set(event.pointerId, place);
    canvas.setPointerCapture(event.pointerId);
    clearTimeout(press?.timer);
    if (places.size > 1) {
      press = null;
      return editor.abandon();
    }
    const canEdit = event.button === 0 && !event.shiftKey && editor.tool !== "pan";
    const end = canEdit && (!editor.draws || editor.tool === "wall") ? heldEnd(board, place) : undefined;
    press = { place, canEdit, end };
    if (!canEdit || !editor.draws || end) return;
    // The tool that is there from the first must let a finger scroll.
    if (event.pointerType !== "touch" || editor.tool !== "wall") return draw(press);
    press.timer = setTimeout(draw, LONG_PRESS, press);
    press.drawsFrom = event.timeStamp + LONG_PRESS; // on a busy page the timer may be late
  });
  canvas.addEventListener("pointermove", (event) => {
    const place = board.placeAt(event);
    const before = places.get(event.pointerId);
    const other = [...places.values()].find((it) => it !== before);
    if (before) places.set(event.pointerId, place);
    if (before && other) return pinch(place, before, other);
    showPosition(board, board.cellAt(place));
    const it = press;
    if (!it) return canvas.classList.toggle("over-end", Boolean(heldEnd(board, place)));
    if (!it.follow) {
      if (distance(place, it.place) < SLACK) return;
      clearTimeout(it.timer);
      if (it.end || event.timeStamp >= (it.drawsFrom ?? Infinity)) draw(it);
      else it.follow = (to) => board.panBy(to[0] - it.place[0], to[1] - it.place[1]);
    }
    for (const to of [...(event.getCoalescedEvents?.() ?? []), event].map((each) => board.placeAt(each))) {
      it.follow?.(to);
      it.place = to;
    }
  });
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && showPosition(board, -1));
  // Otherwise the browser scrolls the page, or pinches it back out.
  const claimTouch = (/** @type {TouchEvent} */ event) => {
    const isPinch = event.touches.length > 1;
    const isOurs = isPinch ? (visualViewport?.scale ?? 1) <= 1 : press?.end || press?.draws || board.isZoomed;
    if (isOurs && event.cancelable) event.preventDefault();
  };
  canvas.addEventListener("touchmove", claimTouch, { passive: false });
  // The arrow keys stay with the page until the maze is reached by Tab.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus(); // in a notebook, the page is a frame
  });
  canvas.addEventListener("contextmenu", (event) => press && event.preventDefault());
}

/** The wheel alone belongs to the page, if that can scroll. A touchpad's pinch comes with Ctrl. @param {Board} board */
function followWheel(board) {
  const zoom = (/** @type {WheelEvent} */ event) => {
    const pageScrolls = window !== window.top || document.documentElement.scrollHeight > innerHeight + 1;
    if (pageScrolls && !event.ctrlKey && !event.metaKey) return;
    const turned = event.deltaY * (event.deltaMode ? 30 : 1);
    const isPinch = event.ctrlKey && Math.abs(turned) < 50;
    board.zoomBy(Math.exp(-clamp(turned, -200, 200) / (isPinch ? 100 : 300)), board.placeAt(event));
    event.preventDefault();
  };
  board.canvas.addEventListener("wheel", zoom, { passive: false });
}

/** @param {Board} board @param {Editor} editor */
function followKeys(board, editor) {
  const { canvas, maze, geometry } = board;
  const here = () => geometry.centre(board.cursor);
  /** @type {Stroke?} */
  let stroke = null;

  // Where cells are tiny it moves several, and between rooms it skips the posts.
  const step = (/** @type {Pair} */ [down, right]) => {
    const size = board.view.scale * geometry.pitch;
    const far = size >= 2 || (maze.unit !== "pixel" && size >= 1) ? 1 : Math.ceil(6 / size);
    const row = maze.rowOf(board.cursor);
    const col = maze.colOf(board.cursor);
    const landings = [far, far + 1].map((by) =>
      maze.cellAt(clamp(row + by * down, 0, maze.rows - 1), clamp(col + by * right, 0, maze.cols - 1)),
    );
    board.cursor = landings.find((cell) => maze.isPoint(cell) || maze.canBeWall(cell)) ?? board.cursor;
  };
  const actionFor = (/** @type {string} */ key) => {
    if (key in ARROWS) return () => step(ARROWS[key]);
    if (/^[1-9]$/.test(key) && editor.canPaintCosts) {
      return () => {
        inputById("cost").value = key;
        editor.apply("cost", here());
      };
    }
    return {
      enter: () => editor.tool === "pan" || editor.click(here()),
      w: () => editor.apply("wall", here()),
      s: () => editor.apply("start", here()),
      g: () => editor.apply("goal", here()),
      z: () => board.zoomBy(2),
      x: () => board.zoomBy(0.5),
      escape: () => canvas.blur(),
    }[key === " " ? "enter" : key.toLowerCase()];
  };
  const endStroke = () => {
    if (stroke) editor.finish();
    stroke = null;
  };
  const announce = () => {
    board.revealCursor();
    showPosition(board, board.cursor);
    byId("announcement").textContent = maze.describe(board.cursor);
  };

  canvas.addEventListener("keydown", (event) => {
    const action = actionFor(event.key);
    const draws = event.key in ARROWS && event.shiftKey;
    if (!draws) endStroke();
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (draws) stroke ??= editor.begin(editor.draws ? editor.tool : "wall", here());
    action();
    stroke?.(here());
    announce();
  });
  canvas.addEventListener("keyup", (event) => event.key === "Shift" && endStroke());
  canvas.addEventListener("blur", endStroke);
  // After the browser's own scroll to the canvas.
  canvas.addEventListener("focus", () => requestAnimationFrame(announce));
}

/** The boards show the same part of the maze. @param {Board[]} boards @param {Editor} editor */
export function makeInteractive(boards, editor) {
  for (const board of boards) {
    followPointers(board, editor);
    followWheel(board);
    followKeys(board, editor);
    board.onMove = (view) => {
      for (const other of boards) other.look(view);
    };
  }
  for (const [id, factor] of Object.entries({ "zoom-in": 2, "zoom-out": 0.5, fit: 0 })) {
    byId(id).onclick = () => boards[0].zoomBy(factor);
  }
}
