import { findRecord } from "../../inspect/browse/record-ref.ts";
import type { Database } from "../../inspect/database.ts";
import { columns, page, section } from "../../inspect/report/layout.ts";
import { InputError, UsageError, type Command } from "../../command.ts";
import { caveatOf } from "../inspect/meaning/closures/groups.ts";
import { containersOf, membersOf, type NameList } from "../inspect/meaning/members/members.ts";
import { parseSpelledSubject } from "../inspect/meaning/names/search.ts";
import { titled } from "../../inspect/views/report.ts";
import type { TableRecord } from "../records/record.ts";

export const command: Command = {
  summary: "List what a set, a processor or a group stands for",
  operands: ["FILE", "RECORD[.FIELD]..."],
  flags: [
    { name: "--reverse", help: "List the sets and the lists that lead to the record" },
    { name: "--json", help: "Print an array of {record, members, routes}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  takesDashedOperands: true,
  details: `A record is a register class or another set, a processor, a feature, a group of
warnings, options or resources, a list of traits, or an op. It can go by its name
outside TableGen. With a field, that list of records is flattened.

Examples:
  tdscope members RISCV.td GPRNoX0 sifive-u74
  tdscope members RISCV.td X10 --reverse
  tdscope members Diagnostic.td -Wall
  tdscope members X86.td MUL32r.Defs`,

  async run({ operands: [file, ...texts], has, load, out, note }) {
    const { database } = await load(file);
    const answers = texts.map((text) => {
      const { record, field } = parseSpelledSubject(database, text);
      if (record.kind === "class") throw new InputError(`'${record.name}' is a class; only a def has members`);
      const def = findRecord(database.model, record) as TableRecord;
      const caveat = caveatOf(database, def);
      if (caveat) note(caveat);
      if (!has("--reverse")) return { record: record.name, field, lists: membersOf(database, def, field) };
      if (field !== undefined) throw new UsageError("--reverse takes a record without a field");
      return { record: record.name, field, lists: containersOf(database, def) };
    });
    if (!has("--json")) {
      const pages = answers.map(({ record, lists }) => page([titled(database, record), ...listsText(database, lists)]));
      return out.write(pages.join("\n"));
    }
    out.writeJson(
      answers.map(({ lists, ...subject }) => {
        const [main, others] = has("--reverse") ? [lists, []] : [lists.slice(0, 1), lists.slice(1)];
        const routes = new Map(main.flatMap((list) => [...list.routes]));
        const more = Object.fromEntries(others.map((list) => [list.key, [...list.routes.keys()]]));
        return { ...subject, members: [...routes.keys()], routes: Object.fromEntries(routes), ...more };
      }),
    );
  },
};

function listsText(database: Database, lists: readonly NameList[]): string[] {
  const lines = lists.flatMap(({ title, routes }) => {
    const rows = [...routes].map(([name, route]) => [
      titled(database, name),
      route.length > 0 ? `through ${route.join(" → ")}` : "",
    ]);
    return section(`${title} (${routes.size})`, columns(rows));
  });
  return lines.length > 0 ? lines : ["", "None."];
}
