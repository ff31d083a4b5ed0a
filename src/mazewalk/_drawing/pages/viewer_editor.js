// The tools of the viewer.

class ViewerEditor extends Editor {
  // In a picture an end moves to the floor, as it does in the command.
  floorAt(point) {
    const { geometry, maze } = this;
    const cell = super.floorAt(point);
    if (!given.corridor) return cell;
    const apart = ({ centre }) => Math.hypot(centre[0] - point[0], centre[1] - point[1]);
    const [landmark] = given.landmarks
      .filter((it) => apart(it) <= it.radius + 1)
      .sort((one, other) => apart(one) - apart(other));
    if (landmark && !maze.walls[landmark.cell] && (cell < 0 || !landmark.isDoor)) return landmark.cell;
    return cell >= 0 ? cell : nearestCell(geometry, point, given.corridor, (it) => !maze.walls[it]);
  }

  click(point) {
    const { tool, maze } = this;
    const isPlaced = super.click(point);
    if (isPlaced && tool === "start") this.choose("goal");
    if (isPlaced && tool === "goal" && !maze.starts.length) this.choose("start");
    if (!isPlaced && !this.draws && this.floorAt(point) < 0) {
      byId("hint").textContent = `The ${tool} must be on the floor.`;
    }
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

  finish(history) {
    if (given.radius && this.edit?.cells.length && !this.edit.isReplay) this.regrow();
    return super.finish(history);
  }

  // Works out again which cells are too close to a wall, around those that the edit changed.
  regrow() {
    const { maze } = this;
    // A disc may touch a wall's square or the map's edge, which lie half a cell before a centre.
    const radius = given.radius * (given.isDisc ? 1 - 1e-9 : 1 + 1e-9);
    const inset = given.isDisc ? 0.5 : 0;
    const squared = (cells) => Math.max(Math.abs(cells) - inset, 0) ** 2;
    const reach = Math.floor(Math.min(radius + inset, maze.rows + maze.cols));
    const changed = this.edit.cells.filter((_, at) => at % 3 === 0);
    const span = (lines, count) => [
      Math.max(lines.reduce((a, b) => Math.min(a, b)) - reach, 0),
      Math.min(lines.reduce((a, b) => Math.max(a, b)) + reach + 1, count),
    ];
    const [top, bottom] = span(
      changed.map((cell) => maze.rowOf(cell)),
      maze.rows,
    );
    const [left, right] = span(
      changed.map((cell) => maze.colOf(cell)),
      maze.cols,
    );
    const apart = new Float64Array(maze.rows); // from the column in hand to each row's nearest wall
    for (let col = left; col < right; col++) {
      for (let row = Math.max(top - reach, 0); row < Math.min(bottom + reach, maze.rows); row++) {
        const isWallAt = (by) => maze.isSolid(maze.cellAt(row, col + by));
        for (apart[row] = 0; apart[row] <= reach && !isWallAt(apart[row]) && !isWallAt(-apart[row]);) apart[row]++;
      }
      for (let row = top; row < bottom; row++) {
        let isClose = given.isDisc && Math.min(row, col, maze.rows - 1 - row, maze.cols - 1 - col) + inset <= radius;
        for (let by = -reach; by <= reach && !isClose; by++) {
          isClose = squared(by) + squared(apart[row + by]) <= radius ** 2;
        }
        const cell = maze.cellAt(row, col);
        if (!maze.isSolid(cell)) this.set(cell, isClose ? CLEARANCE : FLOOR, maze.costOf(cell));
      }
    }
  }
}
