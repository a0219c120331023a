import type { FileReader } from "../context/context.ts";
import { DEFAULT_LIMITS } from "../context/limits.ts";
import { findFile, identityOf } from "../host/destination.ts";
import { DiskReader } from "../host/disk-reader.ts";
import { isFolder, realPath, spelledLike, statOf } from "../host/folders.ts";
import { MemoryReader } from "../host/memory-reader.ts";
import { OutputFile, type Draft } from "../host/output-file.ts";
import type { LoadRequest } from "../host/setup.ts";
import { readIfPipe } from "../host/streams.ts";
import { pathsOf, pathsOfFile } from "../inspect/file-paths.ts";
import { loadDatabase, type LoadResult } from "../load.ts";
import { checkDefines, requestOf } from "./arguments.ts";
import {
  InputError,
  NeedsDeepStack,
  UsageError,
  type Arguments,
  type EditorServer,
  type Invocation,
  type LoadChoices,
  type OpenProject,
} from "../command.ts";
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
  hasDifference = false;
  /** The two sides of a diff have many in common, which are said once. */
  private readonly notes = new Set<string>();
  private lacksAnAnswer = false;
  private readonly outputFile: OutputFile | undefined;

  constructor(
    args: Arguments,
    private readonly terminal: Terminal,
    private readonly isFirstTry: boolean,
    private readonly engineWorkerFile?: URL,
    private readonly editorServer?: EditorServer,
  ) {
    ({ operands: this.operands, has: this.has, value: this.value, values: this.values } = args);
    const path = args.value("-o") ?? "-";
    const file = (this.outputFile = path === "-" ? undefined : new OutputFile(path));
    this.out = file
      ? new Output((bytes) => file.write(bytes), false)
      : new Output(terminal.write, terminal.isInteractive);
  }

  readonly serveEditor = async (): Promise<void> => {
    const flags = requestOf("", this);
    checkDefines(flags.defines);
    if (flags.root !== undefined && !statOf(flags.root)) throw new InputError(`there is no file '${flags.root}'`);
    await this.editorServer?.(flags);
  };

  readonly load = async (path: string, choices: LoadChoices = {}): Promise<LoadResult> => {
    const { request, reader } = await this.inputFor(path, choices);
    const onTooDeep = this.isFirstTry ? startOver : undefined;
    const { loader = loadDatabase } = choices;
    const loaded = await loader(request, { reader, discovery: !this.has("--no-discovery"), onTooDeep });
    choices.vet?.(loaded);
    const { sources, diagnostics } = loaded.database.context;
    const formatter = new DiagnosticFormatter(this.terminal.hasColouredErrors);
    for (const note of describeDiscovery(loaded, request, choices.offersRoots ?? true)) {
      if (!this.notes.has(note)) this.terminal.writeError(formatter.line("tdscope", "note", note));
      this.notes.add(note);
    }
    const { dump } = loaded.database.model;
    if (dump && dump.count > 1 && request.dump === undefined && !choices.readsWholeLog)
      this.note(
        `${path} is a log, and this is its dump ${dump.number} of ${dump.count}, ${dump.title}; --dump picks another`,
      );
    if (!dump && (request.dump ?? 1) > 1 && diagnostics.errorCount === 0)
      throw new InputError(`${path} is no log of several dumps, so there is no dump ${request.dump}`);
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
    this.protectFiles([request.path, ...pathsOf(loaded.database)], diagnostics.errorCount > 0);
    return loaded;
  };

  readonly isFolder = isFolder;

  readonly openProject = async (path: string): Promise<OpenProject> => {
    const { CommandProject } = await import("./project.ts");
    return new CommandProject(path, this, {
      terminal: this.terminal,
      workerFile: this.engineWorkerFile,
      onRead: (files, hasFailures) => {
        this.protectFiles(files, hasFailures);
        this.hasFailed ||= hasFailures;
      },
    });
  };

  readonly foundDifference = (): void => void (this.hasDifference = true);

  readonly foundFaults = (): void => void (this.hasFailed = true);

  readonly note = (message: string): void => {
    this.terminal.writeError(new DiagnosticFormatter(this.terminal.hasColouredErrors).line("tdscope", "note", message));
  };

  readonly fail = (message: string): void => {
    this.out.flush();
    printError(this.terminal, message);
    this.hasFailed = this.lacksAnAnswer = true;
  };

  readonly report: Invocation["report"] = (diagnostics, sources) => {
    const formatter = new DiagnosticFormatter(this.terminal.hasColouredErrors);
    for (const diagnostic of diagnostics) this.terminal.writeError(formatter.format(diagnostic, sources, "tdscope"));
    if (diagnostics.some(({ severity }) => severity === "error")) this.hasFailed = this.lacksAnAnswer = true;
  };

  /** Gives what is to replace the file of `-o`. An empty answer empties it; a missing one leaves it alone. */
  finish(): Draft | undefined {
    this.out.flush();
    return this.lacksAnAnswer ? undefined : this.outputFile?.finish();
  }

  private async inputFor(path: string, choices: LoadChoices): Promise<{ request: LoadRequest; reader: FileReader }> {
    const common = requestOf(path, this);
    const given: LoadRequest = {
      path,
      root: choices.root ?? common.root,
      includeDirs: [...(choices.includeDirs ?? []), ...(common.includeDirs ?? [])],
      defines: [...(common.defines ?? []), ...(choices.defines ?? [])],
      llvmVersion: choices.llvmVersion ?? common.llvmVersion,
      dump: common.dump,
    };
    const request = choices.adjust?.(given) ?? given;
    checkDefines(request.defines);
    if (path !== "-" && isFolder(path)) throw new InputError(await describeFolder(path));
    // Only a regular file can be read twice.
    if (this.isFirstTry && (path === "-" || path === "/dev/stdin" || statOf(path)?.isFile() === false)) startOver();
    const { fileBytes } = DEFAULT_LIMITS;
    const piped = path === "-" ? this.terminal.read(fileBytes) : readIfPipe(path, fileBytes);
    if (!piped) return { request, reader: new DiskReader() };
    this.protectPiped(piped, path === "-");
    const name = path === "-" ? STANDARD_INPUT_NAME : path;
    const reader = new MemoryReader({ [name]: piped }, new DiskReader());
    return { request: { ...request, path: name, root: request.root ?? name }, reader };
  }

  private get outputIdentity(): string | undefined {
    return this.outputFile ? identityOf(this.outputFile.path) : this.terminal.identify?.("output");
  }

  private protectFiles(inputs: readonly string[], wasCutShort: boolean): void {
    const output = this.outputIdentity;
    const same = findFile(inputs, output);
    if (same !== undefined) throw this.refusal(`'${same}', which is part of the input`);
    const path = this.outputFile?.path;
    if (wasCutShort && output !== undefined && path !== undefined && /\.td$/i.test(realPath(path))) {
      throw this.refusal(`'${path}', which may be a part of the input that the load did not reach`);
    }
  }

  /** After `cat a.td |`, only the contents show where the input came from. */
  private protectPiped(bytes: Uint8Array, isStandardInput: boolean): void {
    const input = isStandardInput ? this.terminal.identify?.("input") : undefined;
    if ((input !== undefined && input === this.outputIdentity) || this.outputFile?.holds(bytes)) {
      throw this.refusal(this.outputFile ? `'${this.outputFile.path}', which is the input` : "the input");
    }
  }

  private refusal(victim: string): UsageError {
    return new UsageError(`${this.outputFile ? "-o" : "standard output"} would overwrite ${victim}`);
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
