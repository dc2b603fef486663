import type { Values } from "../../state/checkpoints/format.ts";
import { CHECKOUT } from "../../state/checkpoints/repo.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";

export interface Change<Value> {
  before: Value;
  after: Value;
}

export interface FileChange extends Change<string> {
  /** The work tree that holds the file, unless it was saved by name. */
  top?: string;
  /** When the file was last seen as `before`. */
  seen?: number;
}

/** What changed between two moments. To undo it is to put each `before` back. All paths are absolute. */
export interface Work {
  files: Map<string, FileChange>;
  /** By the top of the work tree. Where there is no repository, there are no values. */
  checkouts: Map<string, Change<Values>>;
  /** By the common git folder. */
  refs: Map<string, Change<Values>>;
}

export const noWork = (): Work => ({ files: new Map(), checkouts: new Map(), refs: new Map() });

export const isEmpty = ({ files, checkouts, refs }: Work): boolean => files.size + checkouts.size + refs.size === 0;

/** Adds a later change to the one that is known. Two that cancel out leave none. */
export function extend<Each extends Change<unknown>>(changes: Map<string, Each>, key: string, later: Each): void {
  const merged = { ...later, ...changes.get(key), after: later.after };
  if (JSON.stringify(merged.before) === JSON.stringify(merged.after)) changes.delete(key);
  else changes.set(key, merged);
}

export const changedNames = ({ before, after }: Change<Values>): string[] =>
  Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);

/** Only the files under these paths, and what is staged of them. */
export function limitedTo({ files, checkouts }: Work, paths: string[]): Work {
  const limited = noWork();
  for (const [file, change] of files) if (paths.some((each) => isWithin(file, each))) limited.files.set(file, change);
  for (const [top, { before, after }] of checkouts) {
    const prefixes = paths.flatMap((each) =>
      isWithin(top, each) ? CHECKOUT.staged : isWithin(each, top) ? `${CHECKOUT.staged}${projectPath(each, top)}/` : [],
    );
    const staged = (values: Values): Values =>
      Object.fromEntries(
        Object.entries(values).filter(([name]) => prefixes.some((each) => `${name}/`.startsWith(each))),
      );
    const same = { [CHECKOUT.link]: "" };
    extend(limited.checkouts, top, { before: { ...same, ...staged(before) }, after: { ...same, ...staged(after) } });
  }
  return limited;
}
