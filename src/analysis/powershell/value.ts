import { UNKNOWN } from "../../core/unknown.ts";
import { unique } from "../../lib/list.ts";
import type { DraftCall } from "../bash/frame.ts";
import type { ScriptBlock } from "./syntax.ts";

/** What an expression or a pipeline gives, as far as that can be known. */
export interface Value {
  /** Each item as text, which may hold `UNKNOWN` parts. */
  readonly items: readonly string[];
  /** The items are patterns for objects of this kind: for their paths, their names, or a process's command line. */
  readonly kind?: "files" | "variables" | "processes" | "command lines";
  readonly table?: ReadonlyMap<string, Value>;
  readonly block?: ScriptBlock;
  /** It is true when this path exists, or when it does not. */
  readonly test?: { path: string; exists: boolean };
  /** It is a line that was split at `=`, so its first item is only a name. */
  readonly startsWithName?: boolean;
  /** The calls whose output it holds. */
  readonly calls: readonly DraftCall[];
  /** The environment variables whose values it holds. */
  readonly variables: readonly string[];
}

/** Keeps a long chain of assignments from taking quadratic time. */
const MAX_SOURCES = 64;

export const newValue = (...items: string[]): Value => ({ items, calls: [], variables: [] });

export const NOTHING = newValue();
export const UNKNOWN_VALUE = newValue(UNKNOWN);

const latest = <Item>(items: Item[]): Item[] => unique(items).slice(-MAX_SOURCES);

/** New items that are made from the content of other values. */
export const derived = (items: readonly string[], ...sources: Value[]): Value => ({
  items,
  calls: latest(sources.flatMap(({ calls }) => calls)),
  variables: latest(sources.flatMap(({ kind, items, variables }) => (kind === "variables" ? items : variables))),
});

/** The items of several values, one after the other. */
export function combined(values: readonly Value[]): Value {
  const filled = values.filter((value) => value.items.length > 0);
  if (filled.length === 1) return filled[0] as Value;
  const kind = filled.every((value) => value.kind === filled[0]?.kind) ? filled[0]?.kind : undefined;
  return {
    ...derived(
      filled.flatMap(({ items }) => items),
      ...filled,
    ),
    kind,
  };
}

/** A value for each distinct item, as a loop sees them. */
export const eachItem = (value: Value): Value[] => unique(value.items).map((item) => ({ ...value, items: [item] }));

/** The value as it reads inside a string. */
export const textOf = (value: Value | undefined): string => value?.items.join(" ") ?? "";

/** The parts of a text. */
export const split = (text: Value, separator: Value): Value => ({
  ...derived([UNKNOWN], text),
  startsWithName: separator.items[0] === "=",
});

/** One item. A value with a single item may be a text, or stand for many, so that is never picked from. */
export const itemAt = (value: Value, index: number): Value =>
  value.startsWithName && index === 0
    ? UNKNOWN_VALUE
    : derived([(value.items.length > 1 && value.items[index]) || UNKNOWN], value);

export const isFalse = (value: Value): boolean => /^(false|0|)$/i.test(textOf(value));
