export { setBaseline, type Against } from "./baselines.ts";
export { markState, type Baseline, type EarlierState } from "./earlier-state.ts";
export type { Snapshot } from "./snapshot.ts";
export { takeSnapshot } from "./take-snapshot.ts";
