// Pyodide's build of Python, with the engine linked in. builder/embedding.c is the other end.
import createRuntime from "emscripten-runtime";
import { XzReadableStream } from "xz-decompress";

/**
 * @typedef {object} Python
 * @property {(name: string, argument?: unknown) => any} call
 *   A function of solver/_site, as `module.function`. What goes in and out is what JSON can hold.
 * @property {boolean} isResumed Whether it came from a snapshot.
 * @property {() => Blob} snapshot An archive from which `start` goes on from just here.
 */

const SNAPSHOT = "application/x-pisti-snapshot";

/**
 * @param {Blob} archive As builder/engine.py writes it, or from `snapshot`.
 * @returns {Promise<Python>}
 */
export async function start(archive) {
  if (archive.type !== SNAPSHOT) {
    archive = await new Response(new XzReadableStream(archive.stream())).blob();
  }
  let at = 0;
  const next = (/** @type {number} */ size) => archive.slice(at, (at += size)).arrayBuffer();
  const length = new DataView(await next(4)).getUint32(0);
  /** @type {{parts: number[], files: [string, number, number][]}} */
  const index = JSON.parse(new TextDecoder().decode(await next(length)));
  const [interpreter, engine, files] = await Promise.all(index.parts.map(next));
  const bare = archive.slice(0, at, SNAPSHOT);
  const isResumed = at < archive.size;
  const reading = next(archive.size - at); // the memory comes while the rest is linked

  const runtime = await runtimeOf(await WebAssembly.compile(interpreter));
  const library = await runtime.loadWebAssemblyModule(new Uint8Array(engine), { loadAsync: true });
  for (const [path, from, to] of index.files) {
    runtime.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    runtime.FS.writeFile(path, new Uint8Array(files, from, to - from), { canOwn: true });
  }
  if (isResumed) {
    const memory = new Uint8Array(await reading);
    if (memory.length > runtime.HEAPU8.length) runtime.growMemory(memory.length);
    runtime.HEAPU8.set(memory);
    if (!library.pisti_resume()) return start(bare);
  } else library.pisti_start();
  // Their copies are made, and the collector would leave these 30 MB for long.
  for (const spent of [interpreter, engine, await reading]) spent.transfer?.(0);

  const used = () => runtime.HEAPU8.subarray(0, runtime._sbrk(0));
  return {
    isResumed,
    snapshot: () => new Blob([bare, used()], { type: SNAPSHOT }),
    call(name, argument = null) {
      const [module, inner] = name.split(".");
      const texts = [`solver._site.${module}`, inner, JSON.stringify(argument)];
      const pointers = texts.map((text) => runtime.stringToNewUTF8(text));
      const answer = library.pisti_call(...pointers);
      pointers.forEach((pointer) => runtime._free(pointer));
      if (!answer) throw new Error("The engine failed. Its traceback is on the console.");
      return JSON.parse(runtime.UTF8ToString(answer));
    },
  };
}

/** @param {WebAssembly.Module} interpreter @returns {ReturnType<typeof createRuntime>} */
function runtimeOf(interpreter) {
  // Only Pyodide's bridge to JavaScript's objects calls these.
  const sentinel = { create_sentinel: () => null, is_sentinel: () => 0 };
  return new Promise((resolve, reject) => {
    createRuntime({
      instantiateWasm: (imports, done) =>
        WebAssembly.instantiate(interpreter, { ...imports, sentinel })
          .then((instance) => done(instance, interpreter))
          .catch(reject),
      noInitialRun: true,
      preRun: [],
      API: {},
    }).then(resolve, reject);
  });
}
