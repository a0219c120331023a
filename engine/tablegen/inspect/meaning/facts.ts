import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { TextPart, ValueText } from "../../../inspect/browse/value-text.ts";
import type { Database } from "../../../inspect/database.ts";
import { Tuple, type Member } from "../sets/member.ts";

/** A link, except for a tuple, which has no page. */
export function mention({ model }: Database, member: Member): TextPart {
  return member instanceof Tuple ? member.name : recordRef(model, member);
}

export function separated(items: readonly ValueText[], separator: string): ValueText {
  return items.flatMap((item, index) => (index === 0 ? item : [separator, ...item]));
}

/** `through A → B`, or nothing for what is direct. */
export function routeNote(database: Database, route: readonly Member[]): ValueText | undefined {
  if (route.length === 0) return undefined;
  return route.flatMap((step, index) => [index === 0 ? "through " : " → ", mention(database, step)]);
}
