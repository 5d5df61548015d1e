/* global SITE, Trouble, catchUp, connect, hasUpdate, isKept, keepLatest, keepSnapshot, kept */
/* global lacking, stored, update, watchOtherTabs */

// The transport of the static site: to a worker, which has the engine and the user's files.
if (!lacking) {
  /** @type {Record<string, string>} The sentence for an error, by its name. */
  const CAUSES = {
    CompileError: "too-old",
    QuotaExceededError: "full",
    SecurityError: "no-storage",
    UnknownError: "no-storage",
    VersionError: "newer",
  };
  /** What the pages say of this browser. */
  const device = { version: SITE.version, storage: "", offline: "", update: "" };
  /** @type {Promise<Worker> | null} */
  let running = null;
  let isSlowToStart = false;
  let hasAskedToPersist = false;

  /** @param {Worker} worker @param {object} message @returns {Promise<any>} */
  const send = (worker, message) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      worker.onerror = () => reject(new Trouble("unfetched"));
      port1.onmessage = ({ data: { answer, error } }) => {
        port1.close();
        if (!error) return resolve(answer);
        worker.terminate(); // it may hold plays that the store has refused
        running = null;
        reject(error.name in CAUSES ? new Trouble(CAUSES[error.name]) : new Error(error.message));
      };
      worker.postMessage(message, [port2]);
    });

  /** @param {number | null} share Of the download, after which the bar just runs. Null hides it. */
  const showLoading = (share) => {
    const bar = /** @type {HTMLElement} */ (document.getElementById("loaded"));
    bar.parentElement?.toggleAttribute("hidden", share === null);
    if (share !== null && share < 1) bar.setAttribute("value", String(share));
    else bar.removeAttribute("value");
  };

  const download = async () => {
    const { ok, body } = await fetch(SITE.engine);
    if (!ok) throw new Error();
    let count = 0;
    const counting = new TransformStream({
      transform(chunk, onward) {
        showLoading((count += chunk.length) / SITE.engineBytes);
        onward.enqueue(chunk);
      },
    });
    const engine = await new Response(body?.pipeThrough(counting)).blob();
    if (engine.size !== SITE.engineBytes) throw new Error();
    return engine;
  };

  const lookAtDevice = async () => {
    const before = JSON.stringify(device);
    const found = await Promise.all([navigator.storage?.persisted(), isKept(), hasUpdate()]);
    device.storage = found[0] ? "lasting" : "refused";
    [device.offline, device.update] = [found[1] ? "ready" : "", found[2] ? "ready" : ""];
    return JSON.stringify(device) !== before;
  };

  /** @param {Response | undefined} cached */
  const start = async (cached) => {
    const worker = new Worker(SITE.worker);
    const isLost = new Promise((_, reject) => (worker.onerror = reject));
    let snapshot = null;
    showLoading(cached ? 1 : 0);
    try {
      const fetched = Promise.race([cached?.blob() ?? download(), isLost]);
      const engine = await fetched.catch(() => Promise.reject(new Trouble("unfetched")));
      const search = JSON.parse(stored("search") ?? "{}");
      [snapshot] = await Promise.all([send(worker, { engine, search }), lookAtDevice()]);
      return worker;
    } catch (error) {
      worker.terminate();
      running = null;
      throw error;
    } finally {
      showLoading(null);
      if (isSlowToStart && running) setTimeout(catchUp);
      isSlowToStart = false;
      keep(snapshot);
    }
  };

  /** If this fails, the settings say that the app needs the network. @param {Blob | null} snapshot */
  const keep = async (snapshot) => {
    if (snapshot) await keepSnapshot(snapshot).catch(() => {});
    await keepLatest().catch(() => {});
    await lookAtDevice();
    if (device.update && !running) update(); // this version does not start, and the next may
  };

  const persist = async () => {
    hasAskedToPersist = true;
    await navigator.storage?.persist();
    await lookAtDevice();
  };

  connect(async (ask) => {
    if (ask.fields && "update" in ask.fields) return update();
    const cached = running ? undefined : await kept(SITE.engine);
    if (!running) {
      isSlowToStart = !cached?.headers.get("Content-Type")?.includes("snapshot");
      running = start(cached);
    }
    const early = SITE.early[ask.preferences.language]?.[ask.address || "/"];
    if (isSlowToStart && early && !ask.fields) return early;
    const { reply, hasWritten } = await send(await running, { ...ask, device });
    if (hasWritten && !hasAskedToPersist) persist();
    return reply.isIdle && device.update ? update() : reply;
  });
  watchOtherTabs();
}
