import { corpusPath, expect, test } from "../fixture.ts";
import { Explanation } from "../pages/explanation.ts";
import { layoutFaults, linesInView } from "../pages/room.ts";

test("AMDGPU's V_FMA_F32_e64 has room for its explanation and its source", async ({ launch }) => {
  const explanation = await Explanation.of(launch([corpusPath("llvm-21/llvm/lib/Target/AMDGPU/AMDGPU.td")]));
  const { workbench, pane, source } = explanation;
  await expect(workbench.pane("Lists").getByRole("combobox")).toHaveValue("is:local");
  await explanation.open("V_FMA_F32_e64.InOperandList");
  for (const [width, height, lines] of [
    [1280, 720, 12],
    [1920, 1080, 18],
  ]) {
    await workbench.app.resize(width, height);
    await expect.poll(() => linesInView(pane.locator(".explanation"))).toBeGreaterThanOrEqual(24);
    await expect.poll(() => linesInView(source.pane.locator(".cm-gutters"))).toBeGreaterThanOrEqual(lines);
    expect(await layoutFaults(workbench.page)).toEqual([]);
  }
});
