// The boundaries of docs/architecture.md, as rules of dependency-cruiser. Types count, unless a rule says otherwise.

const AT_RUN_TIME = { dependencyTypesNot: ["type-only", "type-import"] };
const library = (names) => `(^|node_modules/)(${names})(/|$)`;
const builtIn = (names) => ({ dependencyTypes: ["core"], path: `^(${names})(/|$)` });

/** Every other folder of the engine is a language, so a new language is under these rules at once. */
const SHARED = "(?:api|cli|context|host|inspect|lsp|project|session)";
const LANGUAGE = `^engine/(?!${SHARED}/)([^/]+)/`;
/** What a language has above its evaluator. */
const ABOVE_EVALUATOR = "(?:inspect/|commands/|language\\.ts)";

/** Files that call one another because what they walk is recursive: the grammar, values, and the steps of a trace. */
const RECURSIVE = [
  "^engine/tablegen/syntax/",
  "^engine/tablegen/resolve/(resolve|tracking)\\.ts",
  "^engine/tablegen/inspect/explain/[a-z]+-steps\\.ts",
];

/** The window checks a value by the same rule as the store that it is sent to. */
const FOR_BOTH_PROCESSES = "^electron/settings/stored-value\\.ts";

const rule = (name, comment, from, to) => ({ name, comment, severity: "error", from, to });

export const rules = [
  rule(
    "no-file-cycle",
    "Files must not import one another in a circle.",
    { pathNot: RECURSIVE },
    { circular: true, viaOnly: AT_RUN_TIME },
  ),
  rule("no-network", "tdscope makes no use of the network.", {}, builtIn("https?|http2|net|dgram|tls|dns")),

  rule(
    "engine-knows-no-host",
    "The engine and the session run without Electron or a window.",
    { path: "^engine/" },
    { path: [library("electron|react|react-dom"), "^renderer/"] },
  ),
  rule(
    "only-host-touches-the-system",
    "In the engine, only engine/host reads or writes the disk, or runs another program.",
    { path: "^engine/(?!host/)" },
    builtIn("fs|child_process"),
  ),
  rule(
    "context-stands-alone",
    "engine/context imports nothing else of the engine.",
    { path: "^engine/context/" },
    { path: "^engine/(?!context/)" },
  ),
  rule(
    "evaluator-stands-alone",
    "An evaluator imports only itself and engine/context.",
    { path: `${LANGUAGE}(?!${ABOVE_EVALUATOR})` },
    { path: "^engine/", pathNot: ["^engine/context/", `^engine/$1/(?!${ABOVE_EVALUATOR})`] },
  ),
  rule(
    "language-keeps-to-itself",
    "A language imports only itself, engine/context, engine/inspect, and what a command is.",
    { path: `${LANGUAGE}${ABOVE_EVALUATOR}` },
    { path: "^engine/", pathNot: "^engine/($1/|context/|inspect/|command\\.ts)" },
  ),
  rule(
    "descriptor-loads-on-demand",
    "Every command loads every descriptor, so it must import its language's questions and commands dynamically.",
    { path: `${LANGUAGE}language\\.ts` },
    { path: "^engine/$1/(inspect/|commands/|index\\.ts)", dynamic: false, ...AT_RUN_TIME },
  ),
  rule(
    "shared-code-knows-no-language",
    "Only engine/languages.ts imports a language. Ask the descriptor.",
    { path: [`^engine/${SHARED}/`, "^engine/(?!languages\\.ts)[^/]+$", "^electron/"] },
    { path: LANGUAGE },
  ),
  rule(
    "descriptor-is-the-way-in",
    "engine/languages.ts imports only descriptors.",
    { path: "^engine/languages\\.ts" },
    { path: `${LANGUAGE}(?!language\\.ts)` },
  ),
  rule(
    "questions-stay-below",
    "engine/inspect knows no language, no disk and no host.",
    { path: "^engine/inspect/" },
    { path: "^engine/", pathNot: "^engine/(inspect/|context/|is-inside\\.ts)" },
  ),
  rule(
    "host-stays-below",
    "engine/host knows nothing of those who load files.",
    { path: "^engine/host/" },
    { path: "^engine/", pathNot: "^engine/(host/|inspect/|context/|is-inside\\.ts)" },
  ),
  rule(
    "fronts-stay-apart",
    "The command line, the API and the session do not import one another, but share the threads for a folder's roots.",
    { path: "^engine/(api|cli|session)/" },
    { path: "^engine/(api|cli|session)/", pathNot: ["^engine/$1/", "^engine/session/threads/root-threads\\.ts"] },
  ),
  rule(
    "language-server-stays-thin",
    "The language server asks a session, as the window does.",
    { path: "^engine/lsp/" },
    { path: "^engine/(api/|cli/|project/|load\\.ts)" },
  ),
  rule(
    "nothing-knows-the-language-server",
    "Only the launcher starts the language server.",
    { path: "^(engine/(?!lsp/)|electron/(?!launcher/))" },
    { path: "^engine/lsp/", ...AT_RUN_TIME },
  ),
  rule(
    "project-stays-below",
    "engine/project knows nothing of those who ask it.",
    { path: "^engine/project/" },
    { path: "^engine/(api|cli|session)/" },
  ),

  rule(
    "main-process-knows-no-renderer",
    "The main process only sends the window data.",
    { path: "^electron/" },
    { path: "^renderer/" },
  ),
  rule(
    "renderer-has-no-electron",
    "The renderer is sandboxed.",
    { path: "^renderer/" },
    { path: ["node_modules/electron/", "^electron$"] },
  ),
  rule("renderer-has-no-node", "The renderer is sandboxed.", { path: "^renderer/" }, { dependencyTypes: ["core"] }),
  rule(
    "renderer-imports-only-types",
    "The renderer asks over IPC: import only types of the engine and the main process.",
    { path: "^renderer/" },
    { path: "^(engine|electron)/", pathNot: FOR_BOTH_PROCESSES, ...AT_RUN_TIME },
  ),
  rule(
    "shared-file-stands-alone",
    "What both processes run imports no other file of the project at run time, and nothing of Node or Electron.",
    { path: FOR_BOTH_PROCESSES },
    { pathNot: "node_modules/(?!electron/)", ...AT_RUN_TIME },
  ),
  rule(
    "state-stays-below",
    "renderer/state imports nothing else of the window.",
    { path: "^renderer/state/" },
    { path: "^renderer/(?!state/)" },
  ),
  rule(
    "widgets-stay-below",
    "Widgets and the theme import, of the window, only one another and its state.",
    { path: "^renderer/(widgets|theme)/" },
    { path: "^renderer/(?!state/|widgets/|theme/)" },
  ),
  rule(
    "frame-knows-no-panel",
    "Outside renderer/panels, only main.tsx imports anything of it.",
    { path: "^renderer/(?!panels/|main\\.tsx)" },
    { path: "^renderer/panels/" },
  ),
  rule(
    "nothing-knows-the-frame",
    "Only main.tsx imports the frame and the list of panels.",
    { path: "^renderer/(?!frame/|main\\.tsx)" },
    { path: "^renderer/(frame/|panels/index\\.ts)" },
  ),
];
