import nativePath, { type PlatformPath } from "node:path";
import * as v from "valibot";
import type { LoadRequest } from "../../engine/host/setup.ts";
import type { Json, Settings, SetupOverrides } from "../contract.ts";
import { defaultEditorCommand } from "../editor.ts";
import { isSamePath } from "../paths.ts";
import { overridesSchema, themeSchema } from "../request-schemas.ts";
import { readJsonFile, writeJsonFile } from "./json-file.ts";
import { readStored, updateStored } from "./stored-value.ts";

const FORMAT_VERSION = 1;
const RECENT_FILES = 12;
const REMEMBERED_FILES = 200;
const SAVE_DELAY_MS = 500;

const whole = v.pipe(v.number(), v.safeInteger());
const boundsSchema = v.object({ x: whole, y: whole, width: whole, height: whole, isMaximized: v.boolean() });
const storedSchema = v.record(v.string(), v.unknown());
const placeSchema = v.object({ root: v.string(), at: v.unknown() });
const formatSchema = v.looseObject({ version: v.literal(FORMAT_VERSION) });
const fileSchema = v.object({
  ...formatSchema.entries,
  theme: v.optional(themeSchema, "system"),
  editorCommand: v.optional(v.string(), defaultEditorCommand),
  reloadOnChange: v.optional(v.boolean(), true),
  recentFiles: v.optional(v.array(v.string()), () => []),
  /** What the front window had open at the end of the last run. Its set-up and place are in `files`. */
  openFile: v.optional(v.string()),
  window: v.optional(boundsSchema),
  /** The front window's, while there are others, which may be on the same root. */
  place: v.optional(placeSchema),
  /** From front to back. */
  otherWindows: v.optional(
    v.array(
      v.object({
        request: v.optional(v.object({ path: v.string(), ...overridesSchema.entries })),
        place: v.optional(placeSchema),
        bounds: v.optional(boundsSchema),
        stored: v.optional(storedSchema),
      }),
    ),
  ),
  stored: v.optional(storedSchema, () => ({})),
  /** Latest first. */
  files: v.optional(
    v.array(v.object({ path: v.string(), overrides: v.optional(overridesSchema), place: v.optional(v.unknown()) })),
    () => [],
  ),
});

type Saved = v.InferOutput<typeof fileSchema>;
type FileMemory = Saved["files"][number];
export type WindowBounds = NonNullable<Saved["window"]>;
export type SavedWindow = Readonly<NonNullable<Saved["otherWindows"]>[number]>;

/** Whether each window has its own value for a key of `stored`. The front window's is where a new one starts from. */
export function isOfOneWindow(key: string): boolean {
  return key.startsWith("layout");
}

const defaults = (): Saved => v.parse(fileSchema, { version: FORMAT_VERSION });

/** All that tdscope keeps between runs, in one file. */
export class SettingsStore {
  private saved: Saved;
  /** The file as it was last read or written, with the parts that `saved` lacks because they fit no schema. */
  private found: unknown;
  private canWrite = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly file: string,
    private readonly onProblem: (text: string) => void,
    private readonly path: PlatformPath = nativePath,
  ) {
    const read = readJsonFile(file, formatSchema);
    this.found = read.kind === "read" ? read.value : undefined;
    this.saved = readStored(fileSchema, this.found, defaults());
    if (read.kind !== "damaged") return;
    this.canWrite = read.keptAs !== undefined;
    const fate = this.canWrite ? `The file is kept as ${read.keptAs}.` : `Changes will not be saved to ${file}.`;
    onProblem(`The settings are damaged or from a newer tdscope, so the defaults are in use. ${fate}`);
  }

  get settings(): Settings {
    const { theme, editorCommand, reloadOnChange, recentFiles, stored } = this.saved;
    return { theme, editorCommand, reloadOnChange, recentFiles, stored };
  }

  /** From front to back. There is always one. */
  get windows(): SavedWindow[] {
    const { openFile: path, window: bounds, place, otherWindows = [] } = this.saved;
    return [
      { request: path === undefined ? undefined : { ...this.overridesOf(path), path }, bounds, place },
      ...otherWindows,
    ];
  }

  setWindows([front, ...others]: readonly SavedWindow[]): void {
    const { path, ...overrides } = front.request ?? {};
    this.change({
      openFile: path,
      window: front.bounds,
      stored: { ...this.saved.stored, ...front.stored },
      place: others.length > 0 ? front.place : undefined,
      otherWindows: others.length > 0 ? others : undefined,
    });
    if (path !== undefined) this.remember({ path, overrides });
    if (front.place) this.setPlace(front.place.root, front.place.at);
  }

  change(changes: Partial<Omit<Saved, "version">>): void {
    this.saved = v.parse(fileSchema, { ...this.saved, ...changes });
    this.timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  store(key: string, value: Json): void {
    this.change({ stored: { ...this.saved.stored, [key]: value } });
  }

  overridesOf(path: string): SetupOverrides {
    return this.memoryOf(path)?.overrides ?? {};
  }

  placeIn(root: string): Json {
    return this.memoryOf(root)?.place;
  }

  setPlace(root: string, place: Json): void {
    this.remember({ path: root, place });
  }

  noteOpened({ path, ...overrides }: LoadRequest): void {
    const others = this.saved.recentFiles.filter((recent) => !isSamePath(recent, path, this.path));
    this.change({ recentFiles: [path, ...others].slice(0, RECENT_FILES) });
    this.remember({ path, overrides });
  }

  /** Writes now what is waiting to be written. */
  flush(): void {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.found = updateStored(fileSchema, this.found, defaults(), this.saved);
    try {
      if (this.canWrite) writeJsonFile(this.file, this.found);
    } catch (error) {
      this.onProblem(`The settings could not be saved: ${(error as Error).message}`);
    }
  }

  private memoryOf(path: string): FileMemory | undefined {
    return this.saved.files.find((memory) => isSamePath(memory.path, path, this.path));
  }

  private remember(news: FileMemory): void {
    const old = this.memoryOf(news.path);
    const others = this.saved.files.filter((memory) => memory !== old);
    this.change({ files: [{ ...old, ...news }, ...others].slice(0, REMEMBERED_FILES) });
  }
}
