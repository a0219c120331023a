import { finish } from "../../inspect/database.ts";
import { QuestionError } from "../../inspect/question.ts";
import { UsageError, type Command } from "../../command.ts";
import { decode } from "../inspect/meaning/decode/decode.ts";
import { BYTE_ORDERS, isSingleByte, parseInput, type ByteOrder } from "../inspect/meaning/decode/input.ts";
import { decodedJson, decodedText } from "../inspect/meaning/decode/report.ts";

export const command: Command = {
  summary: "Find the instructions that a word or some bytes encode",
  operands: ["FILE", "WORD..."],
  flags: [
    { name: "--bytes", help: "Each WORD is bytes in the order of memory, as 3305b500" },
    { name: "--order", value: "ORDER", choices: BYTE_ORDERS, help: "Read bytes only as little, big or mixed" },
    { name: "--namespace", value: "NAME", help: "Only the instructions of one DecoderNamespace" },
    { name: "--json", help: "Print an array of {input, candidates: [{name, operands}], nearest}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `A WORD is hex, or binary after 0b. Its digits say how wide it is. Candidates
match its fixed Inst bits, and the likeliest is first. If there is none, the
nearest misses are printed. The records do not give the byte order, so each is
tried, little-endian first; 'mixed' is that of Thumb-2's two halfwords.

Examples:
  tdscope decode RISCV.td 0x00b50533 0x4501
  tdscope decode RISCV.td --bytes '33 05 b5 00'`,

  async run({ operands: [file, ...words], has, value, load, out }) {
    const asBytes = has("--bytes");
    // Bytes that were pasted without quotes.
    const inputs = asBytes && words.every(isSingleByte) ? [words.join(" ")] : words;
    try {
      for (const text of inputs) parseInput(text, asBytes);
    } catch (error) {
      throw error instanceof QuestionError ? new UsageError(error.message) : error;
    }
    const { database } = await load(file);
    const choices = { asBytes, order: value("--order") as ByteOrder | undefined, namespace: value("--namespace") };
    const answers = inputs.map((text) => finish(decode(database, { text, ...choices })));
    if (has("--json")) out.writeJson(answers.map((answer, index) => decodedJson(inputs[index], answer)));
    else out.write(answers.map((answer, index) => decodedText(database, inputs[index], answer)).join("\n"));
  },
};
