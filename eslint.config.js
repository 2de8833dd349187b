import js from "@eslint/js";
import globals from "globals";

const BUILD_CONSTANTS = { BOOKMARKLET: "readonly", ENGINE: "readonly", SITE: "readonly", SITE_ADDRESS: "readonly" };

export default [
  { ignores: [".venv/", "dist/", "tests/formats/samples/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // A page's text stays text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["web/**", "bookmarklet/**", "examples/**"],
    languageOptions: { globals: { ...globals.browser, chrome: "readonly", ...BUILD_CONSTANTS } },
  },
  { files: ["*.js", "tooling/**", "tests/**"], languageOptions: { globals: globals.node } },
];
