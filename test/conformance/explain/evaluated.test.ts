import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { loadDatabase } from "../../../engine/load.ts";
