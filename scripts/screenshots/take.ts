// Takes the pictures in docs/images from the real app, on the corpus's targets.
import { join } from "node:path";
import { corpusPath, expect, PROJECT, test, type App } from "../../test/e2e/fixture.ts";
import { Workbench } from "../../test/e2e/pages/workbench.ts";

function target(name: string) {
  return corpusPath("llvm-21/llvm/lib/Target", name, `${name}.td`);
}

async function staged(app: Promise<App>, theme: "light" | "dark") {
  const window = await Workbench.of(app);
  await window.app.resize(1500, 900);
  await window.setTheme(theme);
  return window;
}

/** Waits until nothing is in progress and two pictures in a row are the same. */
async function save({ page }: Workbench, name: string) {
  await page.mouse.move(0, 0);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  let last: Buffer | undefined;
  await expect(async () => {
    const before = last;
    last = await page.screenshot({ path: join(PROJECT, "docs/images", `${name}.png`) });
    expect(before?.equals(last)).toBe(true);
  }).toPass({ intervals: [1_000] });
}

test("X86", async ({ launch }) => {
  const window = await staged(launch([target("X86")]), "light");
  await window.goTo("AVX512");
  await window.goTo("is:AVX512 VADDPS Predicates:HasVLX");
  await window.goTo("VADDPSZ128rr.Predicates");
  await save(window, "window");

  await window.goTo("BinOpRR_RF");
  await window.tab("Hierarchy").click();
  await window.page.keyboard.press("ControlOrMeta+Shift+X");
  await window.app.resize(1500, 640);
  await window.button("Fit").click();
  await save(window, "hierarchy");
});

test("RISCV", async ({ launch }) => {
  const window = await staged(launch([target("RISCV")]), "dark");
  await window.goTo("is:RVInstB");
  await window.goTo("BEQ.Inst");
  await window.page.getByRole("button", { name: "Bits 30-25" }).click();
  await save(window, "encoding");
});
