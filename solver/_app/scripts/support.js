/* global Uint8Array */
/* exported lacking */

// Why this browser cannot run the static site: the id of a sentence, or "". Old ones must parse it.
var lacking = (function () {
  // A module with one function, which makes a vector inside a `try`.
  var probe = "AGFzbQEAAAABBAFgAAADAgEACg0BCwAGQEEA/Q8aGQsL";
  if (location.protocol === "file:") return "unserved";
  if (typeof WebAssembly !== "object") return "no-wasm";
  var bytes = atob(probe).split("").map(function (letter) { return letter.charCodeAt(0); });
  return WebAssembly.validate(new Uint8Array(bytes)) ? "" : "too-old";
})();

if (lacking) {
  addEventListener("DOMContentLoaded", function () {
    var trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
    var parts = /** @type {NodeListOf<HTMLElement>} */ (trouble.querySelectorAll("p, button"));
    for (var at = 0; at < parts.length; at++) parts[at].hidden = parts[at].id !== lacking;
    document.documentElement.lang = /^tr/.test(navigator.language) ? "tr" : "en";
    trouble.hidden = false;
  });
}
