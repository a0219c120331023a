import type { ByteString } from "../../context/bytes.ts";
import type { MetadataContext } from "../../metadata/context.ts";
import type { TableGenContext } from "../../tablegen/index.ts";
import { UsageError, type Command } from "../command.ts";

export const command: Command = {
  name: "records",
  summary: "Print every record, byte for byte as llvm-tblgen does",
  operands: ["FILE"],
  flags: [
    { name: "--json", help: "Print as --dump-json does, instead of --print-records" },
    { name: "-o", value: "OUT", help: "Write to OUT, which a failed load leaves alone" },
  ],
  details: `For a .ll file it prints the module, without merged and unreachable nodes.

Examples:
  tdscope records X86.td -o X86.txt
  echo 'def a { int n = !add(1, 2); }' | tdscope records - --json`,

  async run({ operands: [file], has, load, out }) {
    const { language, context } = (await load(file)).database;
    const write = (bytes: ByteString): void => out.writeBytes(bytes);
    if (language === "metadata") {
      if (has("--json"))
        throw new UsageError("--json is for TableGen; for IR, use: tdscope query FILE '' --format json");
      const { printModule } = await import("../../metadata/index.ts");
      printModule(context as MetadataContext, write);
    } else {
      const { printJson, printRecords } = await import("../../tablegen/index.ts");
      (has("--json") ? printJson : printRecords)(context as TableGenContext, write);
    }
  },
};
