import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { exampleFiles, TestRepository } from "../engine/git/repository.ts";
import { expect, PROJECT, test } from "./fixture.ts";
import { ChangesPage } from "./pages/comparing.ts";
import { Workbench } from "./pages/workbench.ts";

const SOURCE = `class I<int n> { int N = n; bit Flag = 0; }
multiclass M<int n> { def r : I<n>; def m : I<!add(n, 1)>; }
let Flag = 1 in {
  defm A : M<1>;
  defm B : M<2>;
  defm C : M<3>;
}
def Last : I<4> {
  code Body = [{
    first();
    second();
  }];
}
`;

test("Changes groups by edit, and explains a field on both sides", async ({ launch, scratch }) => {
  const workbench = await Workbench.of(launch([scratch.write("cpu.td", SOURCE)]));
  const changes = new ChangesPage(workbench.app);
  await changes.open();
  const edited = SOURCE.replace("  defm B : M<2>;\n  defm C : M<3>;\n}", "}\n  defm B : M<2>;\n  defm C : M<3>;");
  scratch.write("cpu.td", `${edited.replace("second", "third")}// The end.\n`);
  await expect(changes.causes).toHaveText([
    /^cpu.td:5 \(moved from cpu.td:7\) changed Flag in 4 defs.*let Flag = 1 no longer applies old cpu.td:3$/,
    ...["Bm", "Br", "Cm", "Cr"].map((name) => `changed ${name} Flag`),
    /^cpu.td:11 changed Body in 1 def/,
    "changed Last Body",
    "Edits that change no record",
    /^cpu.td:14 \(no code\)/,
  ]);
  await changes.causes.nth(6).click();
  await expect(changes.details.getByRole("deletion")).toHaveText("second();");
  await expect(changes.details.getByRole("insertion")).toHaveText("third();");
  await workbench.expectAccessible();

  await changes.causes.nth(2).click();
  await changes.details.getByRole("link", { name: "Why?" }).click();
  const dialog = workbench.page.getByRole("dialog", { name: "Why Br.Flag changed" });
  await expect(dialog.getByRole("listitem").first()).toContainText("let Flag = 1 no longer applies");
  const [before, after] = ["Before", "After"].map((name) => dialog.getByRole("region", { name }));
  await expect(before).toContainText(/^Before: 1Set to 1 let around defm B, cpu.td:3.*6 *defm C : M<3>;7}/);
  await expect(after).toContainText(/^After: 0Set to 0 declared in class I.*5}6 *defm B : M<2>;/);
  await workbench.expectAccessible();
  await workbench.page.keyboard.press("Escape");

  await changes.causes.first().click();
  await workbench.page.keyboard.press("ArrowLeft");
  await expect(changes.causes).toHaveCount(5);
  await workbench.button("Copy as Markdown").click();
  await expect.poll(() => workbench.app.clipboard()).toContain("#### `cpu.td:11` changed `Body` in 1 def");

  await changes.ungroup();
  await expect(changes.causes).toHaveCount(0);
  await expect(changes.rows).toHaveCount(5);
});

test("the manual's CI recipe passes and fails as it says", ({ scratch }) => {
  const recipe = /```sh\n([^]*?)```/.exec(readFileSync(join(PROJECT, "docs/reviews.md"), "utf8"))![1];
  const repo = TestRepository.init(scratch.path("repo"), {
    ...exampleFiles(),
    ".gitignore": "check.json\nreview.md\n",
  });
  const env = {
    ...process.env,
    ROOT: "Finch.td",
    BASE: "main",
    NODE: process.execPath,
    CLI: join(PROJECT, "dist/cli.js"),
  };
  const script = `tdscope() { "$NODE" "$CLI" "$@"; }\n${recipe}`;
  const run = () => spawnSync("sh", ["-c", script], { cwd: repo.top, env, encoding: "utf8" });
  repo.git("checkout", "-q", "-b", "topic");

  repo.replace("FinchInstructions.td", "RegImmInst<0x08,", "RegImmInst<8,");
  repo.commit("Respell an opcode (NFC)");
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/No record changed[^]*change no record/) });
  repo.replace("FinchInstructions.td", "RegImmInst<8,", "RegImmInst<9,");
  repo.commit("Tidy up (NFC)");
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining("records changed") });
  repo.commit("Move the shift's opcode");
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining("~ def SHL32ri") });
  repo.replace("FinchInstructions.td", "RegImmInst<9,", "Missing<9,");
  expect(run().status).toBe(1);
  expect(JSON.parse(readFileSync(repo.path("check.json"), "utf8")).errors).toBe(1);
});
