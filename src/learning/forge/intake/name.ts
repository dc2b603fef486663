import { UserError } from "../../../lib/errors.ts";
import { shortHash } from "../../../lib/hash.ts";
import { type Forge, forgesIn } from "../state/paths.ts";

const FILLER = /^(?:a|an|the|of|to|for|and|in|on|from|into|with|my|our|me|i|want|please)$/;

/** The Agent Skills rule for a name, which a forge shares with its skill. */
export const isSkillName = (name: string): boolean => name.length <= 64 && /^[a-z\d]+(?:-[a-z\d]+)*$/.test(name);

/** A name from a task's first words. Words that are not in Latin letters are left out, so a hash is added. */
export function nameFor(task: string): string {
  const unaccented = task.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = (unaccented.match(/[a-z\d]+/g) ?? []).filter((word) => !FILLER.test(word));
  const stem = words.slice(0, 5).join("-").slice(0, 48).replace(/-$/, "");
  const saysEnough = words.length > 0 && !/(?![a-z])\p{L}/u.test(unaccented);
  return saysEnough ? stem : `${stem || "task"}-${shortHash(task).slice(0, 6)}`;
}

export function findForge(root: string, name: string): Forge {
  const forges = forgesIn(root);
  const found = forges.find((forge) => forge.name.normalize() === name.normalize());
  if (found) return found;
  const others = forges.length ? `There are: ${forges.map((forge) => forge.name).join(", ")}.` : "";
  throw new UserError(`There is no forge named ${name}. ${others || "Start one with `rulesmith forge`."}`, 2);
}
