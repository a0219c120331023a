import { finish } from "../../inspect/database.ts";
import { UsageError, type Command } from "../../command.ts";
import { opcodeMap } from "../inspect/meaning/decode/opcode-map.ts";
import { opcodeMapJson, opcodeMapText } from "../inspect/meaning/decode/report.ts";

const NAMES_IN_A_ROW = 4;

export const command: Command = {
  summary: "Show how a range of opcodes is used, and what is free",
  operands: ["FILE", "[RANGE]"],
  flags: [
    { name: "--by", value: "BITS", help: "Make a row for each value of these bits, as 14-12" },
    { name: "--width", value: "N", help: "Count the instructions of N bits" },
    { name: "--namespace", value: "NAME", help: "Only the instructions of one DecoderNamespace" },
    { name: "--json", help: "Print {range, state, share, instructions, by, rows}, with every name" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `RANGE fixes some bits of a word, whose lowest bit is 0. A word is used if it has
the fixed bits of any instruction, whatever its predicates.

Examples:
  tdscope opcodes RISCV.td 6-0=0x0b
  tdscope opcodes RISCV.td '6-0=0x33 14-12=0' --by 31-25`,

  async run({ operands: [file, range = ""], has, value, load, out }) {
    const width = value("--width");
    if (width !== undefined && !/^[1-9]\d*$/.test(width)) throw new UsageError("--width takes a number of bits");
    const { database } = await load(file);
    const map = finish(
      opcodeMap(database, {
        range,
        by: value("--by"),
        width: width === undefined ? undefined : Number(width),
        namespace: value("--namespace"),
        names: has("--json") ? Infinity : NAMES_IN_A_ROW,
      }),
    );
    if (has("--json")) out.writeJson(opcodeMapJson(map));
    else out.write(opcodeMapText(map));
  },
};
