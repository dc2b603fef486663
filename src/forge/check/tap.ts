import { stripVTControlCharacters } from "node:util";
import type { Answer } from "../../agents/setup.ts";
import { EXIT_CHECK } from "../loop/run.ts";
import type { Check } from "../state.ts";
import { clip, oneLine } from "../text.ts";

/** A number or a dash must follow, since other tools also print lines that start with "ok". */
const TEST_LINE = /^\s*(not ok|ok)(?: +(\d+)(?=\s|$)| +(?=- ))\s*(?:- )?((?:\\#|\S#|[^#])*)(?:#(.*))?$/;
const NOT_A_NOTE = /^\s*(?:---|\.\.\.|duration_ms:.*|# Subtest:.*)?\s*$/;
const MOST_WHY = 1200;

/** The TAP checks in an output. One that is named twice passes only if it passes both times. */
export function readTap(output: string): Check[] {
  const checks: Check[] = [];
  let explained: Check | undefined;
  for (const line of stripVTControlCharacters(output.replace(/^\uFEFF/, "")).split(/\r?\n/)) {
    const [, mark, number, name = "", why = ""] = TEST_LINE.exec(line.slice(0, 4 * MOST_WHY)) ?? [];
    if (mark) {
      explained = { id: clip(oneLine(name), 120) || `check-${number}`, ok: mark === "ok", why };
      checks.push(explained);
    } else if (!/^[\s#]/.test(line)) explained = undefined;
    else if (explained && !NOT_A_NOTE.test(line)) explained.why += ` ${line.replace(/^\s*#/, "")}`;
  }
  const merged = new Map<string, Check>();
  for (const { id, ok, why } of checks) {
    if (merged.get(id)?.ok !== false) merged.set(id, { id, ok, why: ok ? "" : clip(oneLine(why), MOST_WHY) });
  }
  return [...merged.values()];
}

/** What a checker's run says. A failing exit that no TAP line explains is a check of its own. */
export function checksOf({ status, stdout, stderr }: Answer): Check[] {
  const checks = readTap(`${stdout}\n${stderr}`);
  if (checks.length && (status === 0 || checks.some(({ ok }) => !ok))) return checks;
  const output = oneLine(stripVTControlCharacters(`${checks.length ? "" : stdout}\n${stderr}`));
  const half = MOST_WHY / 2;
  const said = output.length > MOST_WHY ? `${output.slice(0, half)} … ${output.slice(-half)}` : output;
  const why = said || `The checker exited with status ${status}, and said nothing.`;
  return [...checks, { id: EXIT_CHECK, ok: status === 0, why: status === 0 ? "" : why }];
}
