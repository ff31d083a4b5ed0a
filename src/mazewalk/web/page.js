// Small helpers for both pages.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {Given} */
export const given = JSON.parse(byId("data").textContent);
export const { colours } = given;

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, values?: object) => HTMLElementTagNameMap[Tag]} */
export const element = (tag, values) => Object.assign(document.createElement(tag), values);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(one: Pair, other: Pair) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export function numberText(number) {
  if (Number.isInteger(number)) return String(number);
  return number >= 1e4 ? number.toFixed(2) : String(Number(number.toPrecision(6)));
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** @param {Packed} text */
export function unpacked(text) {
  return new Response(new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** For a file's name. A browser would number a second file of one name, and the command would miss it. */
export const newTag = () => Math.random().toString(36).slice(2, 7);

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

/** @param {HTMLElement} block @param {string} command */
export function showCommand(block, command) {
  // A browser would break a flag at its hyphens.
  const words = command.split(" ").flatMap((textContent) => [" ", element("span", { textContent })]);
  block.replaceChildren(...(words.length < 1000 ? words.slice(1) : [command]));
}

for (const [name, colour] of Object.entries(colours)) {
  document.documentElement.style.setProperty(`--${name}`, `rgb(${colour})`);
}
