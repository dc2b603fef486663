import { stripVTControlCharacters } from "node:util";
import type { ProcessResult } from "../../../clients/protocol/setup.ts";
import { clip, clipMiddle, oneLine } from "../../../lib/text.ts";
import { EXIT_CHECK } from "../loop/run.ts";
import type { Check } from "../state/schema.ts";

/** A number or a dash must follow, since other tools also print lines that start with "ok". */
const TEST_LINE = /^\s*(not ok|ok)(?: +(\d+)(?=\s|$)| +(?=- ))\s*(?:- )?((?:\S#|[^#])*)(?:#(.*))?$/s;
const NOT_A_NOTE = /^(?:---|\.\.\.|duration_ms:.*|# Subtest:.*)?$/;
const MAX_CHECKS = 500;
const MAX_WHY = 1200;
/** Only this many failures keep their whole reason. The rest get theirs as the earlier ones are fixed. */
const MAX_EXPLAINED = 50;
const SHORT_WHY = 200;

/** The TAP checks in an output. A check that is named twice passes only if it passes both times. */
export function readTap({ stdout, stderr }: ProcessResult): Check[] {
  const checks = new Map<string, Check>();
  let explained: Check | undefined;
  for (const [, line = ""] of stripVTControlCharacters(`${stdout}\n${stderr}\n`).matchAll(/(.*?)\r?\n/gs)) {
    const [, mark, number, name = "", why = ""] = TEST_LINE.exec(line.slice(0, 4 * MAX_WHY)) ?? [];
    if (mark) {
      explained = { id: clip(oneLine(name), 120) || `check-${number}`, ok: mark === "ok", why };
      if (checks.get(explained.id)?.ok !== false) checks.set(explained.id, explained);
    } else if (!/^[\s#]/.test(line)) explained = undefined;
    else if (explained && !NOT_A_NOTE.test(line.trim())) explained.why += ` ${line.replace(/^\s*#/, "")}`;
  }
  return [...checks.values()];
}

/** Every run's checks are stored and put in prompts, so those past the limit count as one. */
function bounded(checks: Check[]): Check[] {
  let failures = 0;
  const kept = checks.slice(0, MAX_CHECKS).map(({ id, ok, why }) => {
    return { id, ok, why: ok ? "" : clip(oneLine(why), ++failures > MAX_EXPLAINED ? SHORT_WHY : MAX_WHY) };
  });
  if (checks.length <= MAX_CHECKS) return kept;
  const failed = checks.slice(MAX_CHECKS).filter(({ ok }) => !ok);
  const reasons = failed.slice(0, MAX_EXPLAINED).map(({ id, why }) => `${id}: ${clip(oneLine(why), SHORT_WHY)}`);
  const why = failed.length ? clip(`${failed.length} failed. ${reasons.join("; ")}`, MAX_WHY) : "";
  return [...kept, { id: `checks-after-${MAX_CHECKS}`, ok: failed.length === 0, why }];
}

/** The checks in a checker's output. A failing exit that no TAP line explains is a check of its own. */
export function readChecks(answer: ProcessResult): Check[] {
  const { status, stdout, stderr } = answer;
  const checks = bounded(readTap(answer));
  if (checks.length && (status === 0 || checks.some(({ ok }) => !ok))) return checks;
  const output = stripVTControlCharacters(clipMiddle(`${checks.length ? "" : stdout}\n${stderr}`, 100 * MAX_WHY));
  const why = clipMiddle(oneLine(output), MAX_WHY) || `The checker exited with status ${status}, and said nothing.`;
  return [...checks, { id: EXIT_CHECK, ok: status === 0, why: status === 0 ? "" : why }];
}
