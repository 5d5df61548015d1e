/* exported preferences, prefer, showPreferences, stored, store */
"use strict";

const root = document.documentElement;
const darkness = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, string>} For a browser that refuses storage. */
const unstored = new Map();

/** @param {string} key */
function stored(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`pisti-${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
function store(key, value) {
  try {
    localStorage.setItem(`pisti-${key}`, value);
  } catch {
    unstored.set(key, value);
  }
}

/** @returns {Record<string, string>} */
function preferences() {
  const spoken = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
  const language = spoken.find((each) => each === "tr" || each === "en") ?? "en";
  return { language, ...JSON.parse(stored("preferences") ?? "{}") };
}

/** @param {string} name @param {string} value */
function prefer(name, value) {
  const kept = JSON.parse(stored("preferences") ?? "{}");
  store("preferences", JSON.stringify({ ...kept, [name]: value }));
  showPreferences();
}

/** The styles follow the root's attributes, and each control its preference. */
function showPreferences() {
  const chosen = preferences();
  const isDark = chosen.theme === "dark" || (chosen.theme !== "light" && darkness.matches);
  root.dataset.theme = isDark ? "dark" : "light";
  root.dataset.hands = chosen.hands ?? "false";
  for (const control of document.querySelectorAll("[data-kept]")) {
    const input = /** @type {HTMLInputElement} */ (control);
    const value = chosen[input.name];
    if (value === undefined) continue;
    if (input.type === "checkbox") input.checked = value === "true";
    else if (input.type === "radio") input.checked = value === input.value;
    else if (input !== document.activeElement) input.value = value;
  }
}

darkness.addEventListener("change", showPreferences);
showPreferences();
