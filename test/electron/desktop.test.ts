import { describe, expect, test } from "vitest";
import { ownArguments } from "../../electron/app-arguments.ts";
import { fitToScreens } from "../../electron/window/bounds.ts";

describe("the window", () => {
  const laptop = { x: 0, y: 0, width: 1280, height: 720 };
  const monitor = { x: 1280, y: 0, width: 2560, height: 1440 };
  const saved = { x: 1500, y: 100, width: 1800, height: 1000 };

  test("comes back where it was", () => expect(fitToScreens(saved, [laptop, monitor])).toEqual(saved));
  test("moves to the main screen when its own is gone", () => expect(fitToScreens(saved, [laptop])).toEqual(laptop));
  test("starts in the middle", () => {
    expect(fitToScreens(undefined, [monitor])).toEqual({ x: 1760, y: 250, width: 1600, height: 940 });
  });
});

test("Chromium's switches and the app's folder are not tdscope's arguments", () => {
  const own = ["a.td", "-I", "dir", "-DX", "--llvm=23", "--record", "R"];
  expect(ownArguments(["electron", "--no-sandbox", "--inspect=0", "/app", ...own], true)).toEqual(own);
  expect(ownArguments(["tdscope", "-psn_0_42", ...own, "--ozone-platform=wayland"], false)).toEqual(own);
});
