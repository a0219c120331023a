import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import tseslint from "typescript-eslint";

const windowLibraries = { regex: "^(electron|react|react-dom)(/|$)", message: "The engine runs without a window." };
const otherProcesses = { regex: "/(electron|renderer)/", message: "The engine knows nothing of its hosts." };
const disk = { regex: "^(node:)?fs(/|$)", message: "Only engine/host reads or writes the disk." };
const programs = { regex: "^(node:)?child_process$", message: "The engine runs no other program." };
const network = { regex: "^(node:)?(https?|http2|net|dgram|tls)$", message: "tdscope makes no use of the network." };
const engineRules = [windowLibraries, otherProcesses, network];
const folders = (...names) => ({ regex: `\\./(${names.join("|")})/`, message: "See docs/architecture.md." });
const boundary = (files, patterns) => ({
  files,
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

export default tseslint.config(
  { ignores: ["dist", "release", "test-results", "playwright-report"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error" } },
  {
    files: ["engine/**", "electron/**", "renderer/**"].map((folder) => `${folder}/*.{ts,tsx}`),
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/consistent-type-imports": ["error", { fixStyle: "inline-type-imports" }],
      "@typescript-eslint/no-import-type-side-effects": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["renderer/**/*.{ts,tsx}"],
    languageOptions: { globals: globals.browser },
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  boundary(["engine/**/*.ts"], [...engineRules, disk, programs]),
  boundary(["engine/host/**/*.ts"], engineRules),
  boundary(["engine/context/**/*.ts"], [...engineRules, disk, programs, { regex: "^\\.\\./" }]),
  boundary(
    ["engine/tablegen/**/*.ts"],
    [...engineRules, disk, programs, folders("metadata", "inspect", "host", "cli")],
  ),
  boundary(
    ["engine/metadata/**/*.ts"],
    [...engineRules, disk, programs, folders("tablegen", "inspect", "host", "cli")],
  ),
  boundary(["engine/**/inspect/**/*.ts"], [...engineRules, disk, programs, folders("host", "cli")]),
  boundary(["electron/**/*.ts"], [network, folders("renderer")]),
  boundary(
    ["renderer/**/*.{ts,tsx}"],
    [
      { regex: "^(node:|electron$)", message: "The renderer is sandboxed." },
      {
        regex: "/(engine|electron)/(?!settings/stored-value)",
        allowTypeImports: true,
        message: "The renderer asks over IPC: import types only.",
      },
    ],
  ),
);
