/* global ENGINE */

// Built as pisti.mjs, for other programs. pisti.d.mts says what it takes and gives.
import { start } from "./python.js";

export class InputError extends Error {
  name = "InputError";

  /** @param {{error: string, code: string, field: string | null}} refusal */
  constructor({ error, code, field }) {
    super(error);
    this.code = code;
    this.field = field;
  }
}

/** @type {typeof import("./pisti.mjs").load} */
export async function load({ language = "en", engine = new URL(ENGINE, import.meta.url) } = {}) {
  const python = await start(await read(engine));
  const text = (/** @type {unknown} */ keys) =>
    typeof keys === "string" ? keys : JSON.stringify(keys);

  /** @param {string} command @returns {(position: unknown, options?: object) => any} */
  const asking =
    (command) =>
    (position = {}, options = {}) => {
      const asked = { command, language, position: text(position), options: text(options) };
      const answer = python.call("answers.answer", asked);
      if ("error" in answer) throw new InputError(answer);
      return answer;
    };

  return {
    hint: asking("hint"),
    analyse: asking("analyse"),
    solve: asking("solve"),
    bench: () => python.call("answers.bench"),
  };
}

/** @param {URL | string} address */
async function read(address) {
  if (String(address).startsWith("file:")) {
    const files = "node:fs/promises"; // by a variable, so that bundlers for browsers leave it be
    const { readFile } = await import(files);
    return new Blob([await readFile(new URL(address))]);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The engine is not at ${address}: ${response.status}`);
  return response.blob();
}
