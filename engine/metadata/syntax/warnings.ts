import type { Context } from "../../context/context.ts";
import type { Message } from "../../context/diagnostics.ts";
import type { Position } from "../../context/sources.ts";

/** An older Clang writes the same unknown field thousands of times. It is worth one warning. */
export class Warnings {
  private readonly subjects = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly base: Position,
  ) {}

  once(subject: string, offset: number, message: () => Message): void {
    if (this.subjects.has(subject) || this.subjects.size >= this.context.limits.errors) return;
    this.subjects.add(subject);
    this.context.diagnostics.report("warning", message(), this.base + offset);
  }
}
