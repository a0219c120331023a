export { setBaseline, type Against } from "./baselines.ts";
export { takeSnapshot, type Snapshot } from "./snapshot.ts";
