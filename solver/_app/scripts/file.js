/* global bytesOf, connect */

// The transport of a review's file, which holds every page: by round, packed, and then by step.
{
  /** @type {Map<string, Promise<Map<string, string>>>} */
  const unpacked = new Map();
  /** @type {{overview: string, title: string, rounds: Map<string, string>} | undefined} */
  let held;

  /** @param {string} base64 */
  const unpack = async (base64) => {
    const stream = new Blob([bytesOf(base64)])
      .stream()
      .pipeThrough(new DecompressionStream("gzip"));
    /** @type {{lines: string[], pages: Record<string, number[]>}} */
    const { lines, pages } = await new Response(stream).json();
    const joined = (/** @type {number[]} */ page) => page.map((at) => lines[at]).join("\n");
    return new Map(Object.entries(pages).map(([step, page]) => [step, joined(page)]));
  };

  connect(async ({ address }) => {
    const rounds = document.getElementById("rounds");
    held ??= {
      overview: document.getElementById("app")?.innerHTML ?? "",
      title: document.title,
      rounds: new Map(Object.entries(JSON.parse(rounds?.textContent ?? "{}"))),
    };
    const [round, step] = address.split("-");
    const packed = held.rounds.get(round);
    if (packed && !unpacked.has(round)) unpacked.set(round, unpack(packed));
    const pages = (await unpacked.get(round)) ?? new Map();
    const [found] = pages.has(step) ? [step] : pages.keys();
    return {
      address: found ? `${round}-${found}` : "",
      screen: found ? "replay" : "review",
      html: pages.get(found) ?? held.overview,
      title: held.title,
      language: document.documentElement.lang,
      isStep: false,
      stamp: "",
      frames: [],
      progress: null,
      download: null,
    };
  });
}
