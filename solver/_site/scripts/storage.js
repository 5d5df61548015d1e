// The user's files, in IndexedDB. docs/site.md has the format; to change it, raise VERSION.

const VERSION = 1;

/**
 * @typedef {{name: string, text: string}} File
 * @typedef {{reply: object, written: File[], removed: string[]}} Outcome
 * @typedef {(files: File[] | null) => Outcome} Work It is given null if no other tab has written.
 */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Gives a function that does some work within one transaction. So tabs take turns, and the reply
 * comes only when all that the work wrote is on the disk. After a failure it must not be used.
 * @returns {Promise<(work: Work) => Promise<{reply: object, hasWritten: boolean}>>}
 */
export async function openFiles() {
  const opening = indexedDB.open("pisti", VERSION);
  opening.onupgradeneeded = () =>
    opening.result
      .createObjectStore("files", { autoIncrement: true })
      .createIndex("name", "name", { unique: true });
  const database = await result(opening).catch((error) => {
    // That is Chromium's name for it when the user has blocked storage.
    throw error.name === "UnknownError" ? new DOMException(error.message, "SecurityError") : error;
  });
  database.onversionchange = () => database.close();
  let known = ""; // the keys, as we left them. Each write takes a new one.

  /** @param {IDBObjectStore} store @param {Work} work */
  async function change(store, work) {
    const keys = async () => String(await result(store.getAllKeys()));
    const files = (await keys()) === known ? null : await result(store.getAll());
    const { reply, written, removed } = work(files);
    for (const name of [...removed, ...written.map((file) => file.name)]) {
      const key = await result(store.index("name").getKey(name));
      if (key !== undefined) store.delete(key);
    }
    for (const file of written) store.add(file);
    known = await keys();
    return { reply, hasWritten: written.length > 0 };
  }

  return (work) =>
    new Promise((resolve, reject) => {
      const transaction = database.transaction("files", "readwrite", { durability: "strict" });
      const changed = change(transaction.objectStore("files"), work);
      transaction.oncomplete = () => resolve(changed);
      transaction.onabort = () => reject(transaction.error);
      changed.catch((error) => {
        if (transaction.error) return;
        reject(error);
        transaction.abort();
      });
    });
}
