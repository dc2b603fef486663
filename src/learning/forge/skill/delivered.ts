import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../../lib/errors.ts";
import { shortHash } from "../../../lib/hash.ts";
import { readText } from "../../../lib/read.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { lastId } from "../loop/bundle.ts";
import { forgedRules } from "../loop/evidence.ts";
import { usedIds } from "../loop/history.ts";
import { wordsOf } from "../report/words.ts";
import type { Forge } from "../state/paths.ts";
import type { LearnedRule } from "../state/schema.ts";
import type { LoadedForge } from "../state/store.ts";
import { readSkillFiles } from "./files.ts";
import { parseRuleList } from "./rule-list.ts";

export const RULES_FILE = "rules.md";

export const deliveryHash = ({ folder }: Forge): string =>
  shortHash(JSON.stringify([readText(path.join(folder, RULES_FILE)), readSkillFiles(folder)]));

/** The rules and files in a forge's folder, hand edits included. What a person edited is no longer proven. */
export function deliveredRules({ folder, root }: Forge, { state, position: { history } }: LoadedForge): LearnedRule[] {
  const forged = forgedRules(history);
  const file = path.join(folder, RULES_FILE);
  const markdown = readText(file);
  if (markdown === undefined) return forged;
  if (markdown.includes("\0") || !isUtf8(fs.readFileSync(file)))
    throw new UserError(`${projectPath(file, root)} is not UTF-8 text. Save it as UTF-8.`, 2);
  if (/^(?:<{7}|>{7}) /m.test(markdown))
    throw new UserError(`${projectPath(file, root)} has a merge conflict. Resolve it first.`, 2);

  const listed = parseRuleList(markdown, wordsOf(state.settings));
  let last = Math.max(usedIds(history), lastId(listed.flatMap(({ id }) => id ?? [])));
  const rules = listed.map(({ id, text }, index) => {
    const isOwnId = id && listed.findIndex((each) => each.id === id) === index;
    return { id: isOwnId ? id : `R${++last}`, text };
  });
  return [...rules, ...readSkillFiles(folder)].map(({ id, text }) => {
    const before = forged.find((each) => each.id === id);
    return before?.text === text ? before : { id, text, blocker: before?.blocker, proven: false };
  });
}
