import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { codeOf, ignoringCodes, messageOf, NO_SUCH_FILE, UserError } from "../../lib/errors.ts";
import { unique } from "../../lib/list.ts";
import { clearDrafts, writeFileAtomic } from "../../lib/write.ts";

export interface Change {
  path: string;
  action: "create" | "update" | "remove";
}

interface Step {
  path: string;
  content: Buffer | undefined;
  mode?: number;
  /** The file that is renamed to `path`. */
  from?: string;
}

export function readBytes(file: string): Buffer | undefined {
  try {
    return ignoringCodes(NO_SUCH_FILE, () => fs.readFileSync(file));
  } catch (error) {
    throw UserError.withFix(`Cannot read ${file}: ${messageOf(error)}`, "Fix it or move it away, then try again.");
  }
}

export const isLink = (file: string): boolean =>
  fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;

/**
 * Changes that are all worked out before any is made, so that bad input leaves the disk alone and a dry run is exact.
 * They are made in order, each whole or not at all: callers choose an order that is safe to cut short.
 */
export class Draft {
  private readonly steps: Step[] = [];
  /** The folders of files that must not exist, which a run that was cut short may have left empty. */
  private readonly vacated = new Set<string>();
  /** Every file that was looked at, beside which such a run may have left half of a write. */
  private readonly seen = new Set<string>();

  bytes(file: string): Buffer | undefined {
    this.seen.add(file);
    const step = this.steps.findLast((each) => each.path === file);
    return step ? step.content : readBytes(file);
  }

  /** With any byte-order mark, so that writing it back changes nothing. */
  text(file: string): string | undefined {
    const bytes = this.bytes(file);
    if (bytes && !isUtf8(bytes)) {
      throw UserError.withFix(`${file} is not UTF-8 text.`, "Save it as UTF-8, then try again. The file is untouched.");
    }
    return bytes?.toString("utf8");
  }

  /** Undefined content removes the file. */
  put(file: string, content: string | Buffer | undefined, mode?: number): void {
    const next = content === undefined ? undefined : Buffer.from(content);
    const now = this.bytes(file);
    if (!next) this.vacated.add(path.dirname(file));
    if (next && now ? !next.equals(now) : next !== now) this.steps.push({ path: file, content: next, mode });
  }

  makeExecutable(file: string): void {
    this.steps.push({ path: file, content: this.bytes(file), mode: 0o755 });
  }

  /** Unlike a copy, this keeps a mode or a symbolic link. */
  move(from: string, to: string): void {
    this.steps.push({ path: to, content: this.bytes(from), from }, { path: from, content: undefined });
  }

  /** Puts another draft's steps after these. */
  follow(other: Draft): void {
    this.steps.push(...other.steps);
    for (const folder of other.vacated) this.vacated.add(folder);
    for (const file of other.seen) this.seen.add(file);
  }

  changes(): Change[] {
    return unique(this.steps.map((step) => step.path)).flatMap((file): Change[] => {
      const exists = fs.existsSync(file);
      if (this.bytes(file)) return [{ path: file, action: exists ? "update" : "create" }];
      return exists ? [{ path: file, action: "remove" }] : [];
    });
  }

  /** Folders left empty go too, up to but never including any of `keep`. */
  apply(keep: string[]): void {
    for (const folder of new Set([...this.seen].map(path.dirname))) if (clearDrafts(folder)) this.vacated.add(folder);
    for (const file of this.seen)
      if (fs.existsSync(file) && isLink(file)) clearDrafts(path.dirname(fs.realpathSync(file)));
    for (const { path: file, content, mode, from } of this.steps) {
      if (from) fs.renameSync(from, file);
      else if (content) writeFileAtomic(file, content, mode);
      else fs.rmSync(file, { force: true });
    }
    for (const folder of this.vacated) removeEmptyFolders(folder, keep);
  }
}

function removeEmptyFolders(folder: string, keep: string[]): void {
  if (keep.includes(folder) || /[\\/]\.git[\\/](hooks|info)$/.test(folder)) return;
  try {
    fs.rmdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") return;
  }
  removeEmptyFolders(path.dirname(folder), keep);
}
