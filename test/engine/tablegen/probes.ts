import { readdirSync } from "node:fs";
import { join } from "node:path";
import { toBytes } from "../../../engine/context/bytes.ts";
import { CASES, readBytes } from "./cases.ts";
import type { Outcome } from "./outcome.ts";

// Reads and writes the files of test/cases/probes, whose format test/cases/README.md gives.

export const PROBES = join(CASES, "probes");

export const PROBE_OPTIONS = {
  includeDirs: ["include"],
  defines: ["FROM_FLAG"],
  files: Object.fromEntries(
    readdirSync(join(PROBES, "include")).map((name) => [`include/${name}`, readBytes(join(PROBES, "include", name))]),
  ),
};

export interface Probe {
  /** Its comment, program and `<` lines, as they stand in the file. */
  readonly written: string[];
  readonly source: string;
  readonly reference: string[];
  /** Our outcome, where it is meant to differ. */
  readonly ours: string[];
}

export const probeFiles = () => readdirSync(PROBES).filter((name) => name.endsWith(".txt"));

const unescape = (text: string) =>
  text.replace(/%([0-9a-f]{2})/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
const escape = (text: string) =>
  text.replace(/[^\t -~]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`);

export function readProbes(file: string): Probe[] {
  const blocks = readBytes(join(PROBES, file)).match(/^(?:\n|## .*\n)*.+\n(?:[|<>].*\n)*/gm) ?? [];
  return blocks.map((block) => {
    const lines = block.slice(0, -1).split("\n");
    const marked = (mark: string) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(2));
    const program = [lines.find((line) => line !== "" && !line.startsWith("## ")), ...marked("|")].join("\n");
    return {
      written: lines.filter((line) => !line.startsWith(">")),
      source: unescape(`${program}\n`.replace(/%end\n$/, "")),
      reference: marked(">"),
      ours: marked("<"),
    };
  });
}

/** One line for each diagnostic and each record. */
export function linesOf({ diagnostics, records }: Outcome) {
  const compact = records
    .replace(/^-{13} \w+ -+\n/gm, "")
    .replace(/\t(\/\/.*)$/gm, " $1 //")
    .replace(/\n(?: {2}|(?=}\n))/g, " ");
  return [...diagnostics.map(toBytes), ...compact.split("\n").slice(0, -1)].map(escape);
}

export const textOf = ({ written, reference }: Probe) =>
  [...written, ...reference.map((line) => `> ${line}`)].map((line) => `${line}\n`).join("");
