import type { Finding } from "../core/verdict.ts";
import { PACKS } from "./packs.ts";

/**
 * Whether rulesmith must never advise an exception for this finding, however often it comes back: its rule or pack is
 * `essential`, or its rule has a short form for ordinary calls and this is none, like a forced push to main.
 */
export const neverLoosen = ({ rule: id, like }: Pick<Finding, "rule" | "like">): boolean =>
  PACKS.some((pack) => {
    const rule = pack.rules.find((each) => each.id === id);
    return rule && (rule.essential || pack.essential || (rule.exceptBy?.includes("like") && !like));
  });
