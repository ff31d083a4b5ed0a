// The tools of the viewer, which add cropping to the editor's.

/** @import { Stroke } from "../editor.js" */
import { Editor } from "../editor.js";
import { nearestCell } from "../geometry.js";
import { END_NAMES } from "../maze.js";
import { byId, clamp, distance } from "../page.js";

const SMALLEST_CROP = 8; // pixels a side
/** @type {Record<string, string>} */
const HINTS = {
  build: "Draw where a wall was lost.",
  erase: "Draw where a wall was invented.",
  crop: "Drag a box round the maze.",
  pan: "Drag to pan.",
};

export class Tools extends Editor {
  /** @type {number[]?} The box that is being dragged: left, top, right and bottom. */
  box = null;
  /** @type {(box: number[]) => void} */
  onCrop = () => {};
  /** @type {(point: Pair) => boolean} Takes a click for itself, if it returns true. */
  onClick = () => false;

  /** In a picture an end moves to the floor, as it does in the command. @param {Pair} point */
  floorAt(point) {
    const { geometry, maze } = this;
    const { corridor, landmarks = [] } = maze.data;
    const cell = super.floorAt(point);
    if (!corridor) return cell;
    const [landmark] = landmarks
      .filter((it) => distance(it.centre, point) <= it.radius + 1)
      .sort((one, other) => distance(one.centre, point) - distance(other.centre, point));
    if (landmark && !maze.walls[landmark.cell] && (cell < 0 || !landmark.isDoor)) return landmark.cell;
    return cell >= 0 ? cell : nearestCell(geometry, point, corridor, (it) => !maze.walls[it]);
  }

  /** @param {Pair} point */
  click(point) {
    const { tool, maze } = this;
    if (this.onClick(point)) return;
    if (tool !== "start" && tool !== "goal") return super.click(point);
    const [cell, other] = [this.floorAt(point), tool === "start" ? "goal" : "start"];
    if (cell < 0) {
      byId("hint").textContent = `The ${tool} must be on the floor.`;
    } else if (maze.endAt(cell) === other) {
      byId("hint").textContent = `The ${other} is there. Swap exchanges the two.`;
    } else {
      super.click(point);
      this.choose(tool === "goal" && !maze.ends.start.length ? "start" : "goal");
    }
  }

  /** @param {string} tool */
  choose(tool) {
    super.choose(tool);
    const verb = matchMedia("(hover: none)").matches ? "Tap" : "Click";
    byId("hint").textContent = HINTS[tool] ?? `${verb} to place the ${tool}. Drag to pan.`;
  }

  /** @param {string} tool @param {Pair} point @param {number} [held] @returns {Stroke} */
  begin(tool, point, held) {
    if (tool !== "crop") return super.begin(tool, point, held);
    const size = [this.geometry.width, this.geometry.height];
    return (next) => {
      this.box = [Math.min, Math.max].flatMap((pick) =>
        size.map((side, axis) => Math.round(clamp(pick(point[axis], next[axis]), 0, side))),
      );
      this.onChange(false);
    };
  }

  finish(history = this.done) {
    const { box } = this;
    this.box = null;
    if (this.edit) this.choose(this.tool); // which puts its hint back
    super.finish(history);
    if (!box) return;
    this.onChange(false);
    if (history === this.done && Math.min(box[2] - box[0], box[3] - box[1]) >= SMALLEST_CROP) this.onCrop(box);
  }

  swap() {
    const { start, goal } = this.maze.ends;
    this.open();
    this.place({ start: [...goal], goal: [...start] });
    this.finish();
  }

  /**
   * Takes over the edits and their history from another reading of the same grid.
   * @param {Tools} old @param {EndName[]} typed ends that have just been typed, and so are no longer placed
   */
  carryOver({ mends, placed, done, undone, saved }, typed) {
    Object.assign(this, { done, undone, saved });
    for (const [cell, mend] of mends) this.set(cell, mend);
    this.place({ ...placed, ...Object.fromEntries(typed.map((name) => [name, undefined])) });
    const lost = END_NAMES.find((name) => this.placed[name] && !this.maze.isPlaced(name));
    if (lost) byId("hint").textContent = `This reading has no floor where you placed the ${lost}. Place it again.`;
    this.showHistory();
  }

  /** Ends are quickly placed again. */
  hasUnsavedEdits() {
    return this.mends.size > 0 && super.hasUnsavedEdits();
  }
}
