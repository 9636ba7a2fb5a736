import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // The browser tests hand functions to their pages.
  { files: ["http/web/**", "tests/**"], languageOptions: { globals: globals.browser } },
];
