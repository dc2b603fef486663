import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { bestEffort } from "../../lib/debug.ts";
import { listRefs } from "../../workspace/git/refs.ts";
import { GIT_TIMEOUT_MS, runGit } from "../../workspace/git/run.ts";
import { MAX_MEGABYTES } from "./files-at-stake.ts";
import { contentPath, hasExpired, isLink, MANIFEST, type Manifest, newSaveRef, SAVE_REFS, storeOf } from "./format.ts";
import type { Plan } from "./plan.ts";
import { Unsavable } from "./unsavable.ts";

/**
 * Writes one save and gives its ref. `git fast-import` takes bytes as they are, past every filter, needs no identity
 * and no index, and locks nothing but the new ref, so any number of hooks can save at once.
 */
export function writeSave(
  { git, ...work }: Plan,
  commands: string[],
  workspace: Workspace,
  now: number = Date.now(),
): string {
  const run = (args: string[], input: string | Buffer) =>
    runGit(storeOf(git), ["-c", "core.hooksPath=/dev/null", "-c", "core.compression=1", ...args], {
      cwd: git.commonDir,
      env: workspace.env,
      input,
      timeoutMs: GIT_TIMEOUT_MS,
    });
  const ref = newSaveRef(now);
  run(["fast-import", "--quiet", "--done"], importStream(ref, { version: 1, commands, ...work }, now));
  // Should another hook be expiring the same saves, this fails and no harm is done.
  const expired = listRefs(git, SAVE_REFS, workspace).filter((each) => hasExpired(each, now));
  if (expired.length > 0)
    bestEffort(() => run(["update-ref", "--stdin"], expired.map((each) => `delete ${each}\n`).join("")));
  return ref;
}

export const contentOf = (file: string, mode: number): Buffer =>
  isLink(mode) ? fs.readlinkSync(file, "buffer") : fs.readFileSync(file);

function importStream(ref: string, manifest: Manifest, now: number): Buffer {
  const chunks: Buffer[] = [];
  const line = (text: string) => chunks.push(Buffer.from(`${text}\n`));
  let bytes = 0;
  const data = (content: Buffer) => {
    bytes += content.length;
    // Each part of the line was within the limit, but there may be many.
    if (bytes > (4 * MAX_MEGABYTES) << 20) throw new Unsavable(`it is larger than ${MAX_MEGABYTES} MB`);
    line(`data ${content.length}`);
    chunks.push(content);
  };

  line(`commit ${ref}`);
  line(`committer rulesmith <> ${Math.floor(now / 1000)} +0000`);
  data(Buffer.from("Work saved for rulesmith undo\n"));
  const heads = manifest.trees.flatMap(({ head, keepsHead }) => (keepsHead && head) || []);
  const kept = [...manifest.stashes, ...manifest.branches].map(({ commit }) => commit);
  for (const commit of new Set([...heads, ...kept])) line(`merge ${commit}`);
  line(`M 100644 inline ${MANIFEST}`);
  data(Buffer.from(JSON.stringify(manifest)));

  manifest.trees.forEach(({ top, files }, tree) => {
    for (const file of files) {
      if (file.index && file.staged) line(`M 100644 ${file.index.id} ${quoted(`${tree}/staged/${file.path}`)}`);
      if (file.mode === undefined) continue;
      line(`M 100644 inline ${quoted(contentPath(tree, file))}`);
      data(contentOf(path.join(top, file.path), file.mode));
    }
  });
  line("done");
  return Buffer.concat(chunks);
}

const quoted = (file: string): string => `"${file.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
