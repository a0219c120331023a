import type { FileReader } from "../context/context.ts";
import { DEFAULT_LIMITS } from "../context/limits.ts";
import { DiskReader } from "../host/disk-reader.ts";
import { isFolder, spelledLike, statOf } from "../host/folders.ts";
import { MemoryReader } from "../host/memory-reader.ts";
import type { LoadRequest } from "../host/setup.ts";
import { closeDescriptor, openForWriting, readIfPipe, writeAll } from "../host/streams.ts";
import { pathsOf, pathsOfFile } from "../inspect/file-paths.ts";
import { loadDatabase, type Loaded } from "../load.ts";
import { checkDefines, requestOf } from "./arguments.ts";
import {
  InputError,
  NeedsDeepStack,
  UsageError,
  type Arguments,
  type Invocation,
  type LoadChoices,
} from "./command.ts";
import { DiagnosticFormatter } from "./diagnostics.ts";
import { printError } from "./failure.ts";
import { Output } from "./output.ts";
import { describeDiscovery } from "./setup-notes.ts";
import type { Terminal } from "./terminal.ts";

/** As llvm-tblgen names it, in diagnostics and in JSON. */
const STANDARD_INPUT_NAME = "<stdin>";
const ROOTS_SHOWN = 40;

/** One run of a command: its arguments, its loads and its output. */
export class CommandInvocation implements Invocation {
  readonly operands: Arguments["operands"];
  readonly has: Arguments["has"];
  readonly value: Arguments["value"];
  readonly values: Arguments["values"];
  readonly out: Output;
  hasFailed = false;
  private readonly outputPath: string | undefined;
  private outputDescriptor: number | undefined;

  constructor(
    args: Arguments,
    private readonly terminal: Terminal,
    private readonly isFirstTry: boolean,
  ) {
    ({ operands: this.operands, has: this.has, value: this.value, values: this.values } = args);
    const path = (this.outputPath = args.value("-o") === "-" ? undefined : args.value("-o"));
    // The file is opened late, so that a failed load leaves the last good output alone.
    this.out =
      path === undefined
        ? new Output(terminal.write, terminal.isInteractive)
        : new Output((bytes) => writeAll((this.outputDescriptor ??= openForWriting(path)), bytes), false);
  }

  readonly load = async (path: string, choices: LoadChoices = {}): Promise<Loaded> => {
    const { request, reader } = await this.inputFor(path, choices);
    const onTooDeep = this.isFirstTry ? startOver : undefined;
    const loaded = await loadDatabase(request, { reader, discovery: !this.has("--no-discovery"), onTooDeep });
    const { sources, diagnostics } = loaded.database.context;
    const formatter = new DiagnosticFormatter(this.terminal.hasColouredErrors);
    for (const note of describeDiscovery(loaded.setup, request.root !== undefined)) {
      this.terminal.writeError(formatter.line("tdscope", "note", note));
    }
    for (const diagnostic of diagnostics.all) {
      this.terminal.writeError(formatter.format(diagnostic, sources, loaded.setup.root));
    }
    if (
      request.root !== undefined &&
      diagnostics.errorCount === 0 &&
      pathsOfFile(loaded.database, request.path).length === 0
    ) {
      const text = `${loaded.setup.root} does not include ${request.path}, so that file was not read`;
      this.terminal.writeError(formatter.line("tdscope", "warning", text));
    }
    if (diagnostics.errorCount > 0) {
      this.hasFailed = true;
      if (!choices.allowErrors) throw new InputError();
    }
    this.refuseToOverwrite(pathsOf(loaded.database));
    return loaded;
  };

  readonly fail = (message: string): void => {
    this.out.flush();
    printError(this.terminal, message);
    this.hasFailed = true;
  };

  finish(): void {
    this.out.flush();
    if (this.outputDescriptor !== undefined) closeDescriptor(this.outputDescriptor);
    // An empty answer empties the file. A failure with no answer leaves it alone.
    else if (this.outputPath !== undefined && !this.hasFailed) closeDescriptor(openForWriting(this.outputPath));
  }

  private async inputFor(path: string, choices: LoadChoices): Promise<{ request: LoadRequest; reader: FileReader }> {
    const common = requestOf(path, this);
    const request: LoadRequest = {
      path,
      root: choices.root ?? common.root,
      includeDirs: [...(choices.includeDirs ?? []), ...(common.includeDirs ?? [])],
      defines: [...(common.defines ?? []), ...(choices.defines ?? [])],
      llvmVersion: choices.llvmVersion ?? common.llvmVersion,
    };
    checkDefines(request.defines);
    if (path !== "-" && isFolder(path)) throw new InputError(await describeFolder(path));
    // Only a regular file can be read twice.
    if (this.isFirstTry && (path === "-" || path === "/dev/stdin" || statOf(path)?.isFile() === false)) startOver();
    const { fileBytes } = DEFAULT_LIMITS;
    const piped = path === "-" ? this.terminal.read(fileBytes) : readIfPipe(path, fileBytes);
    if (!piped) return { request, reader: new DiskReader() };
    const name = path === "-" ? STANDARD_INPUT_NAME : path;
    const reader = new MemoryReader({ [name]: piped }, new DiskReader());
    return { request: { ...request, path: name, root: request.root ?? name }, reader };
  }

  private refuseToOverwrite(inputs: readonly string[]): void {
    const output = this.outputPath === undefined ? undefined : statOf(this.outputPath);
    if (!output?.isFile()) return;
    const same = inputs.find((path) => statOf(path)?.ino === output.ino && statOf(path)?.dev === output.dev);
    if (same !== undefined) throw new UsageError(`-o would overwrite '${same}', which is part of the input`);
  }
}

function startOver(): never {
  throw new NeedsDeepStack();
}

async function describeFolder(folder: string): Promise<string> {
  const { listRoots } = await import("../host/roots.ts");
  const roots = listRoots(folder).map(({ path }) => `\n  ${spelledLike(folder, path)}`);
  if (roots.length === 0) return `'${folder}' is a folder, with no .td file in it`;
  const more = roots.length > ROOTS_SHOWN ? `\n  and ${roots.length - ROOTS_SHOWN} more` : "";
  return `'${folder}' is a folder; name one of its roots:${roots.slice(0, ROOTS_SHOWN).join("")}${more}`;
}
