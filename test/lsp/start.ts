import { basename } from "node:path";
import { expect, onTestFinished } from "vitest";
import { tree } from "../engine/host/tree.ts";
import { Editor, SERVER } from "./editor.ts";

/** Writes the files, and starts the built server. It must end cleanly, and have logged no fault. */
export async function start(
  files: Record<string, string>,
  { options = {}, capabilities = {}, flags = [], env = {} } = {},
) {
  const at = tree(files);
  const editor = new Editor([...SERVER, ...flags.map((flag) => flag.replace(/^@(.*)/, (_, name) => at(name)))], {
    ...process.env,
    ...env,
  });
  onTestFinished(async () => expect([await editor.close(), editor.stderr]).toEqual([0, ""]));
  await editor.initialize(options, capabilities);
  return { at, editor, open: (name: string, text?: string) => editor.open(at(name), text) };
}

export async function startWith(text: string) {
  const started = await start({ "a.td": text });
  return { ...started, file: started.open("a.td") };
}

export const placeOf = ({ uri, range }) => `${basename(uri)}:${range.start.line + 1}:${range.start.character}`;

/** A root with parts that do not evaluate alone. */
export const CPU = {
  "Cpu.td": 'include "Formats.td"\ninclude "Ops.td"\n',
  "Formats.td": `class Reg<int n> { int Number = n; }
// An instruction. Its *name* is <b>text</b>.
class Inst<string name, int size = 4> {
  string Asm = name;
  int Bytes = !mul(size, 2);
  bit IsLoad = 0;
  Reg Base = ?;
}
multiclass Forms<string name> {
  def rr : Inst<name # ".r">;
  let IsLoad = 1 in
  def rm : Inst<name # ".m", 8>;
}
`,
  "Ops.td": `def R0 : Reg<0>;
defm ADD : Forms<"add">;
defm SUB : Forms<"sub">;
def Best { Inst I = ADDrm; string Other = "SUBrr"; }
`,
};
