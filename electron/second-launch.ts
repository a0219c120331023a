// How a launch hands its request to the app that is running. A message that the running app cannot parse gets no
// answer, and Chromium then kills that app. Two things cause that: a zero byte beside a blank one, as in an array of
// nine items (electron/electron#52020), and more than 32 KiB, the launch's own arguments included.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { app } from "electron";
import type { WindowRequest } from "../engine/cli/window-arguments.ts";
import { replaceFile } from "../engine/host/replace-file.ts";
import { foreignArguments } from "./app-arguments.ts";

/** Leaves room for the working folder. */
const MOST_BYTES = 24_000;
const TICKET_SWITCH = "launch-ticket";

/** The request as JSON in Base64, or the number of the file that holds it. */
export type Handover = { readonly encoded: string } | { readonly ticket: string };

export function handoverOf(request: WindowRequest): Handover {
  const ticket = app.commandLine.getSwitchValue(TICKET_SWITCH);
  return ticket ? { ticket } : { encoded: Buffer.from(JSON.stringify(request)).toString("base64") };
}

export function isTooLong(handover: Handover): boolean {
  return "encoded" in handover && handover.encoded.length + Buffer.byteLength(process.argv.join(" ")) > MOST_BYTES;
}

/** Puts the request in a file and runs the app again without its arguments. Gives that run's exit code. */
export function launchWithTicket(request: WindowRequest): number {
  const ticket = String(process.pid);
  mkdirSync(app.getPath("userData"), { recursive: true });
  replaceFile(fileOf(ticket), [Buffer.from(JSON.stringify(request))]);
  const args = [...foreignArguments(process.argv, Boolean(process.defaultApp)), `--${TICKET_SWITCH}=${ticket}`];
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
}

export function takeRequest(handover: Handover): WindowRequest {
  if ("encoded" in handover) return JSON.parse(Buffer.from(handover.encoded, "base64").toString()) as WindowRequest;
  const text = readFileSync(fileOf(handover.ticket), "utf8");
  rmSync(fileOf(handover.ticket));
  return JSON.parse(text) as WindowRequest;
}

function fileOf(ticket: string): string {
  return join(app.getPath("userData"), `launch-${Number(ticket)}.json`);
}
