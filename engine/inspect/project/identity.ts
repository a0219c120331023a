// Tells when two loads have the same record: one that the same statements made, with the same classes and values.
import { memoize } from "../../context/memoize.ts";
import { NO_POSITION, type Position } from "../../context/sources.ts";
import { isInside } from "../../is-inside.ts";
import type { Database } from "../database.ts";
import { innerValues } from "../value-parts.ts";

/** Two hashes of 32 bits, since a project has millions of records. */
class Digest {
  private high = 0x811c9dc5;
  private low = 0x9e3779b9;

  get text(): string {
    return `${this.high},${this.low}`;
  }

  addText(text: string): this {
    for (let at = 0; at < text.length; at++) this.mix(text.charCodeAt(at), text.charCodeAt(at));
    return this.mix(text.length, -1);
  }

  add({ high, low }: Digest): this {
    return this.mix(high, low);
  }

  private mix(first: number, second: number): this {
    const high = Math.imul(this.high ^ first, 0x85ebca6b);
    const low = Math.imul(this.low ^ second, 0xc2b2ae35);
    this.high = ((high ^ (high >>> 15)) + low) | 0;
    this.low = low ^ (low >>> 13);
    return this;
  }
}

/** Gives a file's one name, however a load spells it. */
export function realFiles({ context }: Database): (path: string) => string {
  return memoize((path: string) => context.reader.identify(path));
}

/** The folder is absolute, and without links. */
export function folderTest(database: Database, folder: string): (path: string) => boolean {
  return memoize((path: string) => isInside(folder, database.index(realFiles)(path)));
}

/** Gives a text that is the same for a record in every load that has it, whatever the anonymous numbers are there. */
export function recordIdentifier(database: Database): (record: object) => string {
  const { model, context } = database;
  const realFile = database.index(realFiles);
  const ofPlace = memoize((at: Position): Digest => {
    if (at === NO_POSITION) return new Digest();
    const file = context.sources.fileAt(at);
    return new Digest().addText(`${realFile(file.path)}:${at - file.base}`);
  });
  const ofClasses = memoize((classes: readonly object[]) =>
    new Digest().addText(classes.map((each) => model.nameOf(each)).join()),
  );
  const ofFields = memoize((fields: ReturnType<typeof model.fieldsOf>) =>
    new Digest().addText(fields.map(({ name, type }) => `${type} ${name}`).join()),
  );
  const contents = new Map<object, Digest>();
  const ofContent = (record: object): Digest => {
    let digest = contents.get(record);
    if (digest) return digest;
    // A record that leads back to itself meets this.
    contents.set(record, new Digest());
    digest = new Digest().add(ofClasses(model.superclassesOf(record))).add(ofFields(model.fieldsOf(record)));
    for (const value of model.valuesOf(record)) digest.add(ofValue(value));
    contents.set(record, digest);
    return digest;
  };
  const ofValue = memoize((value: object): Digest => {
    const shape = model.shapeOf(value);
    if (shape.kind === "record" && model.isAnonymous(shape.record)) return ofContent(shape.record);
    const inner = innerValues(shape);
    if (inner.length === 0) return new Digest().addText(model.print(value));
    const digest = new Digest().addText(shape.kind);
    if (shape.kind === "dag") digest.addText([shape.operator, ...shape.arguments].map(({ name }) => name).join());
    if (shape.kind === "expression") digest.addText(shape.parts.filter((part) => typeof part === "string").join());
    for (const each of inner) digest.add(ofValue(each));
    return digest;
  });
  return (record) => {
    const digest = new Digest().add(ofContent(record)).add(ofPlace(model.positionOf(record)));
    for (const at of model.originOf(record)) digest.add(ofPlace(at));
    return `${model.isAnonymous(record) ? "" : model.nameOf(record)} ${digest.text}`;
  };
}
