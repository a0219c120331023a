import { readdirSync } from "node:fs";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { PANELS } from "../../renderer/panels/index.ts";
import { PanelTabs } from "../../renderer/panes/panels.tsx";
import { restorePlace } from "../../renderer/state/keep-place.ts";
import { checkPanels, type AnyPanel } from "../../renderer/state/panel.ts";
import { createPlaceStore } from "../../renderer/state/place-store.ts";
import { START } from "../../renderer/state/place.ts";
import { ServicesContext, type Services } from "../../renderer/state/services.ts";

function listPanel(id: string, more: object = {}): AnyPanel {
  return { id, pane: "lists", useTab: () => ({ label: id }), View: () => `the view of ${id}`, ...more };
}

/** The texts of the tabs and of the view, at the place that a new file starts at. */
function listsPaneWith(...panels: AnyPanel[]) {
  const value = { panels, places: createPlaceStore() } as unknown as Services;
  const html = renderToStaticMarkup(
    createElement(ServicesContext, { value }, createElement(PanelTabs, { pane: "lists" })),
  );
  return html.split(/<[^>]*>/).filter(Boolean);
}

test("each folder of panels has its entry in the list", async () => {
  const folders = readdirSync(new URL("../../renderer/panels", import.meta.url)).filter((name) => name !== "index.ts");
  const modules = await Promise.all(folders.map((folder) => import(`../../renderer/panels/${folder}/panel.ts`)));
  expect(new Set(modules.flatMap(Object.values))).toEqual(new Set(PANELS));
});

test("two panels of one id are an error, in one pane or in two", () => {
  expect(() => checkPanels([...PANELS, listPanel("new")])).not.toThrow();
  expect(() => checkPanels([...PANELS, listPanel("lets")])).toThrow('Two panels have the id "lets".');
  expect(() => checkPanels([...PANELS, listPanel("files")])).toThrow('Two panels have the id "files".');
});

test("a pane has a tab for each of its panels that applies", () => {
  const panels = [
    listPanel("defs"),
    listPanel("absent", { useApplies: () => false }),
    listPanel("elsewhere", { pane: "side" }),
    listPanel("leader", { useTab: () => ({ label: "Leader", isFirst: true }) }),
  ];
  expect(listsPaneWith(...panels)).toEqual(["Leader", "defs", "the view of defs"]);
});

test("a panel stands in only for one of its pane that does not apply", () => {
  const standIn = listPanel("nodes", { standsInFor: "defs" });
  const absent = listPanel("defs", { useApplies: () => false });
  expect(listsPaneWith(listPanel("other"), absent, standIn)).toEqual(["other", "nodes", "the view of nodes"]);
  expect(() => listsPaneWith(listPanel("defs"), standIn)).toThrow('"defs" and "nodes" both apply');
  expect(() => checkPanels([listPanel("defs", { pane: "side" }), standIn])).toThrow("not in its pane");
});

// Every tab that format 1 of settings.json was released with.
test.each([
  ["sideTab", "side", ["classes", "files"]],
  ["listTab", "lists", ["defs", "lets", "context", "found"]],
  ["recordTab", "record", ["overview", "fields", "hierarchy", "timeline", "used-by", "compare"]],
])("a stored %s still names a panel, and comes back", (key, pane, ids) => {
  for (const id of ids) {
    const place = { ...START, query: "is:Inst", [key]: id };
    expect(restorePlace(place, PANELS)).toEqual(place);
    expect(PANELS.find((panel) => panel.id === id)?.pane).toBe(pane);
  }
});

test("a stored place keeps all but a tab that belonged to one load", () => {
  const place = { ...START, query: "is:Inst", subject: { kind: "def", name: "ADD" }, recordTab: "no-longer-there" };
  for (const listTab of ["problems", "changes"]) expect(restorePlace({ ...place, listTab }, PANELS)).toEqual(place);
});
