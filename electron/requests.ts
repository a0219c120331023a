import { basename } from "node:path";
import { clipboard } from "electron";
import type { InferOutput } from "valibot";
import type { RequestName, Results } from "./contract.ts";
import type { Desktop } from "./desktop.ts";
import { openInEditor } from "./editor.ts";
import { writeExport } from "./export-file.ts";
import { describeFinding } from "./findings.ts";
import { isSamePath, kindOf } from "./paths.ts";
import type { requestSchemas } from "./request-schemas.ts";
import { copyPatch, savePatch } from "./trial/hand-out.ts";
import { pickSavePath } from "./window/dialogs.ts";
import type { Workspace } from "./workspace.ts";

/** A handler fails by throwing an error whose message is for the user. */
export type RequestHandlers = {
  readonly [Name in RequestName]: (
    args: InferOutput<(typeof requestSchemas)[Name]>,
  ) => Results[Name] | Promise<Results[Name]>;
};

/** Those of one window. */
export function requestHandlers(workspace: Workspace, desktop: Desktop): RequestHandlers {
  const { session, trial, project } = workspace;
  const { store } = desktop;
  const picked = new Set<string>();

  /** The window can read whatever is loaded, so a file of another kind must be the user's own choice. */
  function checkLoadable(path: string | undefined): void {
    if (path === undefined || /\.(td|ll|mir)$/i.test(path) || kindOf(path) === "folder") return;
    if ([...picked, ...store.settings.recentFiles].some((known) => isSamePath(known, path))) return;
    throw new Error(`${basename(path)} is not a .td, .ll or .mir file. To open it anyway, use File > Open File.`);
  }

  function loadedFile(path: string): string {
    const file = session.files.find((known) => isSamePath(known, path));
    if (!file) throw new Error(`${path} is not a file of the open database.`);
    return file;
  }

  return {
    getSession: () => session.state,
    open({ path, record }) {
      checkLoadable(path);
      workspace.open({ request: { path }, view: record === undefined ? undefined : { record } });
    },
    openLink: ({ link }) => desktop.follow(link),
    copyFinding({ form, view }) {
      const { database } = session.state;
      if (!database) return;
      const { text, top, leftOut } = describeFinding(form, { ...database.overrides, path: database.setup.root }, view);
      clipboard.writeText(text);
      const remarks = [
        form === "link" ? "Copied the link." : `Copied. It runs in a checkout's top folder, here ${top}.`,
        leftOut.length > 0 && `It leaves out the include folders outside the checkout: ${leftOut.join(", ")}.`,
        database.isTrial && "It leaves out the trial's edits.",
      ];
      workspace.inform(remarks.filter(Boolean).join(" "));
    },
    cancelLoad: () => session.cancel(),
    reload: () => void session.reload(),
    changeSetup(overrides) {
      checkLoadable(overrides.root);
      void session.changeSetup(overrides);
    },
    findOtherRoots: () => session.findOtherRoots(),
    follow: ({ database, followed }) => session.follow(database, followed),
    dismiss: () => session.dismiss(),
    compareWith({ path, overrides }) {
      checkLoadable(path);
      checkLoadable(overrides?.root);
      void session.compareWith({ ...overrides, path });
    },
    closeComparison: () => session.closeComparison(),
    chooseBaseline: (choice) => void session.chooseBaseline(choice),
    listRevisions: () => session.listRevisions(),
    findHistory: (subject) => void session.findHistory(subject),
    stopHistory: () => session.history.stop(),
    closeHistory: () => session.history.close(),

    askProject: (asked) => project.ask(asked),
    cancelProject: () => project.asker.cancel(),
    openRoot({ path, view }) {
      checkLoadable(path);
      project.openRoot(path, view);
    },

    getTrial: () => trial.state,
    startTrial: () => trial.start(),
    getTrialText: ({ file }) => trial.textOf(loadedFile(file)),
    editTrial: ({ id, text }) => trial.edit(id, text),
    carryTrialOver: ({ id }) => trial.carryOver(id),
    discardTrialFile: ({ id }) => trial.discard(id),
    discardTrial: () => workspace.guard.endTrial("Discard the trial?"),
    copyPatch: () => copyPatch(workspace),
    savePatch: () => savePatch(workspace),

    getSettings: () => workspace.settings,
    changeSettings(changes) {
      store.change(changes);
      desktop.applySettings();
    },
    store: ({ key, value }) => workspace.store(key, value),
    getPlace: ({ root }) => workspace.placeIn(root),
    setPlace: ({ root, place }) => workspace.setPlace(root, place),

    setPanelCommands: (specs) => desktop.setPanelCommands(specs),
    listCommands: () => desktop.commands,
    runCommand: ({ id }) => workspace.runCommand(id),
    async pickPath(options) {
      const path = await workspace.pick(options);
      if (path) picked.add(path);
      return path;
    },
    async saveExport({ name, text }) {
      const path = await pickSavePath(workspace.ensureWindow(), name);
      if (path) writeExport(path, text, workspace.inputs);
      return path;
    },
    openInEditor: (place) => openInEditor(store.settings.editorCommand, { ...place, file: loadedFile(place.file) }),
    copyText: ({ text }) => clipboard.writeText(text),
  };
}
