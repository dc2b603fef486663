import fs from "node:fs";
import path from "node:path";
import { whyNotSaved } from "../../analysis/loss/limits.ts";
import type { Context } from "../../core/rule.ts";
import { fileStatOf, joinNames } from "../../lib/file-names.ts";
import { ABSENT, contentOf, fileValue, modeOf, savedFile, usualMode } from "../../state/checkpoints/format.ts";
import { writeBlob } from "../../state/checkpoints/objects.lazy.ts";
import { randomId, type Store } from "../../state/checkpoints/store.ts";
import { projectPath } from "../../workspace/paths.ts";
import { keepsNewFile } from "./restore-files.ts";
import type { Work } from "./work.ts";

/** A patch from the files as they are to the files as an undo would leave them. It shows no secret file. */
export function diffOf({ files }: Work, root: string, store: Store, context: Context): string {
  const [now, restored] = [new Map<string, string>(), new Map<string, string>()];
  const keeps = keepsNewFile(files);
  for (const [file, change] of files) {
    const { before } = change;
    const stats = fileStatOf(file);
    if ((before !== ABSENT && !savedFile(before)) || (stats && whyNotSaved(file, stats, context))) continue;
    if (before === ABSENT && stats && keeps(file, stats, change)) continue;
    const name = projectPath(file, root).slice(path.parse(projectPath(file, root)).root.length);
    if (stats) now.set(name, fileValue(modeOf(stats), writeBlob(store, contentOf(file, stats))));
    restored.set(name, before);
  }
  return store
    .git(["-c", "core.quotePath=false", "diff-tree", "-p", treeOf(now, store), treeOf(restored, store)])
    .toString();
}

function treeOf(files: Map<string, string>, store: Store): string {
  const index = store.path("cache", `index-${randomId()}`);
  const lines = [...files].flatMap(([name, value]) => {
    const saved = savedFile(value);
    return saved ? `${usualMode(saved.mode, 0o022).toString(8)} ${saved.blob}\t${name}` : [];
  });
  try {
    store.git(["update-index", "-z", "--index-info"], { index, input: joinNames(lines) });
    return store.git(["write-tree"], { index }).toString().trim();
  } finally {
    fs.rmSync(index, { force: true });
  }
}
