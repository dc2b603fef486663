import type { Call } from "../../model/call.ts";
import { defineRule } from "../../model/rule.ts";
import { isKnown } from "../../model/unknown.ts";
import { isTemp } from "../../repo/places.ts";
import { actor, pathInWords } from "../wording.ts";
import { isSecret, namesSecret } from "./names.ts";

/** How far back along the line a move is looked for. */
const NEAR = 50;

function wasMovedAway(file: string, call: Call | undefined): boolean {
  for (let each = call?.previous, steps = 0; each && steps < NEAR; each = each.previous, steps++) {
    const last = each.files.findLast(
      ({ path, access }) => path === file && (access === "write" || access === "delete"),
    );
    if (last) return last.access === "delete" && last.keepsContent === true;
  }
  return false;
}

export const overwrite = defineRule({
  id: "secrets/overwrite",
  summary: "A secret file is not in git, so deleting or overwriting it loses it for good.",
  instead: "Append to it, or write to a file of another name and let the user merge the two.",
  examples: {
    stops: ["rm .env", "cp .env.example .env", "echo A=1 > .env", "rm -f .env*", { write: ".env", after: "A=1\n" }],
    passes: [
      "echo A=1 >> .env",
      "cp .env.example .env.local",
      "cp -n .env.example .env",
      "[ -f .env ] || cp .env.example .env",
      "mv .env .env.bak && cp .env.example .env",
    ],
  },
  checkFile: (use, context, call) => {
    if ((use.access !== "write" && use.access !== "delete") || use.keepsContent) return "pass";
    const { repo } = context;
    // What exists on another machine cannot be seen. A deletion there shows that the agent expects the file.
    const atStake = call?.remote
      ? use.access === "delete" && namesSecret(use, context, true)
      : isKnown(use.path) && !use.glob && isSecret(use.path, context) && repo.kindOf(use.path) === "file";
    if (!atStake || isTemp(use.path, repo) || wasMovedAway(use.path, call)) return "pass";
    const verb = use.access === "delete" ? "delete" : "overwrite";
    return { verdict: "ask", reason: `${actor(call)} would ${verb} ${pathInWords(use.path, repo)}, a secret file` };
  },
});
