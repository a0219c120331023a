import { isAbsolute, sep } from "node:path";
import type { ReadResult } from "../../context/context.ts";
import { NO_POSITION, type Position, type SourceFile } from "../../context/sources.ts";
import type { TableGenContext, TableGenOptions } from "../context.ts";
import * as messages from "../messages.ts";

/** Finds and reads the files of a load. */
export class Files {
  /** A guarded header is included many times, but read once. */
  private readonly results = new Map<string, ReadResult>();

  constructor(
    private readonly context: TableGenContext,
    private readonly includeDirs: readonly string[],
    private readonly findInclude: TableGenOptions["findInclude"],
  ) {}

  openRoot(path: string): SourceFile {
    return this.open(path, NO_POSITION) ?? this.context.diagnostics.stop(messages.fileMissing(path), NO_POSITION);
  }

  /** As the reference does, tries the name as it stands and then in each folder, but not beside the including file. */
  openInclude(name: string, position: Position, including: readonly SourceFile[]): SourceFile {
    if (this.context.sources.files.length > this.context.limits.includes) this.context.refuse("includes", position);
    const folders = isAbsolute(name) || this.findInclude ? [] : this.includeDirs;
    const first = this.findInclude ? this.findInclude(name, this.context.sources.fileAt(position).path) : name;
    let file = first === undefined ? undefined : this.open(first, position);
    // Not `join`, which would resolve `..` without regard to symbolic links.
    for (const folder of folders)
      file ??= this.open(/(^|[\\/])$/.test(folder) ? folder + name : folder + sep + name, position);
    if (file === undefined) return this.failToFind(name, position, folders);
    if (including.length > this.context.limits.includeDepth) this.refuseDepth(including, position);
    return file;
  }

  private open(path: string, includedAt: Position): SourceFile | undefined {
    const { context } = this;
    const known = this.results.get(path);
    const result = known ?? context.reader.read(path, context.limits);
    this.results.set(path, result);
    if (result.kind === "missing") return undefined;
    if (result.kind === "refused") return context.diagnostics.stop(result.reason, includedAt);
    if (context.sources.totalBytes + result.text.length > context.limits.totalSourceBytes)
      context.refuse("totalSourceBytes", includedAt);
    const file = context.sources.add(path, result.text, includedAt);
    if (result.warning && !known) context.diagnostics.report("warning", result.warning, file.base);
    context.checkpoint(file.base, context.defs.length);
    return file;
  }

  private failToFind(name: string, position: Position, folders: readonly string[]): never {
    const text = `looked in ${["the working folder", ...new Set(folders)].join(", ")}`;
    return this.context.diagnostics.stop(
      messages.includeMissing(name),
      position,
      isAbsolute(name) ? [] : [{ text, position: NO_POSITION }],
    );
  }

  /** A file may include itself a few times under `#ifdef`s, so only the depth proves a cycle. */
  private refuseDepth(including: readonly SourceFile[], position: Position): never {
    const identities = including.map((file) => this.context.reader.identify(file.path));
    const repeated = including.find((_, index) => identities.indexOf(identities[index]) < index);
    return repeated
      ? this.context.diagnostics.stop(messages.includeCycle(repeated.path), repeated.includedAt)
      : this.context.refuse("includeDepth", position);
  }
}
