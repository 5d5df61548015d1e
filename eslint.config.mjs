import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["solver/_site/**/*.js"], languageOptions: { sourceType: "module" } },
  { files: ["solver/_app/scripts/support.js"], languageOptions: { ecmaVersion: 5 } },
];
