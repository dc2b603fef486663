import type { SyntaxNode } from "unbash";
import { isKnown } from "../../core/unknown.ts";
import { hasWildcard } from "../../lib/glob/wildcard.ts";
import { resolvePath } from "../../workspace/paths.ts";
import type { Frame } from "./frame.ts";

const EXISTENCE_TEST = /^(! +)?(?:test|\[\[?) +(! +)?-[ef] +(["']?)([\w./-]+)\3(?: +\]\]?)?$/;

/** The paths known not to exist once `test` has passed or failed, as in `[ -f .env ] || cp .env.example .env`. */
export function absentWhen(test: SyntaxNode | undefined, passed: boolean, frame: Frame): string[] {
  const text = test ? frame.source.slice(test.pos, test.end) : "";
  const found = EXISTENCE_TEST.exec(text);
  if (!found) return frame.absent;
  const [, outerNot, innerNot, , file = ""] = found;
  const negated = Boolean(outerNot) !== Boolean(innerNot);
  return negated === passed ? [...frame.absent, resolvePath(frame.state.cwd, file)] : frame.absent;
}

/** Whether all that has been read is a `cd` to a folder that is not there, and that nothing has had a chance to make. */
export function startedInMissingFolder({ line: { calls, lookups }, state: { cwd } }: Frame): boolean {
  const isPlain = isKnown(cwd) && !hasWildcard(cwd);
  return calls.length === 1 && calls[0]?.program === "cd" && isPlain && !lookups.isFolder(cwd);
}
