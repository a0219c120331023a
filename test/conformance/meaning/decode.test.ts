import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { finish } from "../../../engine/inspect/database.ts";
import { decode } from "../../../engine/tablegen/inspect/meaning/decode/decode.ts";
import { recordsOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import { Random, SEED } from "../../engine/tablegen/random.ts";
import { chosenTargets, openRoot, tblgenArguments } from "./targets.ts";
import { llvm21, outputOf } from "./tools.ts";

const WORDS = 1_000 * Number(process.env.TDSCOPE_ROUNDS ?? 1);
const DRAWS = 20 * WORDS;

const RISCV_FEATURES =
  "m,a,f,d,q,c,v,zba,zbb,zbc,zbs,zbkb,zbkx,zk,zks,zfh,zfa,zicond,zcb,zabha,zacas,zvbb,zvfh,zvkn,zicbop";

/** `leastFirst` is the share of words for which llvm-mc's instruction must be the first candidate. */
const MACHINES: Record<string, { flags: string[]; leastFirst: number; order?: "big" }> = {
  AArch64: { flags: ["-triple=aarch64", "-mattr=+all"], leastFirst: 0.95 },
  RISCV: { flags: ["-triple=riscv64", `-mattr=${RISCV_FEATURES.replace(/\w+/g, "+$&")}`], leastFirst: 0.95 },
  LoongArch: { flags: ["-triple=loongarch64", "-mattr=+lasx,+lbt,+lvz"], leastFirst: 0.95 },
  ARM: { flags: ["-triple=armv8.6a", "-mattr=+neon,+crypto,+fullfp16"], leastFirst: 0.8 },
  PowerPC: { flags: ["-triple=powerpc64le", "-mcpu=pwr10"], leastFirst: 0.8 },
  Sparc: { flags: ["-triple=sparcv9", "-mattr=+v9,+vis,+vis2,+vis3"], leastFirst: 0.8, order: "big" },
};

function randomWord(random: Random, target: string): number[] {
  const bytes = random.several(4, 4, () => random.below(256));
  if (target !== "RISCV") return bytes;
  // Its two lowest bits give the length, and three in four would be compressed.
  if (random.chance(90)) bytes[0] |= 3;
  return (bytes[0] & 3) === 3 ? bytes : bytes.slice(0, 2);
}

function disassemble(words: readonly number[][], flags: readonly string[]) {
  const input = words.map((bytes) => `[${bytes.join(" ")}]\n`).join("");
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { stdout, stderr } = spawnSync(llvm21("llvm-mc"), ["--disassemble", "--show-inst", ...flags], options);
  return {
    refused: new Set([...stderr.matchAll(/^<stdin>:(\d+):/gm)].map(([, line]) => Number(line) - 1)),
    instructions: stdout
      .split("<MCInst #")
      .slice(1)
      .map((text) => ({
        name: /^\d+ (\w+)/.exec(text)![1],
        registers: [...text.matchAll(/<MCOperand Reg:(\d+)>/g)].map(([, number]) => Number(number)),
      })),
  };
}

const targets = chosenTargets().filter(({ target }) => target in MACHINES);
if (targets.length === 0) test.skip("none of the chosen roots is a target that is decoded here");

test.for(targets)("$target: words decode as in llvm-mc", (root) => {
  const { flags, leastFirst, order } = MACHINES[root.target];
  const random = new Random(SEED);
  const drawn = Array.from({ length: DRAWS }, () => randomWord(random, root.target));
  const { refused } = disassemble(drawn, flags);
  const words = drawn.filter((_, index) => !refused.has(index)).slice(0, WORDS);
  const { instructions } = disassemble(words, flags);
  expect([words.length, instructions.length]).toEqual([WORDS, WORDS]);

  const generated = outputOf(llvm21("llvm-tblgen"), ["-gen-register-info", ...tblgenArguments(root)], {
    cwd: root.tree,
  });
  const enumerators = /NoRegister,(.*?)NUM_TARGET_REGS/s.exec(generated)![1];
  const nameOf = new Map([...enumerators.matchAll(/(\w+) = (\d+),/g)].map(([, name, at]) => [Number(at), name]));

  const database = openRoot(root);
  const records = recordsOf(database);
  // A few decoders in C++ give the register's first half, or the register of which it is that.
  const firstHalf = (name: string) => {
    const def = records.model.findDef(name);
    return def && records.list(def, "SubRegs").map((part) => records.name(part))[0];
  };
  const isAlike = (left: string, right = "") =>
    left === right || firstHalf(left) === right || firstHalf(right) === left;
  const faults: string[] = [];
  const counts = { first: 0, registers: 0, candidates: 0 };
  for (const [index, bytes] of words.entries()) {
    const { name, registers } = instructions[index];
    const word = `0x${Buffer.from(order === "big" ? bytes : bytes.toReversed()).toString("hex")}`;
    const { candidates } = finish(decode(database, { text: word, asBytes: false }));
    const fromBytes = finish(decode(database, { text: Buffer.from(bytes).toString("hex"), asBytes: true, order }));
    const ours = candidates.find(({ record }) => record.name === name);
    if (!ours) faults.push(`${word} is ${name}, not ${candidates.map(({ record }) => record.name).join(" or ")}`);
    else if (fromBytes.candidates[0].record.name !== candidates[0].record.name) faults.push(`${word} differs as bytes`);
    if (ours && ours === candidates[0]) counts.first++;
    counts.candidates += candidates.length;
    for (const { register } of ours?.operands ?? []) {
      if (!register) continue;
      counts.registers++;
      if (!registers.some((number) => isAlike(register.name, nameOf.get(number))))
        faults.push(`${word} is ${name} without ${register.name}`);
    }
  }
  console.log(
    `${root.target}: first for ${counts.first} of ${WORDS} words, of ${counts.candidates} candidates, with ${counts.registers} registers named`,
  );
  expect(faults).toEqual([]);
  expect(counts.first).toBeGreaterThanOrEqual(leastFirst * WORDS);
  expect(counts.registers).toBeGreaterThan(WORDS / 2);
});
