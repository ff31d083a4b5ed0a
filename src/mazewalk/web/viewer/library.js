// Asks the library, over the one connection that also keeps the command running.

const STOPPED = "mazewalk view has stopped, so this page can answer no more. Run it again.";

/** The library's own refusal, in words for the user. */
export class Refusal extends Error {}

export class Library {
  socket = new WebSocket(`ws://${location.host}${location.pathname}library`);
  /** @type {((reply: { error?: string }) => void)[]} The replies come in order. */
  waiting = [];
  isReady = new Promise((done) => {
    this.socket.onopen = this.socket.onerror = done;
  });

  /** @param {(message: string) => void} onStop */
  constructor(onStop) {
    this.socket.onmessage = ({ data }) => this.waiting.shift()?.(JSON.parse(data));
    this.socket.onclose = () => {
      for (const hear of this.waiting.splice(0)) hear({ error: STOPPED });
      onStop(STOPPED);
    };
  }

  /** @param {"open" | "read" | "answer" | "download"} ask @param {object} question @returns {Promise<any>} */
  async ask(ask, question) {
    await this.isReady;
    if (this.socket.readyState !== WebSocket.OPEN) throw new Refusal(STOPPED);
    this.socket.send(JSON.stringify({ ask, ...question }));
    const reply = await new Promise((hear) => this.waiting.push(hear));
    if (reply.error) throw new Refusal(reply.error);
    return reply;
  }
}

/** @param {File} file @returns {Promise<string>} */
export function inBase64(file) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => fail(new Refusal(`${file.name} cannot be read. If it is a folder, open the files in it.`));
    reader.readAsDataURL(file);
  });
}
