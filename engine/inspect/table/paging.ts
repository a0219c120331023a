import * as v from "valibot";

const whole = v.pipe(v.number(), v.integer(), v.minValue(0));

/** The arguments that pick a page of a long list. */
export const pageEntries = { start: v.optional(whole, 0), count: v.optional(v.pipe(whole, v.maxValue(1_000)), 100) };
