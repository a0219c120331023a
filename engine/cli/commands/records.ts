import { UsageError, type Command } from "../../command.ts";

export const command: Command = {
  summary: "Print every record, byte for byte as llvm-tblgen does",
  operands: ["FILE"],
  flags: [
    { name: "--json", tblgenName: "dump-json", help: "Print JSON; llvm-tblgen's --dump-json is the same" },
    { name: "--print-records", tblgenName: "print-records", help: "Print text, which is the default" },
    { name: "-o", value: "OUT", help: "Write to OUT, which a failed load leaves alone" },
  ],
  details: `For a .ll file it prints the module, without merged and unreachable nodes.

Examples:
  tdscope records X86.td -o X86.txt
  echo 'def a { int n = !add(1, 2); }' | tdscope records - --json`,

  async run({ operands: [file], has, load, out }) {
    if (has("--json") && has("--print-records")) {
      throw new UsageError("--print-records is text, so it does not go with JSON");
    }
    const { database } = await load(file, { offersRoots: false });
    const { print, printJson } = await database.language.evaluator();
    const printer = has("--json") ? printJson : print;
    if (!printer) {
      const { language } = database.language.words;
      throw new UsageError(`--json is not for ${language}; use: tdscope query FILE '' --format json`);
    }
    printer(database, (bytes) => out.writeBytes(bytes));
  },
};
