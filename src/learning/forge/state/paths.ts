import fs from "node:fs";
import path from "node:path";
import { listFolder } from "../../../lib/read.ts";
import { ensureIgnoredFolder } from "../../../lib/write.ts";

export const MEMORY = "memory";
/** The subfolder of the live folder that holds hosted mode's handouts and step locks. */
export const HOSTING = "hosting";
const STATE_FILE = /^forge-state-(.+)\.json$/;

/** The paths of one forge's files. The hook imports this module, so it must load no library. */
export interface Forge {
  root: string;
  name: string;
  stateFile: string;
  /** Rules, reports and runs. */
  folder: string;
  /** The folder for files that matter only on this machine, such as locks. Git ignores it. */
  live: string;
}

export function forgeAt(root: string, name: string): Forge {
  const folder = path.join(root, MEMORY, "forge", name);
  const stateFile = path.join(root, MEMORY, `forge-state-${name}.json`);
  return { root, name, stateFile, folder, live: path.join(folder, ".live") };
}

/** A verification runs as a forge of its own in the live folder, so it changes no file that git sees. */
export function verificationOf(forge: Forge): Forge {
  const folder = path.join(forge.live, "verify");
  return { ...forge, stateFile: path.join(folder, "state.json"), folder, live: path.join(folder, ".live") };
}

/** Whichever began last: the forge's verification, or the forge itself. */
export function latestOf(forge: Forge): Forge {
  const verification = verificationOf(forge);
  return fs.existsSync(verification.stateFile) ? verification : forge;
}

export function forgesIn(root: string): Forge[] {
  const names = listFolder(path.join(root, MEMORY)).flatMap((file) => STATE_FILE.exec(file)?.[1] ?? []);
  return names.sort().map((name) => forgeAt(root, name));
}

/** A path in the live folder, which is made if need be. */
export const livePath = ({ live }: Forge, name: string): string => path.join(ensureIgnoredFolder(live), name);

export const RUNS = "runs";
export const EARLIER = "earlier";

export const runFolder = ({ folder }: Forge, run: string): string => path.join(folder, RUNS, run);

/** The files that a run wrote. */
export const outputFolder = (forge: Forge, run: string): string => path.join(runFolder(forge, run), "files");
