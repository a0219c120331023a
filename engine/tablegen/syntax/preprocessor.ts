import { blamingNul } from "../../context/nul-byte.ts";
import type { Message, Note } from "../../context/diagnostics.ts";
import type { SourceFile } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import * as messages from "../messages.ts";
import { bytesOf, Scanner } from "./scanner.ts";
import { Token } from "./tokens.ts";

interface Conditional {
  /** Of its latest directive. */
  offset: number;
  isTaken: boolean;
  /** Whether it and all those around it are taken. */
  isLive: boolean;
  hasElse: boolean;
}

/** One file being read, with its `#ifdef`s, which must be closed in that file. */
export class Preprocessor {
  readonly scanner: Scanner;
  isAbandoned = false;
  private readonly conditionals: Conditional[] = [];

  constructor(
    readonly file: SourceFile,
    private readonly macros: Set<string>,
    private readonly context: TableGenContext,
  ) {
    this.scanner = new Scanner(file.text, context.tracker && file.derived(bytesOf));
  }

  /** Obeys the directive that the scanner has just found, and skips whatever that switches off. */
  obey(): void {
    this.readDirective();
    const { file, scanner } = this;
    const start = file.base + scanner.end;
    while (!this.isLive) {
      this.skipToDirective();
      const end = file.base + scanner.start;
      this.readDirective();
      if (this.isLive) file.skipped.push({ start, end });
    }
  }

  get depth(): number {
    return this.conditionals.length;
  }

  /** Forgets the `#ifdef`s that were opened inside a statement that is skipped. */
  returnTo(depth: number): void {
    this.conditionals.length = Math.min(depth, this.depth);
  }

  /** Leaves the rest of the file unread. */
  abandon(): void {
    this.isAbandoned = true;
    this.conditionals.length = 0;
    this.scanner.end = this.file.text.length;
  }

  checkEnd(): void {
    const open = this.conditionals.at(-1);
    this.conditionals.length = 0;
    if (open)
      this.fail(messages.missingEndif(), this.file.text.length, [
        { text: "this directive is still open", position: this.file.base + open.offset },
      ]);
  }

  failOnToken(): never {
    const { message, offset } = this.scanner.fault as NonNullable<Scanner["fault"]>;
    const isStray = message.code === "stray-character";
    return this.fail(isStray ? blamingNul(message, this.file, this.file.base + offset) : message, offset);
  }

  private get isLive(): boolean {
    return this.conditionals.at(-1)?.isLive ?? true;
  }

  private readDirective(): void {
    const { start, end, text } = this.scanner;
    const directive = text.slice(start, end);
    if (directive === "#define") {
      if (!this.isLive) return;
      const macro = this.readMacroName(directive);
      if (this.macros.has(macro)) this.warn(messages.macroRedefined(macro), this.scanner.end - macro.length);
      this.macros.add(macro);
    } else if (directive === "#ifdef" || directive === "#ifndef") {
      const isTaken = this.macros.has(this.readMacroName(directive)) === (directive === "#ifdef");
      this.open(start, isTaken, false);
    } else {
      const word = start + "#".length;
      const open = this.conditionals.pop() ?? this.fail(messages.unmatchedDirective(directive), word);
      if (directive === "#else" && open.hasElse) this.fail(messages.secondElse(), word);
      if (directive === "#else") this.open(start, !open.isTaken, true);
      if (end === text.length) this.warn(messages.directiveAtEnd(directive), start);
    }
    this.checkRestOfLine(directive);
  }

  private open(offset: number, isTaken: boolean, hasElse: boolean): void {
    this.conditionals.push({ offset, isTaken, isLive: isTaken && this.isLive, hasElse });
  }

  private readMacroName(directive: string): string {
    const { scanner } = this;
    const [whole, name] = this.take(/[ \t]*([A-Za-z_]\w*)?/y);
    return (
      name ??
      this.fail(messages.nameMissing("a macro's name", directive), scanner.start + directive.length + whole.length)
    );
  }

  private checkRestOfLine(directive: string): void {
    const { scanner } = this;
    for (this.take(/[ \t]*/y); !/^[\r\n]?$/.test(scanner.text.charAt(scanner.end)); this.take(/[ \t]*/y)) {
      const offset = scanner.end;
      if (!/^\/[/*]/.test(scanner.text.slice(offset, offset + 2))) {
        this.context.error(messages.textAfterDirective(directive), this.file.base + offset);
        this.take(/[^\r\n]*/y);
      } else if (scanner.next() === Token.Invalid) this.failOnToken();
    }
  }

  /** Text that is switched off need not be tokens: only block comments at the start of a line are read. */
  private skipToDirective(): void {
    const { scanner } = this;
    for (;;) {
      this.take(/[^\n]*/y);
      for (this.take(/[ \t\r\n]*/y); scanner.text.startsWith("/*", scanner.end); this.take(/[ \t\r\n]*/y)) {
        if (scanner.next() === Token.Invalid) this.failOnToken();
      }
      if (scanner.end >= scanner.text.length) this.checkEnd();
      scanner.start = scanner.end;
      if (scanner.directive()) return;
    }
  }

  /** For a sticky pattern that also matches nothing. */
  private take(pattern: RegExp): RegExpExecArray {
    pattern.lastIndex = this.scanner.end;
    const found = pattern.exec(this.scanner.text) as RegExpExecArray;
    this.scanner.end = pattern.lastIndex;
    return found;
  }

  private warn(message: Message, offset: number): void {
    this.context.diagnostics.report("warning", message, this.file.base + offset);
  }

  private fail(message: Message, offset: number, notes?: readonly Note[]): never {
    return this.context.failures.stopOnText(this.context, message, this.file.base + offset, notes);
  }
}
