import * as v from "valibot";
import { PROJECT_QUESTIONS } from "../engine/session/project-state.ts";
import { MENUS } from "./commands.ts";

const MAX_STORED_CHARACTERS = 1_000_000;

const nothing = v.undefined();
const path = v.pipe(v.string(), v.nonEmpty(), v.maxLength(32_768), v.excludes("\0"));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
const json = v.pipe(v.unknown(), v.check(isSmallJson, "Expected a small JSON value"));

export const overridesSchema = v.object({
  root: v.optional(path),
  includeDirs: v.optional(v.pipe(v.array(path), v.readonly())),
  defines: v.optional(v.pipe(v.array(v.string()), v.readonly())),
  llvmVersion: v.optional(count),
  dump: v.optional(count),
});

const commandText = v.pipe(v.string(), v.nonEmpty(), v.maxLength(100));
const commandSchema = v.object({
  id: commandText,
  label: commandText,
  menu: v.picklist(MENUS),
  group: v.number(),
  order: v.optional(v.number()),
  accelerator: v.optional(commandText),
  macAccelerator: v.optional(commandText),
});

const bit = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const viewSchema = v.partial(
  v.object({
    record: v.string(),
    label: v.string(),
    part: v.string(),
    bits: v.object({ high: bit, low: bit }),
    tab: v.string(),
    query: v.string(),
    compared: v.array(v.string()),
    source: v.object({ file: path, line: count }),
  }),
);

export const themeSchema = v.picklist(["system", "light", "dark"]);

/** What the window may ask the main process to do, with the check of each request's arguments. */
export const requestSchemas = {
  getSession: nothing,
  /** Opens a file, or lists a folder's roots. Returns at once; `session` events tell the rest. */
  open: v.object({ path, record: v.optional(v.string()) }),
  openLink: v.object({ link: v.string() }),
  /** Copies the command or the link that opens this view of the open database in another checkout. */
  copyFinding: v.object({ form: v.picklist(["command", "link"]), view: viewSchema }),
  cancelLoad: nothing,
  reload: nothing,
  /** Loads the open file again with these choices in place of the earlier ones, and remembers them for it. */
  changeSetup: overridesSchema,
  /** Searches the project for the roots that include the open file. */
  findOtherRoots: nothing,
  /** Where the user is in that database, so that an update can say what it moved. */
  follow: v.object({
    database: count,
    followed: v.object({
      defs: v.array(v.string()),
      source: v.optional(v.object({ file: v.string(), line: v.number() })),
    }),
  }),
  /** Puts away a folder's list of roots, or a failure. */
  dismiss: nothing,
  /** Loads a second database as the old side of a comparison. */
  compareWith: v.object({ path, overrides: v.optional(overridesSchema) }),
  closeComparison: nothing,
  chooseBaseline: v.variant("kind", [
    v.object({ kind: v.literal("save") }),
    v.object({ kind: v.literal("moment"), id: count }),
    v.object({ kind: v.literal("revision"), revision: v.pipe(v.string(), v.nonEmpty(), v.maxLength(1_000)) }),
  ]),
  /** The branches, tags and latest commits of the open file's repository. */
  listRevisions: nothing,
  /** Starts the search for the commits that changed a value. `session` events tell what it finds. */
  findHistory: v.object({ kind: v.picklist(["def", "class"]), record: v.string(), field: v.string() }),
  stopHistory: nothing,
  closeHistory: nothing,

  /** Has all the roots of the open folder answer, in place of the question before. */
  askProject: v.object({
    question: v.picklist(PROJECT_QUESTIONS),
    text: v.pipe(v.string(), v.maxLength(100_000)),
    columns: v.optional(v.string()),
    hideAnonymous: v.optional(v.boolean()),
    hideForeign: v.optional(v.boolean()),
  }),
  cancelProject: nothing,
  /** Opens a root of that folder, with the folder's set-up. */
  openRoot: v.object({ path, view: v.optional(viewSchema) }),

  getTrial: nothing,
  startTrial: nothing,
  /** Makes a file of the open database a part of the trial. */
  getTrialText: v.object({ file: path }),
  /** Sets the whole text of a file, by its id in the trial. */
  editTrial: v.object({ id: count, text: v.string() }),
  /** Makes a file's edits again on what the disk has now. */
  carryTrialOver: v.object({ id: count }),
  discardTrialFile: v.object({ id: count }),
  /** Asks first, if there are edits. */
  discardTrial: nothing,
  copyPatch: nothing,
  savePatch: nothing,

  getSettings: nothing,
  changeSettings: v.partial(v.object({ theme: themeSchema, editorCommand: v.string(), reloadOnChange: v.boolean() })),
  /** Sets one key of `Settings.stored`. */
  store: v.object({ key: v.pipe(v.string(), v.regex(/^[a-z][\w.-]{0,63}$/i)), value: json }),
  /** The last place in a root file. */
  getPlace: v.object({ root: path }),
  setPlace: v.object({ root: path, place: json }),

  /** Puts the panels' commands in the menus, in place of those given before. They run in the window. */
  setPanelCommands: v.pipe(v.array(commandSchema), v.maxLength(500)),
  listCommands: nothing,
  runCommand: v.object({ id: commandText }),
  pickPath: v.object({ kind: v.picklist(["file", "folder"]), title: v.optional(v.string()) }),
  /** Asks where to save, suggesting `name`, and writes the text as UTF-8. */
  saveExport: v.object({ name: v.string(), text: v.string() }),
  /** Only for a file of the open database. */
  openInEditor: v.object({ file: path, line: count, column: v.optional(count, 1) }),
  copyText: v.object({ text: v.string() }),
};

function isSmallJson(value: unknown): boolean {
  try {
    return (JSON.stringify(value) ?? "").length <= MAX_STORED_CHARACTERS;
  } catch {
    return false;
  }
}
