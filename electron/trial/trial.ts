import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { stampNow } from "../../engine/host/file-stamp.ts";
import { realPath } from "../../engine/host/folders.ts";
import { describeSystemError } from "../../engine/host/system-error.ts";
import { watchFiles } from "../../engine/host/watcher.ts";
import { patchOf } from "./patch.ts";
import type { Patch, TrialState, TrialText } from "./state.ts";
import { editorTextOf, fileTextOf, merge, whyNotText } from "./tried-text.ts";

/** The keys of one burst of typing are evaluated together. */
const PAUSE_MS = 100;

export interface TrialHost {
  onState(state: TrialState): void;
  /** These contents are to lie over the disk's. */
  onContents(files: Record<string, Uint8Array>): void;
  /** The trial has ended because the disk has all its edits. */
  onApplied(): void;
}

interface TriedFile {
  readonly id: number;
  readonly path: string;
  /** As the disk had it. */
  readonly original: string;
  readonly stopWatching: () => void;
  /** As the editor has it. Nothing until the first edit. */
  edited?: string;
  isChanged: boolean;
  isOutdated: boolean;
}

/** Edits that exist only in memory. They are kept in this process, so they outlive a crash of the window's page. */
export class Trial {
  private isOn = false;
  private files: TriedFile[] = [];
  private lastId = 0;
  private pause: NodeJS.Timeout | undefined;
  private hasContents = false;

  constructor(private readonly host: TrialHost) {}

  get state(): TrialState {
    const files = this.files.map(({ id, path, isChanged, isOutdated }) => ({ id, path, isChanged, isOutdated }));
    return { isOn: this.isOn, files };
  }

  get changedPaths(): string[] {
    return this.files.filter(({ isChanged }) => isChanged).map(({ path }) => path);
  }

  start(): void {
    this.isOn = true;
    this.host.onState(this.state);
  }

  end(): void {
    if (!this.isOn) return;
    this.isOn = false;
    for (const file of this.files) this.remove(file);
    this.publish();
  }

  /** Makes a file a part of the trial, if it is not yet. */
  textOf(path: string): TrialText | undefined {
    if (!this.isOn) return undefined;
    const same = this.files.find((file) => realPath(file.path) === realPath(path));
    if (same?.isChanged && same.path !== path) return { refusal: `it is on trial already, as ${same.path}` };
    const file = same?.path === path ? same : this.add(path, same);
    if ("refusal" in file) return file;
    this.host.onState(this.state);
    const original = editorTextOf(file.original);
    return { id: file.id, original, text: file.edited ?? original };
  }

  edit(id: number, text: string): void {
    const file = this.files.find((each) => each.id === id);
    if (!file) return;
    const wasChanged = file.isChanged;
    setText(file, text);
    if (file.isOutdated && !file.isChanged) return this.discard(id);
    if (file.isChanged !== wasChanged) this.host.onState(this.state);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.handOver(), PAUSE_MS);
  }

  discard(id: number): void {
    for (const file of this.files) if (file.id === id) this.remove(file);
    this.publish();
  }

  /** Makes the same edits to what the disk has now. Throws an error whose message is for the user. */
  carryOver(id: number): void {
    const old = this.files.find((each) => each.id === id);
    if (old?.edited === undefined) return;
    const failure = (cause: string): Error =>
      new Error(`The trial of ${basename(old.path)} stays on the earlier text: ${cause}.`);
    const disk = readText(old.path);
    if ("refusal" in disk) throw failure(disk.refusal);
    const merged = merge(editorTextOf(old.original), old.edited, editorTextOf(disk.text));
    if (merged === undefined) throw failure("the file was changed at the same lines");
    this.remove(old);
    setText(this.watch(old.path, disk), merged);
    this.publish();
  }

  /** Throws an error whose message is for the user. */
  patch(root: string): Patch {
    const edits = this.files
      .filter(({ isChanged }) => isChanged)
      .map((file) => ({ path: file.path, before: file.original, after: contentOf(file) }));
    if (edits.length === 0) throw new Error("There is no patch, since no edit is on trial.");
    return patchOf(edits, root);
  }

  private add(path: string, replaced: TriedFile | undefined): TriedFile | { refusal: string } {
    if (replaced) this.discard(replaced.id);
    const disk = readText(path);
    return "refusal" in disk ? disk : this.watch(path, disk);
  }

  private watch(path: string, { text, stamp }: DiskText): TriedFile {
    const stopWatching = watchFiles([{ path, stamp }], () => this.onDiskChange(file));
    const file = { id: ++this.lastId, path, original: text, stopWatching, isChanged: false, isOutdated: false };
    this.files = [...this.files, file];
    return file;
  }

  private remove(file: TriedFile): void {
    file.stopWatching();
    this.files = this.files.filter((other) => other !== file);
  }

  private onDiskChange(file: TriedFile): void {
    const disk = readText(file.path);
    const text = "text" in disk ? disk.text : undefined;
    file.isOutdated = text !== file.original;
    const isApplied = file.isChanged && text !== undefined && editorTextOf(text) === file.edited;
    if (!file.isOutdated || (file.isChanged && !isApplied)) return this.host.onState(this.state);
    if (!isApplied || this.changedPaths.length > 1) return this.discard(file.id);
    this.end();
    this.host.onApplied();
  }

  private publish(): void {
    this.handOver();
    this.host.onState(this.state);
  }

  private handOver(): void {
    clearTimeout(this.pause);
    const edited = this.files.filter((file) => file.edited !== undefined);
    if (edited.length === 0 && !this.hasContents) return;
    this.hasContents = edited.length > 0;
    this.host.onContents(Object.fromEntries(edited.map((file) => [file.path, Buffer.from(contentOf(file))])));
  }
}

function setText(file: TriedFile, text: string): void {
  file.edited = text;
  file.isChanged = text !== editorTextOf(file.original);
}

function contentOf({ original, edited }: TriedFile): string {
  return edited === undefined ? original : fileTextOf(original, edited);
}

interface DiskText {
  readonly text: string;
  readonly stamp: string;
}

function readText(path: string): DiskText | { refusal: string } {
  // Taken first, so that a save during the reading is noticed.
  const stamp = stampNow(path);
  try {
    const bytes = readFileSync(path);
    const refusal = whyNotText(bytes);
    return refusal === undefined ? { text: bytes.toString(), stamp } : { refusal };
  } catch (error) {
    return { refusal: `it cannot be read (${describeSystemError(error)})` };
  }
}
