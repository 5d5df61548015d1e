/* global SITE, Trouble, catchUp, connect, hasUpdate, isKept, keepLatest, keepSnapshot, kept */
/* global lacking, showError, stored, update, watchOtherTabs */

// The transport of the static site: to a worker, which has the engine and the user's files.
if (!lacking) {
  /** The sentence for each of the worker's errors, by its name. */
  const CAUSES = new Map([
    ["CompileError", "too-old"],
    ["QuotaExceededError", "full"],
    ["SecurityError", "no-storage"],
    ["VersionError", "newer"],
  ]);
  /** What the pages say of this browser. */
  const device = { version: SITE.version, storage: "", offline: "", update: "" };
  /** @type {Promise<Worker> | null} */
  let running = null;
  /** @type {Promise<any>} The latest request. Each waits for the one before. */
  let queue = Promise.resolve();
  /** @type {Promise<boolean> | false} Until the engine has started, if it has no snapshot. */
  let isSlowToStart = kept(SITE.engine).then(
    (engine) => !engine?.headers.get("Content-Type")?.includes("snapshot"),
  );
  let hasAskedToPersist = false;

  /** @param {Worker} worker @param {object} message @returns {Promise<any>} */
  const send = (worker, message) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: { answer, error } }) => {
        port1.close();
        if (error) reject(new Trouble(CAUSES.get(error) ?? "failed"));
        else resolve(answer);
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

  /** Null unless it came whole. @param {RequestCache} cache */
  const download = async (cache) => {
    let count = 0;
    const counting = new TransformStream({
      transform(chunk, onward) {
        showLoading((count += chunk.length) / SITE.engineBytes);
        onward.enqueue(chunk);
      },
    });
    const blob = await fetch(SITE.engine, { cache })
      .then(({ body }) => new Response(body?.pipeThrough(counting)).blob())
      .catch(() => null);
    return blob?.size === SITE.engineBytes ? blob : null;
  };

  const engine = async () => {
    const cached = await kept(SITE.engine);
    if (cached) return cached.blob();
    // The browser's own cache may hold a broken copy.
    const blob = (await download("default")) ?? (await download("reload"));
    if (!blob) throw new Trouble("unfetched");
    return blob;
  };

  const lookAtDevice = async () => {
    const isLasting = await navigator.storage?.persisted().catch(() => false);
    device.storage = isLasting ? "lasting" : "refused";
    device.offline = (await isKept()) ? "ready" : "";
    device.update = (await hasUpdate()) ? "ready" : "";
  };

  /** If this fails, the settings say that the app needs a network. @param {Blob | null} snapshot */
  const keep = async (snapshot) => {
    if (snapshot) await keepSnapshot(snapshot).catch(() => {});
    await keepLatest().catch(() => {});
    await lookAtDevice();
  };

  const start = async () => {
    const worker = new Worker(SITE.worker);
    const lost = new Promise((_, reject) => {
      worker.onerror = () => reject(new Trouble("unfetched"));
    });
    const search = JSON.parse(stored("search") ?? "{}");
    showLoading(1);
    try {
      const begun = engine().then((blob) => send(worker, { engine: blob, search }));
      const [snapshot] = await Promise.all([Promise.race([begun, lost]), lookAtDevice()]);
      keep(snapshot);
      return worker;
    } catch (error) {
      worker.terminate();
      running = null;
      keep(null).then(() => device.update && !running && update()); // a later version may start
      throw error;
    } finally {
      isSlowToStart = false;
      showLoading(null);
    }
  };

  /** @param {Ask} ask */
  const respond = async (ask) => {
    const worker = await (running ??= start());
    const { reply, hasWritten } = await send(worker, { ...ask, device }).catch((error) => {
      worker.terminate(); // it may hold plays that the store has refused
      running = null;
      throw error;
    });
    if (hasWritten && !hasAskedToPersist) navigator.storage?.persist().then(lookAtDevice);
    hasAskedToPersist ||= hasWritten;
    return reply.isIdle && device.update ? update() : reply;
  };

  connect(async (ask) => {
    if (ask.fields && "update" in ask.fields) return update();
    const early = !ask.fields && SITE.early[ask.preferences.language]?.[ask.address || "/"];
    if (early && (await isSlowToStart)) {
      running ??= start();
      running.then(catchUp, showError);
      return early;
    }
    return (queue = queue.catch(() => {}).then(() => respond(ask)));
  });
  watchOtherTabs();
}
