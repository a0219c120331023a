import type { ByteString } from "../context/bytes.ts";
import type { Diagnostic, Message } from "../context/diagnostics.ts";
import * as messages from "./messages.ts";
import { BANNER, MACHINE_CODE, MIR_LINE, MODULE_ID } from "./landmarks.ts";

export interface Mismatch {
  /** Nothing for a log, which can be read dump by dump. */
  readonly message: Message | undefined;
  readonly offset: number;
}

const LOG: Mismatch = { message: undefined, offset: 0 };
const HEADER = /^(?:source_filename|target \w+)/;
const DEFINITION = /^(?:(!\d+|@[-\w$.]+|@"[^"]+") *=|define [^@]*(@[-\w$.]+|@"[^"]+"))/;

/**
 * Says why a text that did not read cleanly is not one module, if that is the cause. It goes by lines, since a log
 * also holds loops, diffs, machine code and other programs' messages.
 */
export function whyNotOneModule(text: ByteString, diagnostics: readonly Diagnostic[]): Mismatch | undefined {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const at = (pattern: RegExp, message: Message): Mismatch | undefined => {
    const offset = errors.length > 0 ? text.search(pattern) : -1;
    return offset < 0 ? undefined : { message, offset };
  };
  const outline = new Outline();
  const second = outline.findSecondModule(text);
  if (second) return second;
  if (outline.dumps.length > 0 && errors.length > 0 && MACHINE_CODE.test(text)) return LOG;
  const machine = at(MIR_LINE, messages.machineIr()) ?? at(MACHINE_CODE, messages.machineCode());
  if (machine || outline.hasNodes) return machine;
  const lacksModule = errors.some(({ code }) => code === "undefined-node") || /^; (?:Preheader|Loop):/m.test(text);
  if (!lacksModule || errors.length === 0) return undefined;
  return outline.dumps.length > 0 ? LOG : undefined;
}

/** The lines from one sign of a new module to the next. */
interface Part {
  readonly start: number;
  readonly banner: "none" | "comment" | "bare";
  hasModuleId: boolean;
  isEmpty: boolean;
}

/** A comment proves nothing, so a part counts as another module only if it cannot belong with those before it. */
class Outline {
  /** The banners that have something under them. */
  readonly dumps: number[] = [];
  hasNodes = false;
  private part: Part = { start: 0, banner: "none", hasModuleId: false, isEmpty: true };
  /** Where each header, global and node is first defined. */
  private readonly defined = new Map<string, number>();
  private firstEntity = Infinity;
  private hasWholeDump = false;
  private isAfterNode = false;
  /** Where other entities last followed nodes, which LLVM prints at a module's end. */
  private resumed = 0;

  findSecondModule(text: ByteString): Mismatch | undefined {
    for (const { 0: line, index } of text.matchAll(/^.+/gm)) {
      if (BANNER.test(line)) this.startPart(index, line.startsWith(";") ? "comment" : "bare");
      else if (MODULE_ID.test(line)) {
        if (!this.part.isEmpty || this.part.banner === "none") this.startPart(index, "none");
        this.part.hasModuleId = true;
      } else if (/^\s*[^\s;]/.test(line)) {
        const mismatch = this.addLine(line, index);
        if (mismatch) return mismatch;
      }
    }
    return undefined;
  }

  private startPart(start: number, banner: Part["banner"]): void {
    this.part = { start, banner, hasModuleId: false, isEmpty: true };
  }

  private addLine(line: string, offset: number): Mismatch | undefined {
    const header = HEADER.exec(line)?.[0];
    const found = DEFINITION.exec(line);
    const name = header ?? found?.[1] ?? found?.[2] ?? "";
    const isNode = name.startsWith("!");
    const first = this.defined.get(name) ?? Infinity;
    const isLateHeader = header !== undefined && this.firstEntity < offset;
    if (isLateHeader && first < offset && !this.part.isEmpty) this.startPart(offset, "none");

    const { start, banner, hasModuleId, isEmpty } = this.part;
    const opensDump = isEmpty && banner !== "none";
    const isAnother = header
      ? isLateHeader && (first < offset || (isEmpty && (hasModuleId || opensDump)))
      : first < start;
    const followsDump = banner === "bare" ? this.dumps.length > 0 : this.hasWholeDump && !line.startsWith("!");
    if (isAnother || (opensDump && followsDump)) {
      return banner === "none" ? { message: messages.severalModules(), offset: start } : LOG;
    }
    if (name === "!0" && first < this.resumed) return { message: messages.numbersStartOver(), offset };

    if (opensDump) this.dumps.push(start);
    this.part.isEmpty = false;
    if (name !== "" && first > offset) this.defined.set(name, offset);
    if (found || /^(?:declare |[!%$])/.test(line)) {
      this.firstEntity = Math.min(this.firstEntity, offset);
      if (this.isAfterNode && !isNode) this.resumed = offset;
      this.isAfterNode = isNode;
    }
    this.hasNodes ||= isNode;
    this.hasWholeDump ||= isNode && hasModuleId && banner !== "none";
    return undefined;
  }
}
