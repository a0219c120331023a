export { setBaseline, type Against } from "./baselines.ts";
export type { Snapshot } from "./snapshot.ts";
export { takeSnapshot } from "./take-snapshot.ts";
