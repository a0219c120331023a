import { corpusPath, expect, test } from "../fixture.ts";
import { SourcePane } from "../pages/source.ts";

test("the source of X86 tells what a multiclass's argument was for one instruction", async ({ launch }) => {
  const app = await launch([corpusPath("llvm-19/llvm/lib/Target/X86/X86.td"), "--record", "VADDPSZ128rr"]);
  await app.loaded();
  const source = await SourcePane.of(app);
  await source.show("X86InstrAVX512.td:5607");
  await source.name("let Predicates = [prd, HasVLX] in {", "prd").hover();
  await expect(source.card.getByRole("definition")).toHaveText("HasAVX512");

  await source.show("X86InstrAVX512.td:5674");
  await source.note("defm VADD :").click();
  await source.workbench.filter("Filter by name").fill("PSZrmbk");
  await expect(source.found).toHaveText(["VADDPSZrmbk", "VADDPSZrmbkz"]);
});
