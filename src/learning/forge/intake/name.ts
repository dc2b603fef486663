import { UserError } from "../../../lib/errors.ts";
import { shortHash } from "../../../lib/hash.ts";
import { type Forge, forgesIn } from "../state/paths.ts";
import { inPinyin } from "./pinyin.lazy.ts";

const FILLER = /^(?:a|an|the|of|to|for|and|in|on|from|into|with|my|our|me|i|want|please)$/;
const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/u;

/** The Agent Skills rule for a name, which a forge shares with its skill. */
export const isSkillName = (name: string): boolean => name.length <= 64 && /^[a-z\d]+(?:-[a-z\d]+)*$/.test(name);

/** A task in lower case without accents. Chinese is spelled in pinyin, which would misread Japanese. */
function inLatin(task: string): string {
  const spelled = KANA.test(task) ? task : task.replace(/\p{Script=Han}+/gu, (run) => ` ${inPinyin(run)} `);
  return spelled.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

const wordsOf = (task: string): string[] =>
  (inLatin(task).match(/[a-z\d]+/g) ?? []).filter((word) => !FILLER.test(word));

/** Whether all of a task can be spelled in Latin letters, so that its first words make a name. */
export const saysEnough = (task: string): boolean => wordsOf(task).length > 0 && !/(?![a-z])\p{L}/u.test(inLatin(task));

/** A name from a task's first words. Words that cannot be spelled are left out, so a hash is added. */
export function nameFor(task: string): string {
  const stem = wordsOf(task).slice(0, 5).join("-").slice(0, 48).replace(/-$/, "");
  return saysEnough(task) ? stem : `${stem || "task"}-${shortHash(task).slice(0, 6)}`;
}

export function findForge(root: string, name: string): Forge {
  const forges = forgesIn(root);
  const found = forges.find((forge) => forge.name.normalize() === name.normalize());
  if (found) return found;
  const others = forges.length ? `There are: ${forges.map((forge) => forge.name).join(", ")}.` : "";
  throw new UserError(`There is no forge named ${name}. ${others || "Start one with `rulesmith forge`."}`, 2);
}
