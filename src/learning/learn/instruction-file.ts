import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { formatTextFile, parseTextFile } from "../../lib/text-file.ts";
import { writeFileAtomic } from "../../lib/write.ts";

const NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md"] as const;

/** The file that takes the lessons which no rule can enforce, relative to the project. */
export const instructionFile = ({ root }: Workspace): string =>
  NAMES.find((name) => fs.existsSync(path.join(root, name))) ?? NAMES[0];

/** Adds each line as a list item at the end, and keeps the file's line ends. */
export function addInstructions(lines: string[], workspace: Workspace): void {
  const file = path.join(workspace.root, instructionFile(workspace));
  const saved = fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0);
  if (!isUtf8(saved)) {
    throw UserError.withFix(
      `${file} is not UTF-8 text, so nothing was written.`,
      "Save it as UTF-8, then run `rulesmith learn finish`.",
    );
  }
  const old = parseTextFile(saved.toString());
  const body = old.text.trimEnd();
  const gap = body === "" ? "" : /(?:^|\n)- .*$/.test(body) ? "\n" : "\n\n";
  writeFileAtomic(
    file,
    formatTextFile({ ...old, text: `${body}${gap}${lines.map((line) => `- ${line}\n`).join("")}` }),
  );
}
