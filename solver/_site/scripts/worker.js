// The app, off the page's thread. Each message brings a port, which gets its one answer.
import { start } from "./python.js";
import { openFiles } from "./storage.js";

/** @type {(ask: object) => Promise<object>} */
let respond;

/** Gives a snapshot, if the engine was not one. @param {{engine: Blob, search: object}} _ */
async function begin({ engine, search }) {
  const [python, withFiles] = await Promise.all([start(engine), openFiles()]);
  if (!python.isResumed) python.call("app.prepare");
  const snapshot = python.isResumed ? null : python.snapshot();
  python.call("app.begin", search);
  respond = (ask) => withFiles((files) => python.call("app.respond", { ask, files }));
  return snapshot;
}

onmessage = async ({ data, ports: [port] }) => {
  try {
    port.postMessage({ answer: await (data.engine ? begin(data) : respond(data)) });
  } catch (error) {
    console.error(error);
    port.postMessage({ error: error instanceof Error ? error.name : "Error" });
  }
};
