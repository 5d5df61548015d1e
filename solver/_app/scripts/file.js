/* global connect */

// The transport of a review's file, which holds every page: by round, packed, and then by step.
{
  /** @type {Map<string, Promise<Record<string, string>>>} */
  const unpacked = new Map();
  /** @type {{overview: string, title: string, rounds: Map<string, string>} | undefined} */
  let held;

  /** @param {string} base64 */
  const unpack = (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  };

  connect(async ({ address }) => {
    held ??= {
      overview: document.getElementById("app")?.innerHTML ?? "",
      title: document.title,
      rounds: new Map(Object.entries(JSON.parse(document.getElementById("rounds")?.innerText ?? ""))),
    };
    const [round, step] = address.split("-");
    const packed = held.rounds.get(round);
    if (packed && !unpacked.has(round)) unpacked.set(round, unpack(packed));
    const pages = new Map(Object.entries((await unpacked.get(round)) ?? {}));
    const [first] = pages.keys();
    const found = pages.has(step) ? step : first;
    return {
      address: found ? `${round}-${found}` : "",
      screen: found ? "replay" : "review",
      html: pages.get(found) ?? held.overview,
      title: held.title,
      language: document.documentElement.lang,
      ...{ isStep: false, stamp: "", frames: [], progress: null, download: null },
    };
  });
}
