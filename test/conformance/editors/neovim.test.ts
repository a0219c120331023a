import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { tree } from "../../engine/host/tree.ts";
import { SERVER } from "../../lsp/editor.ts";

const LLVM = resolve(process.env.TDSCOPE_CORPUS ?? "../shared/corpus", "llvm-21/llvm");
const X86 = join(LLVM, "lib/Target/X86");

/** The reference lists with each def the places of the defms that made it. */
function countMadeAt(place: string) {
  const args = ["--dump-json", "-I", X86, "-I", join(LLVM, "include"), join(X86, "X86.td")];
  const json = execFileSync(process.env.LLVM_TBLGEN ?? "llvm-tblgen-22", args, { maxBuffer: 2 ** 30 });
  let count = 0;
  for (let at = json.indexOf(`"${place}"`); at >= 0; at = json.indexOf(`"${place}"`, at + 1)) count++;
  return count;
}

test("with the manual's lines, Neovim marks a slip in X86, mends it, finds a generated name and shows lenses", () => {
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/editors.md"), "utf8");
  const at = tree({
    "init.lua": /^```lua\n(.*?)^```/ms.exec(manual)[1],
    "bin/tdscope": `#!/bin/sh\nexec "${SERVER[0]}" "${SERVER[1]}" "$@"\n`,
  });
  chmodSync(at("bin/tdscope"), 0o755);
  const file = join(X86, "X86InstrCompiler.td");
  const script = join(import.meta.dirname, "neovim.lua");
  const env = { ...process.env, PATH: `${at("bin")}${delimiter}${process.env.PATH}`, HOME: at() };
  const args = ["--headless", "-n", "-i", "NONE", "-u", at("init.lua"), file, "-c", `luafile ${script}`, "-c", "qa!"];
  const seen = JSON.parse(execFileSync("nvim", args, { env, encoding: "utf8" }));

  const line =
    readFileSync(file, "utf8")
      .split("\n")
      .findIndex((each) => each.startsWith("defm LOCK_ADD ")) + 1;
  expect(seen).toEqual({
    marked: "VADDPSZrmbkx",
    mended: "def /* é😀 */ Mine { Instruction I = VADDPSZrmbkz; }",
    definition: [expect.stringMatching(/^ +def kz#Suffix/), expect.stringMatching(/^defm VADD : avx512_fp_binop_p</)],
    lens: `made ${countMadeAt(`X86InstrCompiler.td:${line}`)} defs`,
  });
});
