// What the mouse, fingers and keys do on a board.

const SLACK = 6; // pixels that a click or a tap may move
const LONG_PRESS = 400; // milliseconds, after which a finger draws

function showPosition(board, cell) {
  byId("position").textContent = cell < 0 ? "" : board.maze.describe(cell);
}

// An end can be dragged by its mark, which may be wider than its cell.
function endAt(board, place) {
  const { maze } = board;
  const under = board.geometry.cellAt(...board.pointAt(place));
  const isThere = (cell) =>
    cell === under || Math.hypot(...board.placeOf(cell).map((at, axis) => at - place[axis])) < board.endSize() / 2;
  const held = maze.starts.find(isThere) ?? maze.goals.find(isThere);
  return held === undefined ? null : { held, tool: maze.starts.includes(held) ? "start" : "goal" };
}

// A press is a click until it moves. Then it drags an end, draws or pans.
function followPointers(board, editor) {
  const { canvas } = board;
  const places = new Map();
  let press = null;

  const draw = () => {
    const extend = editor.begin(press.end?.tool ?? editor.tool, board.pointAt(press.place), press.end?.held);
    Object.assign(press, { draws: true, follow: (place) => extend(board.pointAt(place)) });
  };
  const pinch = (place, before, other) => {
    const span = (one) => Math.max(Math.hypot(one[0] - other[0], one[1] - other[1]), 1);
    board.zoomBy(
      span(place) / span(before),
      before.map((at, axis) => (at + other[axis]) / 2),
    );
    board.panBy((place[0] - before[0]) / 2, (place[1] - before[1]) / 2);
  };
  const release = (event) => {
    if (!places.delete(event.pointerId) || !press) return;
    clearTimeout(press.timer);
    if (event.type === "pointerup" && !press.follow && press.canEdit) editor.click(board.pointAt(press.place));
    editor.finish();
    showPosition(board, board.geometry.cellAt(...board.pointAt(press.place)));
    press = null;
  };

  canvas.addEventListener("pointerdown", (event) => {
    const place = board.placeAt(event);
    const isTouch = event.pointerType === "touch";
    places.set(event.pointerId, place);
    canvas.setPointerCapture(event.pointerId);
    clearTimeout(press?.timer);
    if (places.size > 1) {
      press = null;
      return editor.abandon();
    }
    const canEdit = event.button === 0 && !event.shiftKey && editor.tool !== "pan";
    // The tool that is there from the first must let a finger scroll.
    const draws = canEdit && editor.draws && !(isTouch && editor.tool === "wall");
    press = { place, canEdit, end: canEdit && (!editor.draws || editor.tool === "wall") ? endAt(board, place) : null };
    if (draws && !press.end) draw();
    else if (canEdit && editor.draws && !press.end) {
      Object.assign(press, { timer: setTimeout(draw, LONG_PRESS), drawsFrom: event.timeStamp + LONG_PRESS });
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    const place = board.placeAt(event);
    const before = places.get(event.pointerId);
    if (before) places.set(event.pointerId, place);
    if (places.size === 2 && before) {
      return pinch(
        place,
        before,
        [...places.values()].find((other) => other !== place),
      );
    }
    showPosition(board, board.geometry.cellAt(...board.pointAt(place)));
    if (!press) return canvas.classList.toggle("over-end", Boolean(endAt(board, place)));
    if (!press.follow) {
      if (Math.hypot(place[0] - press.place[0], place[1] - press.place[1]) < SLACK) return;
      clearTimeout(press.timer);
      if (press.end || event.timeStamp >= press.drawsFrom) {
        draw();
      } // on a busy page the timer may be late
      else {
        press.follow = (to) => {
          board.panBy(to[0] - press.place[0], to[1] - press.place[1]);
        };
      }
    }
    const passed = event.getCoalescedEvents?.().map((each) => board.placeAt(each)) ?? [];
    for (const to of [...passed, place]) {
      press.follow(to);
      press.place = to;
    }
  });
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  // Otherwise the browser scrolls the page, or pinches it back out.
  canvas.addEventListener(
    "touchmove",
    (event) => {
      const isOurs =
        event.touches.length > 1 ? visualViewport.scale <= 1 : press?.end || press?.draws || board.isZoomed;
      if (isOurs && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );
  // The arrow keys stay with the page until the maze is reached by Tab.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement.blur();
    window.focus(); // in a notebook, the page is a frame
  });
  canvas.addEventListener("contextmenu", (event) => press && event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      const factor = Math.exp(
        -clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / (event.ctrlKey ? 100 : 300),
      );
      if (board.zoomBy(factor, board.placeAt(event)) || event.ctrlKey) event.preventDefault();
    },
    { passive: false },
  );
}

function followKeys(board, editor) {
  const { canvas, maze, geometry } = board;
  const ARROWS = { ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowRight: [0, 1] };
  const here = () => geometry.centre(board.cursor);
  let stroke = null;

  // Where cells are tiny it moves several, and between rooms it skips the posts.
  const step = ([down, right]) => {
    const size = board.view.scale * geometry.pitch;
    const far = size >= 2 || (maze.unit !== "pixel" && size >= 1) ? 1 : Math.ceil(6 / size);
    const row = maze.rowOf(board.cursor);
    const col = maze.colOf(board.cursor);
    const moved = (by) =>
      maze.cellAt(clamp(row + by * down, 0, maze.rows - 1), clamp(col + by * right, 0, maze.cols - 1));
    board.cursor =
      [moved(far), moved(far + 1)].find((cell) => maze.isPoint(cell) || maze.canBeWall(cell)) ?? board.cursor;
    board.reveal(board.cursor);
  };
  const actionFor = (key) => {
    if (/^[1-9]$/.test(key) && editor.canPaintCosts) return () => editor.paintCost(Number(key), here());
    return {
      enter: () => editor.tool === "pan" || editor.click(here()),
      w: () => editor.apply("wall", here()),
      s: () => editor.apply("start", here()),
      g: () => editor.apply("goal", here()),
      z: () => board.zoomBy(2, board.placeOf(board.cursor)),
      x: () => board.zoomBy(0.5, board.placeOf(board.cursor)),
      escape: () => canvas.blur(),
    }[key === " " ? "enter" : key.toLowerCase()];
  };
  const endStroke = () => {
    if (stroke) editor.finish();
    stroke = null;
  };
  const announce = () => {
    showPosition(board, board.cursor);
    byId("announcement").textContent = maze.describe(board.cursor);
  };

  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const action = arrow ? () => step(arrow) : actionFor(event.key);
    if (!(arrow && event.shiftKey)) endStroke();
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow && event.shiftKey) stroke ??= editor.begin(editor.draws ? editor.tool : "wall", here());
    action();
    stroke?.(here());
    announce();
  });
  canvas.addEventListener("keyup", (event) => event.key === "Shift" && endStroke());
  canvas.addEventListener("blur", endStroke);
  canvas.addEventListener("focus", announce);
}

// The boards show the same part of the maze.
function makeInteractive(boards, editor) {
  for (const board of boards) {
    followPointers(board, editor);
    followKeys(board, editor);
    board.onMove = (view) => boards.forEach((other) => other === board || other.look(view));
  }
  for (const [id, factor] of [
    ["zoom-in", 2],
    ["zoom-out", 0.5],
    ["fit", 0],
  ]) {
    byId(id).onclick = () => boards[0].zoomBy(factor);
  }
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries(given.colours)) style.setProperty(`--${name}`, css(colour));
}
