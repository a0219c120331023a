import { explainerOf } from "../../../engine/tablegen/inspect/explain/explainer.ts";
import { marked, plain, stepsOf, textAt } from "./ask.ts";

/** What the text under each kind of rewrite must look like. `name` is the word before the `=` in the step's title. */
function spanFits({ kind, title }, text) {
  const [name] = title.split(" ");
  switch (kind) {
    case "argument":
    case "variable":
    case "defvar":
      return text === name;
    case "field":
      return /[.<]/.test(name) ? title.includes(`${/\.\w+$/.exec(text.replace(/\s/g, ""))?.[0]} = `) : text === name;
    case "branch":
      return /^!(if|cond|switch)\b/.test(text);
    case "instance":
      return text.startsWith(name.replace(/<.*/, ""));
    case "fold":
      return text.startsWith(name) || IMPLIED[name]?.test(text) === true;
    default:
      return true;
  }
}

/** Operators that can stand in the text without their name. */
const IMPLIED = {
  // `#`, the later operands of a call with more than two, NAME in front of a name, `let append`
  "!strconcat": /./,
  "!listconcat": /./,
  "!con": /./,
  ...Object.fromEntries(["!add", "!mul", "!and", "!or", "!xor"].map((name) => [name, /,/])),
  // `!range(list)`, a case of `!switch`
  "!size": /./,
  "!eq": /./,
  "list[i]": /]$/,
  "list[i,": /]$/,
  "a...b": /\.\.\.|-|\s\d+$/,
};

/** They also stand inside the step that reads a field of `Class<args>`. */
const OWN_STEPS = ["declare", "let", "inherit", "substitute", "finish"];

const unmarked = (segments) =>
  segments
    .filter(({ role }) => role !== "changed")
    .map(({ text }) => text)
    .join("");

/** Everything that is wrong with the explanations of a record, and how many steps were looked at. */
export function checkExplanations(database, record, mostStepsPerField = 400) {
  const { model } = database;
  const key = { kind: model.isClass(record) ? "class" : "def", name: model.nameOf(record) };
  const faults = [];
  let steps = 0;
  const replayed = explainerOf(database).withStory(record, (story) => story.state.values);
  model.fieldsOf(record).forEach(({ name: field }, slot) => {
    const fault = (path, text) => faults.push(`${key.name}.${field} step ${path.join(".")}: ${text.slice(0, 600)}`);
    const stored = model.valuesOf(record)[slot];
    if (replayed[slot]?.id !== stored.id) fault([], "the traced replay ends in another value");
    const last = stepsOf(database, key, field).at(-1);
    if (plain(last.after) !== model.print(stored))
      fault([], `ends in ${plain(last.after)}, not ${model.print(stored)}`);
    const paths = [[]];
    for (let budget = mostStepsPerField; paths.length > 0 && budget > 0;) {
      const path = paths.shift();
      const siblings = stepsOf(database, key, field, path);
      siblings.forEach((step, index) => {
        const here = [...path, index];
        const previous = siblings[index - 1];
        if (previous && plain(previous.after) !== plain(step.before))
          fault(here, `${plain(previous.after)} is followed by ${plain(step.before)}`);
        if (step.nestedCount > 0) paths.push(here);
        else if (path.length > 0 && !OWN_STEPS.includes(step.kind))
          checkRewrite(database, step, (text) => fault(here, text));
        else if (["inherit", "substitute", "finish"].includes(step.kind) && plain(step.before) !== plain(step.after)) {
          fault(here, `a pass changes ${plain(step.before)} without a step inside`);
        }
      });
      budget -= siblings.length;
      steps += siblings.length;
    }
  });
  return { faults, steps };
}

/** An innermost step changes one marked part, or the bits from one source, and stands on the text of that part. */
function checkRewrite(database, step, fault) {
  const { kind, before, after } = step;
  if (kind === "read" || kind === "round") return;
  const text = textAt(database, step.location);
  if (!spanFits(step, text)) fault(`'${step.title}' stands on ${text}`);
  if (unmarked(before) !== unmarked(after))
    fault(`more than the marked part differs: ${marked(before)} to ${marked(after)}`);
  const stretches = marked(before).match(/«[^»]*»/g) ?? [];
  const sources = new Set(stretches.map((stretch) => stretch.replace(/\{\d+\}»$/, "»")));
  if (sources.size !== 1 && kind !== "bits") fault(`not one rewrite: ${marked(before)}`);
}
