import type { TableGenContext } from "../context.ts";
import {
  addEvent,
  EventKind,
  type Expansion,
  type Frame,
  type LoopHead,
  type Round,
  type SubstituteEvent,
} from "../history/events.ts";
import * as messages from "../messages.ts";
import { IF } from "../operators/conditionals.ts";
import { ROUNDS_IN_COPY } from "../resolve/work.ts";
import { noBindings, siteIn, type Bindings } from "../resolve/bindings.ts";
import { fold, replacing, resolve } from "../resolve/resolve.ts";
import { Kind, type Value } from "../values/value.ts";
import { bindArguments } from "./build.ts";
import { resolveCheck, runCheck, type Check } from "./checks.ts";
import { define } from "./define.ts";
import { substitute } from "./edits.ts";
import { TableRecord } from "./record.ts";

export interface Loop {
  readonly kind: "loop";
  readonly head: LoopHead;
  readonly list: Value;
  readonly entries: Entry[];
  /** See `Round.delay`. */
  readonly delay: number;
}

/** What the body of a multiclass or loop holds until it is expanded. */
export type Entry = TableRecord | Loop | Check;

/** Calls `visit` for each prototype, inside loops too. */
export function forEachRecord(entries: readonly Entry[], visit: (record: TableRecord) => void): void {
  for (const entry of entries) {
    if (entry instanceof TableRecord) visit(entry);
    else if (entry.kind === "loop") forEachRecord(entry.entries, visit);
  }
}

/** Copies the bodies of multiclasses and loops with their bindings substituted. */
export class Expander {
  /**
   * @param isLast No multiclass or loop is left around, so every loop's list must be known by now.
   * @param output Where the copies go. Without one, they are defined at once.
   */
  constructor(
    private readonly context: TableGenContext,
    private readonly isLast: boolean,
    private readonly output: Entry[] | undefined,
  ) {}

  expandMulticlass(frame: Expansion): void {
    const { target, values } = frame.arguments;
    const bindings = bindArguments(target, values, frame.name.value);
    // A multiclass that lists itself as a parent must not see its own copies.
    this.expand(target.entries.slice(), bindings, frame, !(frame.user instanceof TableRecord));
  }

  runLoop(loop: Loop): void {
    this.expandLoop(loop, noBindings(), undefined);
  }

  private expand(entries: readonly Entry[], bindings: Bindings, frame: Frame | undefined, addsLocation: boolean): void {
    const { context, output } = this;
    context.countRound(undefined, entries.length * ROUNDS_IN_COPY);
    for (const entry of entries) {
      if (entry instanceof TableRecord) {
        const record = entry.copy();
        context.enter(record);
        addEvent<SubstituteEvent>(record, EventKind.Substitute, context.clock.moment, frame, addsLocation);
        substitute(context, record, bindings);
        context.leave();
        if (output) output.push(record);
        else define(context, record);
      } else if (entry.kind === "loop") {
        this.expandLoop(entry, bindings, frame);
      } else {
        context.cursor = entry.site.start;
        const check = resolveCheck(entry, bindings.newPass(context, undefined));
        if (output) output.push(check);
        else runCheck(context, check);
      }
    }
  }

  private expandLoop(loop: Loop, bindings: Bindings, frame: Frame | undefined): void {
    const { context } = this;
    const { head, delay } = loop;
    context.cursor = head.position;
    const list = this.resolveList(loop, bindings);
    if (list.kind === Kind.List) {
      for (const element of list.operands) {
        context.countRound(undefined);
        const round: Round = { kind: "round", outer: frame, loop: head, element, delay };
        this.expand(loop.entries, head.iterator ? bindings.with(head.iterator.data, element) : bindings, round, false);
      }
      return;
    }
    if (this.isLast || !this.output) context.failAt(messages.loopOverNonList(list), head.position);
    const delayed: Loop = { kind: "loop", head, list, entries: [], delay: delay + (expands(frame) ? 1 : 0) };
    this.output?.push(delayed);
    new Expander(context, false, delayed.entries).expand(loop.entries, bindings, frame, false);
  }

  private resolveList(loop: Loop, bindings: Bindings): Value {
    const { context } = this;
    const list = resolve(loop.list, bindings.newPass(context, undefined));
    if (!this.isLast || list.kind !== Kind.Operation || list.data.operator !== IF) return list;
    // The condition cannot wait for any record's final pass, so its lookups are settled here.
    const [open] = list.operands;
    const condition = resolve(open, bindings.newFinalPass(context));
    if (condition === open) context.failAt(messages.undecidedCondition(open), loop.head.position);
    return fold(siteIn(context, undefined), list.data, replacing(list.operands, 0, condition), list.type);
  }
}

function expands(frame: Frame | undefined): boolean {
  return frame !== undefined && (frame.kind === "expansion" || expands(frame.outer));
}
