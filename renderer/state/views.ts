// A `View` is the part of a place that means the same in another checkout. These go from one to the other.
import type { FileLine, View } from "../../engine/host/view.ts";
import type { LineTarget } from "../../engine/inspect/source/line-target.ts";
import { isRecord, sameSubject, type Place, type Subject } from "./place.ts";
import type { Services } from "./services.ts";

const ORIGIN = "origin";

/** What the explanation keeps in `details.evaluated`. */
interface PartChoice {
  readonly record: Subject;
  readonly field: string | undefined;
  readonly part: string | undefined;
}

export async function viewOf(bridge: Services["bridge"], place: Place): Promise<View> {
  const { subject, field, bits, recordTab, showsOrigin, query, compared, source } = place;
  const shared = { query, source: source && { file: source.file, line: source.line } };
  if (!subject) return shared;
  const name = subject.kind === "def" ? subject.name : `${subject.kind}:${subject.name}`;
  const reply = isRecord(subject) ? await bridge.ask("recordSummary", subject).reply : undefined;
  if (reply?.kind !== "answer") return { ...shared, record: name };
  const { record, fields } = reply.answer;
  const isOnFields = recordTab === "fields";
  const isExplained = isOnFields && field !== undefined && fields.includes(field);
  const choice = place.details.evaluated as PartChoice | undefined;
  const hasPart = isExplained && !bits && choice?.field === field && sameSubject(choice.record, subject);
  const isOnOrigin = isOnFields && !isExplained && (showsOrigin === true || field !== undefined);
  return {
    ...shared,
    record: isExplained ? `${name}.${field}` : name,
    label: record.anonymous && record.label,
    part: hasPart ? choice.part : undefined,
    bits: isExplained ? bits : undefined,
    tab: isOnOrigin ? ORIGIN : isExplained || (isOnFields && subject.kind === "def") ? undefined : recordTab,
    compared: recordTab === "compare" ? compared : undefined,
  };
}

/** Goes to as much of the view as this database has, in one move, and says what it lacks. */
export async function showView({ bridge, places, notices }: Services, view: View): Promise<void> {
  const complain = (text: string): undefined => void notices.setState({ notice: { severity: "error", text } });

  const findLine = async (at: FileLine, withMade: boolean): Promise<LineTarget | undefined> => {
    const reply = await bridge.ask("lineTarget", { ...at, withMade }).reply;
    if (reply.kind === "refused") complain(reply.message);
    return reply.kind === "answer" ? reply.answer : undefined;
  };
  const findSubject = async (text: string): Promise<{ record: Subject; field?: string } | undefined> => {
    const [, kind, name] = /^(multiclass|defset|variable):(.+)$/s.exec(text) ?? [];
    if (kind) return { record: { kind: kind as Subject["kind"], name } };
    const reply = await bridge.ask("resolveName", { text }).reply;
    if (reply.kind !== "answer") return reply.kind === "refused" ? complain(reply.message) : undefined;
    if (view.label === undefined) return reply.answer;
    const summary = await bridge.ask("recordSummary", reply.answer.record).reply;
    if (summary.kind === "answer" && summary.answer.record.label === view.label) return reply.answer;
    return complain(`${reply.answer.record.name} is another record here. The one that was meant is ${view.label}.`);
  };

  const at = view.madeAt ?? view.source;
  const line = at && (await findLine(at, at === view.madeAt));
  const made = line?.made;
  const found =
    view.record === undefined ? made && { record: made.subject, field: made.field } : await findSubject(view.record);
  if (line && view.madeAt && !made)
    notices.setState({ notice: { severity: "info", text: `Line ${line.line} made no record.` } });

  const { place, navigation } = places.getState();
  const { query, compared, bits, part, tab } = view;
  const { file = "", line: number = 1, character = 0 } = made?.statement ?? {};
  const change: Partial<Place> = {
    ...(line && { source: { file: line.file, line: line.line } }),
    ...(query !== undefined && { query, listTab: "defs" }),
    ...(compared && { compared }),
    ...(made?.statement && {
      listTab: "found",
      details: { ...place.details, found: { kind: "made", at: { file, line: number, character } } },
    }),
  };
  // The last record must not pass for the one that was asked for.
  if (!found) navigation.go({ ...change, ...((view.record ?? view.madeAt) !== undefined && { subject: undefined }) });
  else {
    const { record, field } = found;
    const usualTab = record.kind === "class" && field === undefined ? "overview" : "fields";
    const recordTab = (tab === ORIGIN ? "fields" : (tab ?? usualTab)) as Place["recordTab"];
    const evaluated: PartChoice | undefined = part === undefined ? undefined : { record, field, part };
    const details = { ...(change.details ?? place.details), evaluated };
    navigation.select(record, { ...change, details, field, bits, recordTab, showsOrigin: tab === ORIGIN || undefined });
  }
  if (change.source) navigation.showSource(change.source);
}
