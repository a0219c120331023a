import type { Database, Work } from "../../../../inspect/database.ts";
import { counted } from "../../../../inspect/report/layout.ts";
import type { TableRecord } from "../../../records/record.ts";
import type { Leaf } from "../../schedule/branches.ts";
import type { Machine } from "../../schedule/machine.ts";
import { timingsOf, type Assignment, type Schedule } from "../../schedule/schedules.ts";
import { timingOfWrite, type Case, type Itinerary } from "../../schedule/timing.ts";
import { mention, separated } from "../facts.ts";
import { recordsOf, schedulesOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import type { Fact } from "../../../../inspect/views/view.ts";
import { caveatsOf, numbersText, predicateOf, resourcesText, whenText, whyNone } from "./wording.ts";

/** One for the processors of each model, those with numbers first. */
export function* scheduleFacts(database: Database, instruction: TableRecord): Work<Fact[]> {
  const all = new Set(schedulesOf(database).machines.values());
  const [known, others, modelless]: Fact[][] = [[], [], []];
  for (const [index, machine] of [...all].entries()) {
    yield index / all.size;
    const schedule = schedulesOf(database).of(instruction, machine);
    const hasModel = machine.describesWrites || machine.itineraries;
    const cpus = namesakeFirst(database, machine);
    const fact = { ...scheduleFact(database, instruction, machine, schedule), cpus, startsClosed: true };
    (timingsOf(schedule).length > 0 ? known : hasModel ? others : modelless).push(fact);
  }
  const cpus = modelless.flatMap((fact) => fact.cpus ?? []).sort();
  return [...known, ...others, ...(cpus.length > 0 ? [{ text: modelless[0].text, cpus }] : [])];
}

/** The first stands for the others, and the one that the model is named after does that best. */
function namesakeFirst(database: Database, { model, cpus }: Machine): string[] {
  const squeezed = (name: string): string => name.toLowerCase().replace(/[\W_]/g, "");
  const modelName = model ? squeezed(recordsOf(database).name(model)) : "";
  const likeness = (cpu: string): number => (modelName.includes(squeezed(cpu)) ? cpu.length : 0);
  return cpus.toSorted((left, right) => likeness(right) - likeness(left));
}

/** The numbers, and under them how they come about. */
export function scheduleFact(database: Database, instruction: TableRecord, machine: Machine, schedule: Schedule): Fact {
  const { assignment, overridden, cases, fault, itinerary } = schedule;
  const timings = timingsOf(schedule);
  const caveats = caveatsOf(database, instruction, machine, schedule);
  const holder = machine.model ?? machine.itineraries;
  const children: Fact[] = [
    ...[...(fault ? [{ message: fault.message, record: fault.record, field: undefined }] : []), ...caveats].map(
      ({ message, record, field }) => ({ text: [message], isWarning: true, source: sourceOf(database, record, field) }),
    ),
    ...(assignment ? [assignmentFact(database, "from", assignment)] : []),
    ...overridden.map((each) => assignmentFact(database, "overrides", each)),
    ...(schedule.omitsCases ? [{ text: [], note: ["Cases that can never hold for it are left out."] }] : []),
    ...cases.flatMap((each) => caseFacts(database, machine, each, cases)),
    ...(itinerary ? [itineraryFact(database, itinerary)] : []),
    ...(holder ? [{ label: "model", text: [mention(database, holder)], source: sourceOf(database, holder) }] : []),
  ];
  if (timings.length === 0) return { text: [whyNone(machine, schedule)], children };
  const isOne = timings.length === 1 && cases.length <= 1;
  const note = isOne ? resourcesText(database, timings[0].resources) : [counted(cases.length, "case")];
  const text = [numbersText(timings), ...(assignment ? [] : [", by itinerary"])];
  return { text, note: caveats.length > 0 ? [caveats[0].message] : note, children };
}

function assignmentFact(database: Database, label: string, { kind, record, field }: Assignment): Fact {
  const list = recordsOf(database).list(record, field);
  return {
    label,
    text: [
      `${kind} [`,
      ...separated(
        list.map((def) => [mention(database, def)]),
        ", ",
      ),
      "]",
    ],
    source: sourceOf(database, record, kind === "SchedRW" ? field : undefined),
  };
}

function caseFacts(database: Database, machine: Machine, shown: Case, cases: readonly Case[]): Fact[] {
  const { conditions, writes, reads, delay, unsupportedBy } = shown;
  const records = recordsOf(database);
  const parts: Fact[] = unsupportedBy
    ? [
        {
          label: "unsupported by",
          text: [mention(database, unsupportedBy)],
          source: sourceOf(database, unsupportedBy, "Unsupported"),
        },
      ]
    : [
        ...writes.flatMap((leaves) => writeFacts(database, machine, leaves)),
        ...reads.flatMap((leaf) => readFacts(database, leaf, delay)),
      ];
  const when = whenText(database, shown, cases);
  if (when === undefined) return parts;
  // Every use of an anonymous predicate is one def, whose place may be in another model.
  const places = conditions.map((choice) => {
    const predicate = predicateOf(database, choice);
    return records.model.isAnonymous(predicate) ? choice : predicate;
  });
  const last = places.at(-1);
  const uses = shown.resources.length > 0 ? [" on ", ...resourcesText(database, shown.resources)] : [];
  return [
    {
      label: last ? "if" : when,
      text: last ? [when] : [],
      wraps: true,
      source: last && sourceOf(database, last),
      children: unsupportedBy ? parts : [{ text: [numbersText([shown]), ...uses], wraps: true }, ...parts],
    },
  ];
}

/** The writes of one operand. A run of the same one is one fact. */
function writeFacts(database: Database, machine: Machine, leaves: readonly Leaf[]): Fact[] {
  const records = recordsOf(database);
  return leaves.flatMap(({ def, holder, route }, index): Fact[] => {
    if (leaves[index - 1]?.def === def) return [];
    let times = 1;
    while (leaves[index + times]?.def === def) times++;
    const timing = timingOfWrite(records, holder);
    const uses = timing.resources.length > 0 ? [" on ", ...resourcesText(database, timing.resources)] : [];
    const steps = route.map((step, at): Fact => {
      const isAlias = records.isA(step, "SchedAlias");
      const hidden = isAlias ? machine.entriesFor("WriteRes", route[at - 1]) : [];
      return {
        label: isAlias ? "by" : "through",
        text: [mention(database, step)],
        source: sourceOf(database, step),
        children: hidden.map((each) => ({
          label: "overrides",
          text: [mention(database, each)],
          source: sourceOf(database, each),
        })),
      };
    });
    return [
      {
        label: index === 0 ? "write" : "then",
        text: [mention(database, def), ...(times > 1 ? [` ${times} times`] : [])],
        note: [numbersText([timing]), ...uses],
        source: sourceOf(database, holder, "Latency"),
        children: steps,
        startsClosed: true,
      },
    ];
  });
}

/** Most reads change nothing, and are left out. */
function readFacts(database: Database, { def, holder }: Leaf, delay: number): Fact[] {
  const records = recordsOf(database);
  const cycles = records.number(holder, "Cycles") ?? 0;
  if (cycles === 0) return [];
  const writers = records.list(holder, "ValidWrites").map((write) => [mention(database, write)]);
  const effect = `${cycles > 0 ? "hides" : "adds"} ${counted(Math.abs(cycles), "cycle")}`;
  const scope =
    writers.length > 0
      ? [" after ", ...separated(writers, ", ")]
      : cycles === -delay
        ? [", counted in the latency"]
        : [];
  return [
    {
      label: "read",
      text: [mention(database, def)],
      note: [effect, ...scope],
      source: sourceOf(database, holder, "Cycles"),
    },
  ];
}

function itineraryFact(database: Database, itinerary: Itinerary): Fact {
  const { data, stageLatency, outputCycles, resources } = itinerary;
  const outputs = outputCycles.length > 0 ? [`outputs are ready in cycle ${outputCycles.join(", ")}`] : [];
  const stages = `the stages take ${counted(stageLatency, "cycle")}`;
  return {
    label: "itinerary",
    text: [mention(database, recordsOf(database).record(data, "TheClass") ?? data)],
    note: [[...outputs, stages].join("; ")],
    source: sourceOf(database, data),
    children: [
      ...resources.map((stage) => ({ label: "stage", text: resourcesText(database, [stage]) })),
      { text: [], note: ["The target's C++ code may adjust an itinerary's numbers."] },
    ],
  };
}
