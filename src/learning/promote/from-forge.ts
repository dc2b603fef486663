import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { oneLine } from "../../lib/text.ts";
import { projectPath } from "../../workspace/paths.ts";
import { findForge } from "../forge/intake/name.ts";
import { readLessons } from "../forge/lessons.ts";
import { RULES_FILE } from "../forge/skill/delivered.ts";
import type { Evidence, RunCalls } from "./gate/runs.ts";
import { asProhibition } from "./prose/prohibitions.ts";
import { type Document, readProse } from "./sources.ts";

export interface Forged {
  documents: Document[];
  /** By the forge's rule id. Empty where the forge's back end could not see the agent's calls. */
  evidence: Map<string, Evidence>;
}

/** The files that may hold a rule: the delivered one, then each round's, newest first. */
function rulesFiles(folder: string, workspace: Workspace): string[] {
  const rounds = workspace.list(folder).filter((name) => /^rules-v\d+\.md$/.test(name));
  rounds.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return [RULES_FILE, ...rounds].map((name) => projectPath(path.join(folder, name), workspace.root));
}

/** A forge's rules as prohibitions, the most ignored first, with the runs that bear on each. */
export function readForged(name: string, workspace: Workspace): Forged {
  const { rules, runs } = readLessons(workspace.root, name);
  const documents = rulesFiles(findForge(workspace.root, name).folder, workspace).map(
    (file): Document => ({ file, text: readProse(file, workspace) ?? "", prohibitions: [] }),
  );
  const used = new Set<Document>();
  for (const rule of rules) {
    const text = oneLine(rule.text.normalize("NFC"));
    const document = documents.find((each) => oneLine(each.text).includes(text));
    if (!document) continue;
    const start = oneLine(rule.text.trim().split("\n")[0] ?? "").normalize("NFC");
    const line = document.text.split("\n").findIndex((each) => oneLine(each).includes(start)) + 1;
    document.prohibitions.push({ ...asProhibition(text, line), file: document.file, forged: rule.id });
    used.add(document);
  }

  const recorded = (test: (run: (typeof runs)[number]) => boolean): RunCalls[] =>
    runs.filter(test).flatMap(({ id, actions }) => (actions ? { id, actions } : []));
  const evidence = new Map<string, Evidence>();
  for (const { id, blocker = "" } of runs.some(({ actions }) => actions) ? rules : []) {
    evidence.set(id, {
      failing: recorded(({ ignored, blockers }) => ignored.includes(id) || blockers.includes(blocker)),
      passing: recorded(({ ignored, blockers }) => blockers.length === 0 && !ignored.includes(id)),
    });
  }
  return { documents: used.size > 0 ? [...used] : documents.slice(0, 1), evidence };
}
