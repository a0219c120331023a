import { findRecord } from "../../inspect/browse/record-ref.ts";
import { parseSubject } from "../../inspect/browse/subject.ts";
import { finish } from "../../inspect/database.ts";
import { page } from "../../inspect/report/layout.ts";
import { sectionJson, sectionLines, titled } from "../../inspect/views/report.ts";
import { sectionsOf, titleOf } from "../../inspect/views/sections.ts";
import { InputError, type Command } from "../../command.ts";

export const command: Command = {
  summary: "Print what a def means to the backend or the debugger that reads it",
  operands: ["FILE", "RECORD..."],
  flags: [
    { name: "--json", help: "Print an array of {record, sections: [{title, facts}]}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  takesDashedOperands: true,
  details: `Each fact comes with its line. A record can go by its name outside TableGen.

Examples:
  tdscope show RISCV.td X10
  tdscope show ArithOps.td arith.addi
  tdscope show module.ll '!42' @main`,

  async run({ operands: [file, ...texts], has, load, out }) {
    const { database } = await load(file);
    const views = await database.language.views?.();
    const all = views?.all ?? [];
    const pages = texts.map((text) => {
      const { record, field } = views?.parseSubject?.(database, text) ?? parseSubject(database.model, text);
      const def = findRecord(database.model, record);
      if (field !== undefined || titleOf(all, database, def) === undefined) {
        throw new InputError(`no view applies to '${text}'; 'tdscope explain' takes any record or field`);
      }
      return { record: record.name, sections: finish(sectionsOf(all, database, def)) };
    });
    if (has("--json")) {
      return out.writeJson(pages.map(({ record, sections }) => ({ record, sections: sections.map(sectionJson) })));
    }
    const printed = pages.map(({ record, sections }) => {
      const lines = sections.flatMap((each) => sectionLines(database, each));
      return page([titled(database, record), ...(lines.length > 0 ? lines : ["", "Nothing to list."])]);
    });
    out.write(printed.join("\n"));
  },
};
