// The page that `view -o` writes. It answers by itself, and says where that is less than the library does.

/** @import { Maze } from "../maze.js" */
import { Board } from "../board.js";
import { END_NAMES } from "../maze.js";
import { byId, clamp, count, download, element, given, numberText } from "../page.js";
import { Search } from "../search.js";
import { Sheet } from "../sheet.js";
import { endFlags, textFile } from "../text_file.js";
import { loadScene, Viewer } from "./viewer.js";

const LARGEST_DOWNLOAD = 16e6; // pixels; phones allow no larger canvas
const { saved } = given;
const isExact = saved.maze.rules.isClassic && !saved.maze.costs;

/** @type {{ key: string, search: Search }?} */
let last = null;

/** A search goes on from where it stopped, so moving the goal is quick. @param {Maze} maze */
function searchOf(maze) {
  const key = `${maze.version} ${maze.ends.start}`;
  // Which of several goals is the closest shows only while the search spreads.
  if (key !== last?.key || maze.ends.goal.length > 1) {
    last = { key, search: new Search(maze, isExact ? "bfs" : "dijkstra") };
  }
  return last.search;
}

/** @param {Search} search @param {number[]} path */
function resultText(search, path) {
  if (!path.length) return "There is no path. The start reaches only the blue part.";
  const { maze, rules, totals } = search;
  const { metres } = maze.data;
  const [steps, cost] = [path.length - 1, totals[path[path.length - 1]]];
  const parts = [count(steps / maze.stride, "step")];
  if (metres) {
    const stepTo = (/** @type {number} */ at) => rules.steps[search.landings(path[at]).indexOf(path[at + 1])];
    const length = path.slice(1).reduce((sum, _, at) => sum + (stepTo(at)?.distance ?? 0), 0);
    parts.push(`${(length * metres.scale).toFixed(2)} m`);
  }
  if (maze.costs || (cost !== steps && !metres)) parts.push(`cost ${numberText(cost)}`);
  return `The goal can be reached in ${parts.join(", ")}.`;
}

/** @param {Viewer} viewer */
function commandFor({ maze, tag }) {
  const isMended = maze.changed.size > 0;
  const isUntouched = !isMended && !END_NAMES.some((name) => maze.isPlaced(name));
  if (isUntouched && saved.asTyped) return { command: saved.asTyped, needs: null };
  const listed = END_NAMES.filter((name) => isMended || maze.isPlaced(name) || !saved.isMarked[name]);
  const { extension, flags } = textFile(maze);
  const needs = isMended ? `${saved.stem}-mended-${tag}.${extension}` : null;
  const words = needs ? ["mazewalk solve", needs, ...flags, saved.whenMended] : [saved.withoutEnds];
  return { command: [...words, ...listed.flatMap((name) => endFlags(maze, name))].filter(Boolean).join(" "), needs };
}

/** @param {Viewer} viewer @returns {Promise<Answer>} */
async function solveHere(viewer) {
  const { maze } = viewer;
  const search = viewer.missingEnds.length ? null : searchOf(maze);
  const path = search?.run() ?? [];
  const details = END_NAMES.filter((name) => maze.ends[name].length).map((name) => {
    const cells = maze.ends[name];
    const more = cells.length > 1 ? ` and ${(cells.length - 1).toLocaleString("en")} more` : "";
    return `${name === "start" ? "Start" : "Goal"}: ${maze.place(cells[0])}${more}`;
  });
  byId("folder").textContent = isExact ? "" : "It finds a path of the same cost, which may not be the one shown here.";
  return {
    result: search && resultText(search, path),
    details,
    notes: [],
    path,
    toRemove: [],
    hasReached: search && !path.length ? (cell) => search.hasReached(cell) : null,
    ...commandFor(viewer),
  };
}

/** @param {Viewer} viewer */
function downloadPicture({ scene, board, maze }) {
  const { width, height, pitch } = scene.geometry;
  const { corridor = 0, lattice, picture } = maze.data;
  const sheet = new Sheet(element("canvas"), scene.geometry);
  const enlarged = clamp(Math.floor(1200 / Math.max(width, height)), 1, Board.LARGEST_CELL / pitch);
  const scale = Math.min(corridor >= 10 || lattice ? 1 : enlarged, Math.sqrt(LARGEST_DOWNLOAD / width / height));
  const [extension, type] = picture?.url.startsWith("data:image/jpeg") ? ["jpg", "image/jpeg"] : ["png", "image/png"];
  sheet.begin({ scale, x: 0, y: 0 }, Math.round(width * scale), Math.round(height * scale), 1);
  scene.paint(sheet, board, false, Math.max(1, (Math.max(width, height) * scale) / 1000));
  sheet.canvas.toBlob((blob) => blob && download(`${saved.stem}-solved.${extension}`, blob), type);
}

async function begin() {
  document.body.dataset.state = "maze";
  document.body.toggleAttribute("data-saved", true);
  const viewer = new Viewer(await loadScene(saved.maze), { ...saved, solve: solveHere });
  const downloadMaze = () => {
    const { extension, text } = textFile(viewer.maze);
    const name = viewer.answer?.needs ?? `${saved.stem}-maze.${extension}`;
    download(name, text());
    viewer.markDownloaded(name);
  };
  byId("get-drawing").onclick = () => downloadPicture(viewer);
  byId("get-maze").onclick = byId("get-needed").onclick = downloadMaze;
  await viewer.solve();
  return { viewer };
}

// For the tests.
Object.assign(window, { ready: begin() });
