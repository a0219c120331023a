import { corpusPath, expect, test } from "../fixture.ts";
import { ChangesPage, ComparePage, UsedByPage } from "../pages/comparing.ts";
import { DefTablePage } from "../pages/def-table.ts";
import { Workbench } from "../pages/workbench.ts";

const target = (version: number, name: string) => corpusPath(`llvm-${version}/llvm/lib/Target/${name}/${name}.td`);

test("how do ADD32rr and ADD32rr_ND differ?", async ({ launch }) => {
  const workbench = await Workbench.of(launch([target(19, "X86"), "--record", "ADD32rr"]));
  const compare = new ComparePage(workbench.page);
  await compare.open();
  await compare.add("ADD32rr_ND");

  await expect(compare.cells("Constraints")).toHaveText(['"$src1 = $dst"', '""']);
  await expect(compare.cells("Predicates")).toHaveText(["[NoNDD]", "[HasNDD, In64BitMode]"]);
  await compare.pane.getByRole("searchbox").fill("op");
  await expect(compare.cells("OpEnc")).toHaveText(["EncNormal", "EncEVEX"]);
  await expect(compare.cells("OpMap")).toHaveText(["OB", "T_MAP4"]);
  await expect(compare.cells("Opcode")).toHaveCount(0);

  await compare.pane.getByRole("searchbox").fill("");
  await compare.cells("Constraints").last().dblclick();
  await expect(workbench.title).toHaveText("ADD32rr_ND");
  await expect(workbench.pane("Explanation")).toContainText(/X86InstrUtils\.td:112.*Target\.td:730/s);
});

test("what is the latency of VADDPSZrmbkz on Skylake server?", async ({ launch }) => {
  const workbench = await Workbench.of(launch([target(19, "X86"), "--record", "VADDPSZrmbkz.SchedRW"]));
  const usedBy = new UsedByPage(workbench.page);
  await workbench.link(workbench.field("SchedRW"), "WriteFAddZLd").click();
  await usedBy.open();
  await usedBy.filter.fill("skylakeserver");
  await expect(usedBy.users).toHaveText([/X86SchedSkylakeServer\.td:253/]);
  await workbench.pick(usedBy.users);

  await expect(workbench.pane("Record")).toContainText("anonymous_27647");
  await workbench.pick(workbench.field("Latency"));
  await expect(workbench.field("Latency")).toHaveAccessibleName(/^Latency 11\b/);
  await expect(workbench.pane("Explanation")).toContainText("X86SchedSkylakeServer.td:104");
});

test("which patterns select a PseudoVSHA2CL?", async ({ launch }) => {
  const workbench = await Workbench.of(launch([target(19, "RISCV")]));
  const table = new DefTablePage(workbench.page);
  await table.search("/^PseudoVSHA2CL_/");
  await expect(table.status).toHaveText("5 defs");
  await table.search("is:Pattern uses:/^PseudoVSHA2CL_/");
  await expect(table.status).toHaveText("0 defs");

  await table.search("is:Pattern uses:int_riscv_vsha2cl");
  await expect(table.status).toHaveText("14 defs");
  await table.addColumn("ResultInstrs");
  await expect(table.grid.getByRole("gridcell", { name: /PseudoVSHA2CH_/ })).toHaveCount(14);
});

test("compares X86 of LLVM 21 with that of LLVM 19", async ({ launch }) => {
  const workbench = await Workbench.of(launch([target(21, "X86")]));
  const changes = new ChangesPage(workbench.app);
  await changes.compareWith({ path: target(19, "X86") });
  await changes.pane.getByRole("searchbox").fill("FeatureMOVRS");
  await expect(changes.rows).toHaveText(["added FeatureMOVRS"]);
});
