import PACKAGING from "./references/packaging.md";
import PROTOCOL from "./references/protocol.md";
import WORKED_CASE from "./references/worked-case.md";
import WRITING_RULES from "./references/writing-rules.md";
import SKILL from "./SKILL.md";

/** The `/forge` skill, by path within its folder. */
export const FORGE_SKILL: Record<string, string> = {
  "SKILL.md": SKILL,
  "references/protocol.md": PROTOCOL,
  "references/writing-rules.md": WRITING_RULES,
  "references/packaging.md": PACKAGING,
  "references/worked-case.md": WORKED_CASE,
};
