import fc from "fast-check";
import { expect, test } from "vitest";
import { Sources } from "../../../engine/context/sources.ts";

test("a place counts characters as a decoder does, in whatever order places are asked for", () => {
  const piece = fc.constantFrom(...["a", "\n", "é", "€", "😀"].map((text) => Buffer.from(text)), Buffer.of(0xe2));
  const check = (pieces: Buffer[], picks: number[]) => {
    const bytes = Buffer.concat(pieces);
    const file = new Sources().add("a.td", bytes.toString("latin1"));
    for (const offset of picks.map((pick) => pick % (bytes.length + 1))) {
      const lineSoFar = bytes.subarray(0, offset).toString().split("\n").at(-1)!;
      expect(file.characterAt(file.base + offset)).toBe(lineSoFar.length);
    }
  };
  fc.assert(fc.property(fc.array(piece), fc.array(fc.nat()), check), { seed: 1, numRuns: 500 });
});
