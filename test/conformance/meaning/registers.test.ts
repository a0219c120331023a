import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { expect, test } from "vitest";
import { recordsOf, setsOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import { memberName } from "../../../engine/tablegen/inspect/sets/member.ts";
import { chosenTargets, openRoot, tblgenArguments } from "./targets.ts";
import { llvm21 } from "./tools.ts";

test.each(chosenTargets())("the register classes of $target have the backend's members", (root) => {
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
  // The backend takes every target, so no instregex may come up empty.
  const faults = records.defsOf("InstRW").flatMap((each) => setsOf(database).expand(each).faults);
  expect(faults.map(({ message }) => message)).toEqual([]);
});
