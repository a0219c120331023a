import { toBytes, toDisplay } from "../../../context/bytes.ts";
import type { Position, Span } from "../../../context/sources.ts";
import { CLASSES_FIELD, ORDER_FIELD } from "../../../inspect/compare/sides.ts";
import type { Database } from "../../../inspect/database.ts";
import {
  EVERY_FIELD,
  type Enclosure,
  type Ingredient,
  type Provenance,
  type Recipe,
  type Subject,
} from "../../../inspect/why/model.ts";
import type { TableGenContext } from "../../context.ts";
import { EventKind, eventsOf, type HistoryEvent, type Write } from "../../history/events.ts";
import { framesOf, positionOfFrame } from "../../history/origin.ts";
import { parentsOn } from "../../history/writes.ts";
import { Multiclass, Template, type TableRecord } from "../../records/record.ts";
import { isInstance } from "../../replay/instance-uses.ts";
import { TracedReplay } from "../../replay/traced-replay.ts";
import { spanOfWrite } from "../explain/describe-event.ts";
import type { TableGenModel } from "../model.ts";
import { tableGenOf } from "../open.ts";
import { joinTokens, tokensIn } from "../snapshot/tokens.ts";
import { IngredientFinder, outcomesIn } from "./ingredients.ts";
import { signatureOf, useOf } from "./signatures.ts";
import { VariableUses } from "./variable-uses.ts";
import { edgesOfLet, lineUpTo, spansOfWord, statementFrom, wordAt, wordsOf } from "./words.ts";

/** Past this many replayed records and classes, the next record starts afresh. */
const MOST_STORIES = 1_000;

export class TableGenProvenance implements Provenance {
  readonly wordsOf = wordsOf;
  private readonly context: TableGenContext;
  private readonly model: TableGenModel;
  private readonly variableUses: () => VariableUses;
  private replay: TracedReplay;

  constructor(database: Database) {
    ({ context: this.context, model: this.model } = tableGenOf(database));
    this.variableUses = () => database.index(variableUsesOf);
    this.replay = new TracedReplay(this.context);
  }

  switchesIn(words: readonly string[]): string[] {
    return words.filter((_, at) => words[at - 1] === "#define");
  }

  unfollowed(): Span[] {
    const { sources, namespace } = this.context;
    return Array.from(namespace.aliases.values(), ({ position }) => statementFrom(sources, position));
  }

  mayHideText(lines: string): boolean {
    return /\/\*|\*\/|^\s*#/m.test(lines);
  }

  edgesOf(position: Position): Span[] {
    return edgesOfLet(this.context.sources, position);
  }

  recipeOf(subject: Subject, field: string | undefined, isThorough: boolean): Recipe {
    if (this.replay.recordCount > MOST_STORIES) this.replay = new TracedReplay(this.context);
    const record = this.find(subject);
    const finder = new IngredientFinder(this.context, isThorough ? this.replay : undefined, this.variableUses, record);
    const ingredients = this.replay.env.visit(() => {
      const found = !record
        ? this.ofStatement(subject, finder)
        : field === undefined || field === "(name)"
          ? this.ofBeing(record, finder)
          : this.ofPart(record, field, finder);
      finder.finish();
      return found;
    });
    const slot = record && field !== undefined ? this.model.slotOf(record, field) : -1;
    const outcomes = record && slot >= 0 ? outcomesIn(record, record.layout.field(slot).name) : [];
    const lets = field === "(outer lets)" && record instanceof Multiclass ? (record.surroundings?.lets ?? []) : [];
    const enclosures = [
      ...lets.map((write) => this.enclosure(write, true)),
      ...outcomes.flatMap(({ write, beatenBy }) => (write?.place === "outer" ? this.enclosure(write, !beatenBy) : [])),
    ];
    const classes = outcomes.flatMap(({ route }) => parentsOn(route).map(({ subject }) => subject.arguments.target));
    const heads = record
      ? [...[record, ...new Set(classes)].map(({ position }) => position), ...framesOf(record).map(positionOfFrame)]
      : ingredients.flatMap(({ spans }) => spans[0].start);
    const { helpers, reads, isPartial, work } = finder;
    return { ingredients, enclosures, heads: heads.map(wordAt), helpers: [...helpers], reads, isPartial, work };
  }

  private find({ kind, name }: Subject): TableRecord | undefined {
    if (kind === "multiclass") return this.context.multiclasses.get(toBytes(name));
    return kind === "class" ? this.model.findClass(name) : kind === "def" ? this.model.findDef(name) : undefined;
  }

  private enclosure(write: Write, wins: boolean): Enclosure {
    const { sources } = this.context;
    const span = spanOfWrite(sources, write);
    const text = `let ${toDisplay(joinTokens(tokensIn(sources, span)))}`;
    return { text, span, wins };
  }

  /** A defset, an assert or a dump. */
  private ofStatement({ kind, name }: Subject, finder: IngredientFinder): Ingredient[] {
    const { sources, globals, looseChecks } = this.context;
    const defset = kind === "defset" ? [...globals.values()].find((each) => each.name.text === name) : undefined;
    if (!defset) return [looseChecks.at(Number(name.slice(1)) - 1) ?? []].flat().map((span) => plain([span]));
    // What stands in it and changes no member is not to blame, so its members speak first.
    const members = defset.expression.value.operands.map(({ data }) => data as TableRecord);
    const own = members.map((member, at): Ingredient => {
      const signature = signatureOf("member", defset.expression.value.operands[at]);
      return { signature, spans: [wordAt(defset.position)], parts: this.ofBeing(member, finder) };
    });
    return [
      { ...plain([lineUpTo(sources, defset.position)]), around: [statementFrom(sources, defset.position)] },
      ...own,
    ];
  }

  /** What decides that there is a record of this name. */
  private ofBeing(record: TableRecord, finder: IngredientFinder): Ingredient[] {
    const { sources } = this.context;
    if (record instanceof Template) return [plain([wordAt(record.position)])];
    const whole = isInstance(record) ? record.site : statementFrom(sources, record.position);
    const found: Ingredient[] = [{ ...plain([record.site]), around: [whole] }];
    for (const event of eventsOf(record.history))
      if (event.kind === EventKind.Begin) found.push(finder.ofLoose(event.subject, record));
    for (const frame of framesOf(record)) {
      found.push(plain([wordAt(positionOfFrame(frame))]));
      if (frame.kind === "round") found.push(finder.ofLoose(frame.loop.source, record));
      else found.push({ ...useOf(frame.arguments), around: [frame.arguments] }, finder.ofLoose(frame.name, record));
    }
    return found;
  }

  private ofPart(record: TableRecord, field: string, finder: IngredientFinder): Ingredient[] {
    const { sources, variables } = this.context;
    const found: Ingredient[] = [];
    const slot = this.model.slotOf(record, field);
    const fields = field === EVERY_FIELD ? record.layout.fields() : slot < 0 ? [] : [record.layout.field(slot)];
    for (const { name } of fields) finder.ofField(record, name, found);
    if (field === EVERY_FIELD && isInstance(record)) found.push(...finder.ofArguments(record));
    if (fields.length > 0 || field === EVERY_FIELD) return found;
    const parameters = record instanceof Template ? record.parameters : [];
    const parameter = parameters.find(({ name }) => `<${name.text}>` === field);
    if (parameter) {
      const { position, defaultExpression: given } = parameter;
      return [plain([lineUpTo(sources, position)]), ...(given ? [finder.ofLoose(given, record)] : [])];
    }
    if (record instanceof Multiclass && record.surroundings) {
      const { lets, end } = record.surroundings;
      if (field === "(outer lets)") return lets.map((write) => finder.ofOuterLet(write));
      if (field === "(outer names)") {
        const named = variables.filter(({ name, expression }) => record.outerNames.get(name) === expression.value);
        return [
          ...named.map((variable) => finder.ofVariable(variable)),
          ...Array.from(record.outerNames.keys(), ({ text }) => ({
            signature: `names ${text}`,
            spans: spansOfWord(sources, { start: record.position, end }, text),
          })),
          { ...plain([]), around: [record.surroundings] },
        ];
      }
      const last = parameters.at(-1);
      const start = last ? (last.defaultExpression?.end ?? last.position + 1) : record.position;
      return field === "(body)"
        ? [plain([{ start, end }])]
        : [plain(parameters.map(({ position }) => wordAt(position)))];
    }
    if (field === CLASSES_FIELD) return parentsOf(record.history, "");
    if (field === ORDER_FIELD) {
      const places = [...parameters, ...record.layout.fields()].map(({ position }) => wordAt(position));
      return [plain(places), ...parentsOf(record.history, "").map((each) => ({ ...each, signature: undefined }))];
    }
    if (field === "(asserts)" || field === "(dumps)")
      return [
        plain(record.checks.map(({ site }) => statementFrom(sources, site.start))),
        ...parentsOf(record.history, ""),
      ];
    return [];
  }
}

function variableUsesOf(database: Database): VariableUses {
  return new VariableUses(tableGenOf(database).context);
}

function plain(spans: readonly Span[]): Ingredient {
  return { signature: undefined, spans };
}

/** Every class above a record, each where it is listed. */
function parentsOf(history: HistoryEvent | undefined, heir: string): Ingredient[] {
  return eventsOf(history).flatMap((event) => {
    if (event.kind === EventKind.Substitute && event.subject?.kind === "expansion")
      return useOf(event.subject.arguments);
    if (event.kind !== EventKind.Inherit && event.kind !== EventKind.Instantiate) return [];
    const { arguments: written, history: inherited } = event.subject;
    return [useOf(written, heir), ...parentsOf(inherited, written.target.label)];
  });
}
