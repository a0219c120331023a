import { memoize } from "../../../../context/memoize.ts";
import { hex } from "../../../../inspect/browse/bit-slices.ts";
import type { Database, Work } from "../../../../inspect/database.ts";
import type { Fault, LintRule } from "../../../../inspect/lint/rule.ts";
import { append } from "../../../../inspect/query/caches.ts";
import { Kind, type Value } from "../../../values/value.ts";
import { bitsText, maskOf } from "../instruction/bit-sets.ts";
import { allEncodings, numberWhere, variableOf, type Encoding } from "../instruction/encodings.ts";
import { operandsOf } from "../instruction/operands.ts";
import { recordsOf } from "../records.ts";
import { needsEncodings } from "./applies.ts";
import { conflictsAmong } from "./conflicts.ts";
import { faultsOfEach, quotedList } from "./faults.ts";

export const encodingConflict: LintRule = {
  name: "encoding-conflict",
  finds: "encodings that a disassembler cannot tell apart",
  whyNot: needsEncodings,
  *check(database) {
    const tables = decoderTables(database, yield* database.slowIndex(allEncodings));
    const faults = new Map<string, Fault>();
    for (const [index, table] of tables.entries()) {
      for (const group of yield* conflictsAmong(table, index / tables.length)) {
        // Those that hold in every hardware mode are in several tables.
        const fault = describeConflict(database, group);
        faults.set(fault.message, fault);
      }
    }
    return [...faults.values()];
  },
};

export const unsetBits = warningRule("unset-bit", "bits of Inst that nothing sets", () => {
  const setIn = memoize((inst: readonly Value[]) => numberWhere(inst, ({ kind }) => kind !== Kind.Unset));
  return ({ inst, width, softFail }) => {
    const unset = maskOf({ high: width - 1, low: 0 }) & ~setIn(inst) & ~softFail;
    return unset === 0n
      ? undefined
      : `leaves ${bitsText(unset)} of its encoding unset: written as 0, but read as any value`;
  };
});

export const bitsBeyondSize = warningRule(
  "beyond-size",
  "bits of Inst that do not fit in Size",
  () =>
    ({ inst, width }) => {
      if (inst.length <= width) return undefined;
      const used = numberWhere(
        inst.slice(width),
        (bit) => bit.kind !== Kind.Unset && !(bit.kind === Kind.Bit && bit.data === 0),
      );
      return used === 0n
        ? undefined
        : `uses ${bitsText(used << BigInt(width))} of its encoding, but its Size is ${width} bits`;
    },
);

export const unencodedOperand = warningRule("unencoded-operand", "operands whose field is not in Inst", (database) => {
  const records = recordsOf(database);
  return ({ instruction, holder, inst }) => {
    const ties = ["Constraints", "DisableEncoding"].flatMap(
      (field) => records.text(instruction, field)?.match(/\w+/g) ?? [],
    );
    const lost = operandsOf(database, instruction).flatMap(({ name }) => {
      const field = name === undefined || ties.includes(name) ? undefined : records.value(holder, name);
      const isOpen = field?.kind === Kind.Bits && field.operands.every(({ kind }) => kind === Kind.Unset);
      return isOpen && !inst.some((bit) => variableOf(bit) === name) ? [`$${name}`] : [];
    });
    return lost.length === 0 ? undefined : `has a field for ${quotedList(lost)}, but puts none of its bits in Inst`;
  };
});

/** `prepare` gives what says of one encoding the rest of a sentence that starts with its def. */
function warningRule(
  name: string,
  finds: string,
  prepare: (database: Database) => (encoding: Encoding) => string | undefined,
): LintRule {
  function* check(database: Database): Work<Fault[]> {
    const slipIn = prepare(database);
    return yield* faultsOfEach(yield* database.slowIndex(allEncodings), (encoding) => {
      const [slip, { holder }] = [slipIn(encoding), encoding];
      if (slip === undefined) return [];
      return [{ severity: "warning", records: [holder], message: `'${database.model.nameOf(holder)}' ${slip}` }];
    });
  }
  return { name, finds, whyNot: needsEncodings, check };
}

/** The disassembler has one for each namespace, size and hardware mode. */
function decoderTables(database: Database, encodings: readonly Encoding[]): Encoding[][] {
  const seen = encodings.filter(({ hiddenBy }) => hiddenBy === undefined);
  const modes = [...new Set(seen.flatMap(({ mode }) => mode ?? []))];
  const tables = new Map<string, Encoding[]>();
  for (const encoding of seen) {
    for (const mode of encoding.mode || modes.length === 0 ? [encoding.mode] : modes) {
      append(tables, `${encoding.width} ${mode ? database.model.nameOf(mode) : ""} ${encoding.namespace}`, encoding);
    }
  }
  return [...tables.values()];
}

/** It is shown at the newest of them, which is the likeliest to be at fault. */
function describeConflict({ model }: Database, group: readonly Encoding[]): Fault {
  const [{ mask, value, width, namespace }] = group;
  const holders = group.map(({ holder }) => holder);
  const mode = group.find((each) => each.mode)?.mode;
  const table = [
    namespace === "" ? "" : ` in the decoder namespace "${namespace}"`,
    mode ? ` in the hardware mode '${model.nameOf(mode)}'` : "",
  ].join("");
  const why = group.every((each) => each.mask === mask)
    ? `they have the same fixed bits, ${hex(value, width)} under the mask ${hex(mask, width)}`
    : `each fixes only a part of ${bitsText(group.reduce((bits, each) => bits | (each.mask ^ mask), 0n))}`;
  const names = quotedList(holders.map((holder) => model.nameOf(holder)));
  return {
    severity: "error",
    records: [holders[holders.length - 1], ...holders.slice(0, -1)],
    message: `${names} cannot be told apart${table}: ${why}`,
  };
}
