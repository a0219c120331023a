import type { Row } from "./bench.ts";
import { percentileOf } from "./measure.ts";

const DIGITS = { s: 2, ms: 0, MB: 0 };

export const HEADER =
  "| Work | tdscope (range) | Against (range) | Ratio | Must | Aim | Result |\n| --- | --- | --- | --- | --- | --- | --- |";

/** A line of a Markdown table. */
export function formatRow({ work, unit, ours, baseline, percentile = 50, must, aim }: Row) {
  const number = (value: number) => value.toFixed(DIGITS[unit]);
  const withRange = (samples: readonly number[]) =>
    `${number(percentileOf(samples, percentile))} ${unit} (${number(Math.min(...samples))}-${number(Math.max(...samples))})`;
  const figure = percentileOf(ours, percentile) / (baseline ? percentileOf(baseline.samples, percentile) : 1);
  const goal = (limit?: number) => (limit === undefined ? "" : `${limit}${baseline ? "x" : ` ${unit}`}`);
  const cells = [
    work,
    withRange(ours),
    baseline ? `${baseline.name}: ${withRange(baseline.samples)}` : "",
    baseline ? `${figure.toFixed(2)}x` : "",
    goal(must),
    goal(aim),
    must === undefined ? "" : figure > must ? "MISSED" : aim !== undefined && figure <= aim ? "aim met" : "met",
  ];
  return `| ${cells.join(" | ")} |`;
}
