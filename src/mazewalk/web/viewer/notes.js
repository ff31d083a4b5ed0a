// Notes beside the maze. A place in one is a button that goes there, and a cure is a button that takes it.

import { byId, element } from "../page.js";

/** @typedef {{ onPlace?: (numbers: number[]) => void, onCure?: (cure: Exclude<Part, string>) => void }} Actions */

/** @param {Part} part @param {Actions} actions @returns {(string | HTMLElement)[]} */
export function piecesOf(part, { onPlace, onCure }) {
  if (typeof part !== "string") {
    return [element("button", { textContent: part.text, className: "cure", onclick: () => onCure?.(part) })];
  }
  return part.split(/(\(\d+(?:,\d+){1,2}\))/).map((textContent, at) => {
    const onclick = () => onPlace?.(textContent.slice(1, -1).split(",").map(Number));
    const isPlace = onPlace && at % 2;
    return isPlace ? element("button", { textContent, className: "place", title: "Go there", onclick }) : textContent;
  });
}

/** @param {Note[]} notes @param {Actions} actions */
export function showNotes(notes, actions) {
  const items = notes.map(({ kind, parts }) => {
    const item = element("li", { className: kind });
    item.append(...parts.flatMap((part) => piecesOf(part, actions)));
    return item;
  });
  byId("notes").replaceChildren(...items);
}

let jobs = 0;

/** Marks the page as busy until the work is done. @template Result @param {() => Promise<Result>} work */
export async function whileBusy(work) {
  document.body.toggleAttribute("data-busy", ++jobs > 0);
  try {
    return await work();
  } finally {
    document.body.toggleAttribute("data-busy", --jobs > 0);
  }
}
