// The controls for how a file is read, and what was seen in one that is refused.

/** @import { Sheet } from "../sheet.js" */
import { byId, colours, element } from "../page.js";

/** @param {string} id @param {HTMLOptionElement[]} options */
function fill(id, options) {
  const menu = /** @type {HTMLSelectElement} */ (byId(id));
  menu.replaceChildren(...options);
  return menu;
}

/** @param {Opened} opened @param {(flags: string) => void} read */
export function showControls({ name, flags, switches, crop, mazes, drawings, formats, seen }, read) {
  const focused = document.activeElement?.id;
  document.title = name ? `${name} · mazewalk` : "mazewalk";
  byId("name").textContent = name ?? "mazewalk";
  Object.assign(byId("flags"), { value: flags });
  const boxes = switches.map(({ text, isOn, flags }) => {
    const [id, label] = [text.toLowerCase().replaceAll(" ", "-"), element("label")];
    label.append(element("input", { id, type: "checkbox", checked: isOn, onchange: () => read(flags) }), text);
    return label;
  });
  byId("switches").replaceChildren(...boxes);
  byId("crop").hidden = !crop;
  Object.assign(byId("uncrop"), { hidden: !crop?.isSet, onclick: () => crop && read(crop.without) });
  const chooser = fill(
    "mazes",
    mazes.map(({ text, flags, isChosen }) => new Option(text, flags, isChosen, isChosen)),
  );
  chooser.onchange = () => read(chooser.value);
  byId("mazes-label").hidden = !mazes.length;
  fill(
    "drawing",
    drawings.map((extension) => new Option(extension)),
  );
  fill(
    "format",
    formats.map(({ text, name, isPlainest }) => new Option(text, name, isPlainest, isPlainest)),
  );
  const lines = seen.map(({ number, text, isNamed }) =>
    element("li", { value: number, textContent: text, className: isNamed ? "named" : "" }),
  );
  byId("seen-lines").replaceChildren(...lines);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

/**
 * Outlines the crop, and the sheet's other mazes.
 * @param {Sheet} sheet @param {Opened} opened @param {number[]?} dragged
 */
export function paintBoxes(sheet, { crop, mazes }, dragged) {
  const outline = (/** @type {number[]} */ edges) => {
    sheet.box(edges, 4, colours.paper);
    sheet.box(edges, 2, colours.cursor, [6, 6]);
  };
  const shown = dragged ?? (crop?.isSet && crop.box);
  if (shown) outline(shown);
  for (const [index, { box, isChosen }] of mazes.entries()) {
    if (!box || isChosen) continue;
    const middle = sheet.placed([(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]);
    outline(box);
    sheet.spot(middle, 30, 0.5, colours.cursor, colours.paper);
    sheet.text(String(index), middle, 15, colours.paper);
  }
}

/** Another maze of the sheet. @param {Opened} opened @param {Pair} point */
export function otherMazeAt({ mazes }, [x, y]) {
  const under = mazes.filter(({ box }) => box && box[0] <= x && x < box[2] && box[1] <= y && y < box[3]);
  return under.some((it) => it.isChosen) ? undefined : under[0];
}
