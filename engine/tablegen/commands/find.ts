import { findRecord } from "../../inspect/browse/record-ref.ts";
import { search } from "../../inspect/browse/search.ts";
import { finish } from "../../inspect/database.ts";
import { clipped, columns } from "../../inspect/report/layout.ts";
import { placeText } from "../../inspect/report/places.ts";
import type { Command } from "../../command.ts";
import { searchSpelled } from "../inspect/meaning/names/search.ts";
import { sourceOf } from "../inspect/meaning/source.ts";
import type { TableRecord } from "../records/record.ts";

const SHOWN = 30;

export const command: Command = {
  summary: "Find records by what they are called outside TableGen",
  operands: ["FILE", "TEXT"],
  flags: [
    { name: "--all", help: `Print more than the best ${SHOWN}` },
    { name: "--json", help: "Print an array of {record, kind, text, file, line}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  takesDashedOperands: true,
  details: `TEXT is a mnemonic, a processor, a feature, a register, an intrinsic, an op, an
option, a name in C++, a record's name, or an error that llvm-tblgen printed.
Put '--' before a text that looks like an option of tdscope.

Examples:
  tdscope find RISCV.td czero.eqz
  tdscope find Options.td -- -fno-strict-aliasing`,

  async run({ operands: [file, text], has, load, out, note }) {
    const { database } = await load(file);
    const { matches, place } = finish(searchSpelled(database, text, Infinity));
    const named = place ? [] : search(database, text).records.filter(({ field }) => field === undefined);
    const holdsText = named.filter((each) => each.text.toLowerCase().includes(text.toLowerCase()));
    const ranked = [...holdsText.map((each) => ({ ...each, kind: each.record.kind })), ...matches];
    const seen = new Set<string>();
    const all = ranked
      .sort((left, right) => right.score - left.score)
      .filter(({ record: { kind, name } }) => !seen.has(`${kind} ${name}`) && seen.add(`${kind} ${name}`));
    const rows = all.slice(0, has("--all") ? undefined : SHOWN).map(({ record, kind, text }) => {
      const { location } = sourceOf(database, findRecord(database.model, record) as TableRecord);
      return { record: record.name, kind, text, file: location?.file, line: location?.line };
    });
    if (rows.length === 0) note("nothing matches");
    if (rows.length < all.length) note(`these are the best ${rows.length}; --all prints more`);
    if (has("--json")) return out.writeJson(rows);
    const cells = rows.map(({ record, kind, text, file, line }) => [
      record,
      kind,
      clipped(text, 60),
      file && line ? placeText(database, { file, line }) : "",
    ]);
    for (const line of columns(cells)) out.writeLine(line);
  },
};
