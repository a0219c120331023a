import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { validateConfiguration } from "app-builder-lib/out/util/config/config.js";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { controlFile } from "../../scripts/deb.js";

const require = createRequire(import.meta.url);
// Its modules import each other in a cycle, which only its own entry point enters in the right order.
require("app-builder-lib");
const { default: AppImageTarget } = require("app-builder-lib/out/targets/appimage/AppImageTarget.js");

const config = parse(readFileSync("electron-builder.yml", "utf8"));
const validate = (candidate: object) => validateConfiguration(candidate, { isEnabled: false } as never);

test("electron-builder's schema accepts the configuration, and would notice a slip", async () => {
  await validate(config);
  await expect(validate({ ...config, nsis: { oneKlick: false } })).rejects.toThrow("configuration.nsis");
});

test("the AppImage's desktop entry keeps the sandbox, which electron-builder's default would not", async () => {
  const commandOf = (config: object) => {
    const packager = { config, platformSpecificBuildOptions: config.linux, appInfo: { buildVersion: "1" } };
    return new AppImageTarget("appImage", packager, { computeDesktopEntry: (_, command) => command }, "").desktopEntry
      .value;
  };
  expect(await commandOf(config)).toBe("AppRun %U");
  expect(await commandOf({ ...config, toolsets: undefined })).toContain("--no-sandbox");
});

test("the .deb names a maintainer and a homepage only as the release environment gives them", () => {
  const control = (env: object) =>
    controlFile({ manifest: { name: "tdscope", version: "1.0.0-rc.1" }, arch: "x64", kilobytes: 1, env });
  expect(control({ TDSCOPE_MAINTAINER: "" })).toContain(
    "Version: 1.0.0~rc.1\nArchitecture: amd64\nMaintainer: tdscope\n",
  );
  expect(control({})).not.toContain("Homepage");
  expect(control({ TDSCOPE_MAINTAINER: "M", TDSCOPE_HOMEPAGE: "H" })).toContain("Maintainer: M\nHomepage: H\n");
});
