import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { expect, test } from "vitest";
import { finish } from "../../../engine/inspect/database.ts";
import { registerFamily } from "../../../engine/tablegen/inspect/meaning/registers/family.ts";
import { recordsOf, setsOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import { memberName } from "../../../engine/tablegen/inspect/sets/member.ts";
import { chosenTargets, openRoot, tblgenArguments } from "./targets.ts";
import { llvm21 } from "./tools.ts";

const targets = chosenTargets();
if (targets.length === 0) test.skip("no chosen root is a target of llvm-21");

test.each(targets)("the register classes and sub-registers of $target are the backend's", (root) => {
  const flags = ["-gen-register-info", "-register-info-debug", "-o", devNull, ...tblgenArguments(root)];
  const options = { cwd: root.tree, encoding: "utf8", maxBuffer: 1 << 30 } as const;
  const { status, stderr: dump } = spawnSync(llvm21("llvm-tblgen"), flags, options);
  expect(status, dump.slice(0, 500)).toBe(0);
  const listed = dump.matchAll(/^RegisterClass (\S+):\n(?:\t.*\n)*?\tRegs:(.*)/gm);
  const theirs = new Map([...listed].map(([, name, members]) => [name, members.split(" ").filter(Boolean).sort()]));

  const database = openRoot(root);
  const records = recordsOf(database);
  const classes = records.defsOf("RegisterClass");
  expect(classes.length).toBeGreaterThan(0);
  for (const each of classes) {
    const { members, faults } = setsOf(database).expand(each);
    expect(faults).toEqual([]);
    expect([...members.keys()].map(memberName).sort(), records.name(each)).toEqual(theirs.get(records.name(each)));
  }
  const family = finish(database.slowIndex(registerFamily));
  const dumped = dump.matchAll(/^Register (\S+):\n((?:\t.*\n)*)/gm);
  const theirParts = new Map(
    [...dumped].map(([, name, lines]) => [
      name,
      [...lines.matchAll(/^\tSubReg \S+ = (\S+)/gm)].map(([, part]) => part),
    ]),
  );
  expect(family.registers.map(memberName).sort()).toEqual([...theirParts.keys()].sort());
  for (const register of family.registers) {
    const name = memberName(register);
    expect(new Set([...family.subRegisters(register).keys()].map(memberName)), name).toEqual(
      new Set(theirParts.get(name)),
    );
  }
  for (const register of family.registers.filter((_, index) => index % 37 === 0)) {
    const name = memberName(register);
    const wholes = [...theirParts].filter(([, parts]) => parts.includes(name)).map(([whole]) => whole);
    expect([...family.superRegisters(register).keys()].map(memberName).sort(), name).toEqual(wholes.sort());
  }

  // The backend takes every target, so no instregex may come up empty.
  const faults = records.defsOf("InstRW").flatMap((each) => setsOf(database).expand(each).faults);
  expect(faults.map(({ message }) => message)).toEqual([]);
});
