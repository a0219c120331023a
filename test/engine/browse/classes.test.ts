import { describe, expect, test } from "vitest";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import { ask, databaseOf } from "../table/databases.ts";

const CLASSES = `
  //===--- Shapes ---===//
  // Anything with corners.
  // Sizes are in pixels.
  class Shape<int corners, string name = "none"> { int Corners = corners; string Name = name; bit Filled = 0; }
  class Painted { string Colour = "red"; }
  class Box : Shape<4>;
  class PaintedBox<int side> : Box, Painted { int Side = side; let Filled = 1; }
  class Unused;
  def Line : Shape<2, "line">;
  def Plain : Box;
  def Small : PaintedBox<1>;
  def Large : PaintedBox<9>;
`;

async function tree(args: Parameters<typeof ask<"classTree">>[2]) {
  const rows = ask(await databaseOf(CLASSES), "classTree", args);
  return rows.map((row) => `${"  ".repeat(row.depth)}${row.name} ${row.defs}${row.expanded === false ? " +" : ""}`);
}

describe("the class tree", () => {
  test("starts with the classes that have no parent, and counts defs through subclasses", async () => {
    expect(await tree({})).toEqual(["Shape 4 +", "Painted 2 +", "Unused 0"]);
    expect(await tree({ order: "name" })).toEqual(["Painted 2 +", "Shape 4 +", "Unused 0"]);
  });

  test("puts what the root's own defs are made from before mixins and included classes", async () => {
    const database = await databaseOf({
      "/target/main.td":
        'include "all.td"\nclass Inst; class Mixin; class Reg; def A : Inst, Mixin; def B : Inst; def C : Reg, Mixin;',
      "/include/all.td": "class Intrinsic; foreach i = 0...9 in def I#i : Intrinsic;",
    });
    expect(ask(database, "classTree", {}).map((row) => row.name)).toEqual(["Inst", "Reg", "Mixin", "Intrinsic"]);
  });

  test("shows a class under each of its parents", async () => {
    const expanded = ["Shape", "Shape/Box", "Painted"];
    expect(await tree({ expanded })).toEqual([
      "Shape 4",
      "  Box 3",
      "    PaintedBox 2",
      "Painted 2",
      "  PaintedBox 2",
      "Unused 0",
    ]);
    const rows = ask(await databaseOf(CLASSES), "classTree", { expanded });
    expect(rows.filter((row) => row.name === "PaintedBox").map((row) => row.otherParents)).toEqual([
      ["Painted"],
      ["Box"],
    ]);
  });

  test("puts the closest match of a filter first", async () => {
    expect(await tree({ filter: "box" })).toEqual(["Box 3 +", "PaintedBox 2"]);
    expect(await tree({ filter: "nothing" })).toEqual([]);
  });

  test("finds the way to a class, and names the nearest to an unknown one", async () => {
    const database = await databaseOf(CLASSES);
    expect(ask(database, "classPath", { name: "PaintedBox" })).toEqual(["Shape", "Shape/Box", "Shape/Box/PaintedBox"]);
    expect(() => ask(database, "classPath", { name: "Shap" })).toThrow("did you mean 'Shape'?");
  });
});

test("the main classes leave out mixins, and bases that one subclass fills", async () => {
  const text =
    "class Base; class Real : Base; class Mixin; class Other; def A : Real, Mixin; def B : Real; def C : Other, Mixin;";
  expect(ask(await databaseOf(text), "mainClasses", { count: 5 })).toEqual([
    { name: "Real", defs: 2 },
    { name: "Other", defs: 1 },
  ]);
});

describe("a record's page", () => {
  const page = async (kind: "def" | "class", name: string) =>
    ask(await databaseOf(CLASSES), "recordPage", { kind, name });
  const shown = (members: Awaited<ReturnType<typeof page>>["adds"]) =>
    members.map(({ name, type, value }) => `${type} ${name}${value ? ` = ${plainText(value)}` : ""}`);

  test("has a class's comment, arguments, subclasses and defs", async () => {
    const shape = await page("class", "Shape");
    expect(shape.comment).toBe("Anything with corners.\nSizes are in pixels.");
    expect(shown(shape.templateArguments)).toEqual(["int corners", 'string name = "none"']);
    expect(shape.subclasses).toEqual([{ name: "Box", defs: 3 }]);
    expect([shape.defCount, shape.directDefs]).toEqual([4, [{ kind: "def", name: "Line" }]]);
  });

  test("tells the fields that a class adds from those that it overrides", async () => {
    const paintedBox = await page("class", "PaintedBox");
    expect(shown(paintedBox.adds)).toEqual(["int Side = PaintedBox:side"]);
    expect(shown(paintedBox.overrides)).toEqual(["bit Filled = 1"]);
    expect(paintedBox.indirect).toEqual([{ name: "Shape", defs: 4 }]);
  });

  test("has the arguments that a parent gets, passed or by default", async () => {
    const [parent] = (await page("class", "Box")).parents;
    expect(shown(parent.arguments)).toEqual(["int corners = 4", 'string name = "none"']);
    expect(parent.arguments.map((argument) => argument.isDefault)).toEqual([false, true]);
  });

  test("has a summary with parents, other superclasses and the line", async () => {
    expect(ask(await databaseOf(CLASSES), "recordSummary", { kind: "def", name: "Small" })).toMatchObject({
      parents: ["PaintedBox"],
      indirect: ["Shape", "Box", "Painted"],
      location: { file: "/target/main.td", line: 12 },
    });
  });
});

describe("the hierarchy", () => {
  const edges = async (text: string, kind: "def" | "class", name: string, opened: string[] = []) =>
    ask(await databaseOf(text), "hierarchy", { record: { kind, name }, opened })
      .edges.map((edge) => `${edge.child} > ${edge.parent} ${edge.arguments.join(", ")}`.trim())
      .sort();

  test("of a def has every ancestor, with arguments on the edges", async () => {
    expect(await edges(CLASSES, "def", "Large")).toEqual([
      "class Box > class Shape corners = 4",
      "class PaintedBox > class Box",
      "class PaintedBox > class Painted",
      "def Large > class PaintedBox side = 9",
    ]);
  });

  test("puts arguments that are only handed on last", async () => {
    const text = "class A<int x, int y>; class B<int n> : A<n, !add(n, 1)>;";
    expect(await edges(text, "class", "B")).toEqual(["class B > class A y = !add(n, 1), x = n"]);
  });

  test("of a class goes one level down, and further where it is opened", async () => {
    const first = await edges(CLASSES, "class", "Shape");
    expect(first).toEqual([
      "class Box > class Shape corners = 4",
      'def Line > class Shape corners = 2, name = "line"',
      "defs > class Shape",
      "subclasses Box > class Box",
    ]);
    expect(await edges(CLASSES, "class", "Shape", ["Box"])).toContain("class PaintedBox > class Box");
  });

  test("folds a wide fan, and unfolds it a part at a time", async () => {
    const database = await databaseOf(
      `class Top; ${Array.from({ length: 40 }, (_, n) => `class C${n} : Top;`).join("")}`,
    );
    const folded = (opened: string[]) =>
      ask(database, "hierarchy", { record: { kind: "class", name: "Top" }, opened }).nodes.flatMap((node) =>
        node.kind === "subclasses" ? [node.count] : [],
      );
    expect([folded([]), folded(["Top"]), folded(["Top", "Top"])]).toEqual([[34], [14], []]);
  });
});
