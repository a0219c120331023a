import type { ByteString } from "../context/bytes.ts";
import type { ContextOptions } from "../context/context.ts";
import { LoadStopped, type Message } from "../context/diagnostics.ts";
import { NO_POSITION } from "../context/sources.ts";
import { DEFAULT_LIMITS } from "../context/limits.ts";
import { isBitcode } from "./bitcode.ts";
import { MetadataContext } from "./context.ts";
import * as messages from "./messages.ts";
import { NO_NODE } from "./operand.ts";
import { PassLog, type Dump } from "./pass-log.ts";
import { whyNotOneModule } from "./several-modules.ts";
import { ModuleReader } from "./syntax/module.ts";

export { MetadataContext };
export { printModule } from "./print/module.ts";

export interface MetadataOptions extends ContextOptions {
  /** For a log, from 1. */
  readonly dump?: number;
}

/** In YAML, a block of text goes on as long as its lines are indented. */
const MIR_MODULE = /^--- +\|.*\r?\n/gm;
const UNINDENTED = /^[^\s]/gm;
const UNREADABLE = { loop: messages.dumpOfLoop, "machine code": messages.machineCode, diff: messages.dumpOfChanges };

/**
 * Reads the metadata of a module, of one dump of a log, or of the module in a `.mir` file. Faults are in
 * `context.diagnostics`, and what was read stays usable.
 */
export function loadMetadata(path: string, options: MetadataOptions): MetadataContext {
  const read = options.reader.read(path, { ...DEFAULT_LIMITS, ...options.limits });
  if (read.kind !== "text") {
    const context = new MetadataContext(options, 0);
    context.diagnostics.report(
      "error",
      read.kind === "missing" ? messages.missingFile(path) : read.reason,
      NO_POSITION,
    );
    return context;
  }
  // Bitcode's bytes would only garble the line that a diagnostic quotes.
  if (isBitcode(read.text)) return refused(path, "", options, messages.bitcode());
  const context = loadText(path, read.text, options);
  if (read.warning) context.diagnostics.report("warning", read.warning, context.sources.files[0].base);
  return context;
}

/** `linesAbove` empty lines come first, so that the dump's lines can have the numbers that they have in the log. */
export function loadDump(
  path: string,
  log: PassLog,
  dump: Dump,
  options: ContextOptions,
  linesAbove = 0,
): MetadataContext {
  const text = "\n".repeat(linesAbove) + log.textOf(dump);
  const kind = log.kindOf(dump);
  if (kind !== "module" && kind !== "functions") return refused(path, text, options, UNREADABLE[kind](), linesAbove);
  const context = contextFor(path, text, options, linesAbove);
  context.lacksNodes = kind === "functions";
  if (context.lacksNodes)
    context.diagnostics.report("warning", messages.dumpOfFunctions(), context.module.base + linesAbove);
  readModule(context);
  return context;
}

function loadText(path: string, text: ByteString, options: MetadataOptions): MetadataContext {
  const log = new PassLog(text);
  if (log.hasSeveralModules) return loadFromLog(path, log, options);
  const context = contextFor(path, text, options);
  const { mayBeLog } = readModule(context);
  const { errorCount, all } = context.diagnostics;
  const [module, another] = errorCount > 0 ? text.matchAll(MIR_MODULE) : [];
  if (another) return refused(path, text, options, messages.severalModules(), another.index);
  if (module) return loadFromMir(path, text, module.index + module[0].length, options);
  const mismatch = (errorCount > 0 || mayBeLog) && whyNotOneModule(text, all);
  if (!mismatch) return context;
  if (!mismatch.message && log.dumps.length > 0) return loadFromLog(path, log, options);
  // What was read may give one module's numbers another's meaning, so none of it is kept.
  return refused(path, text, options, mismatch.message ?? messages.severalModules(), mismatch.offset);
}

function loadFromLog(path: string, log: PassLog, options: MetadataOptions): MetadataContext {
  const { dumps } = log;
  const first = (kind: string): Dump | undefined => dumps.find((each) => log.kindOf(each) === kind);
  const chosen =
    options.dump === undefined ? (first("module") ?? first("functions") ?? dumps[0]) : dumps.at(options.dump - 1);
  const dump = chosen ?? dumps[dumps.length - 1];
  const linesAbove = log.lineOf(dump) - 1;
  const context = chosen
    ? loadDump(path, log, dump, options, linesAbove)
    : refused(
        path,
        "\n".repeat(linesAbove) + log.textOf(dump),
        options,
        messages.noSuchDump(options.dump ?? 0, dumps.length),
        linesAbove,
      );
  context.log = { all: log, dump, isChosen: options.dump !== undefined };
  return context;
}

function loadFromMir(path: string, text: ByteString, start: number, options: ContextOptions): MetadataContext {
  UNINDENTED.lastIndex = start;
  const end = UNINDENTED.exec(text)?.index ?? text.length;
  const context = contextFor(path, text, options);
  context.module = { ...context.module, text: text.slice(0, end), start };
  readModule(context);
  for (const [, number] of text
    .slice(end)
    .replace(/^\s*[#;].*/gm, "")
    .matchAll(/!(\d+)/g)) {
    const node = context.graph.nodes.survivorOf(context.numbers.get(Number(number)));
    if (node !== NO_NODE) context.sites.inMachineCode.push(node);
  }
  return context;
}

function contextFor(path: string, text: ByteString, options: ContextOptions, unusedBytes = 0): MetadataContext {
  const context = new MetadataContext(options, text.length - unusedBytes);
  context.module = { text, base: context.sources.add(path, text).base, start: 0 };
  return context;
}

function readModule(context: MetadataContext): ModuleReader {
  const reader = new ModuleReader(context);
  try {
    reader.read();
  } catch (error) {
    if (!(error instanceof LoadStopped)) throw error;
  }
  return reader;
}

function refused(path: string, text: ByteString, options: ContextOptions, why: Message, offset = 0): MetadataContext {
  const context = new MetadataContext(options, 0);
  context.diagnostics.report("error", why, context.sources.add(path, text).base + offset);
  return context;
}
