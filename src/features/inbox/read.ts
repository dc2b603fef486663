import fs from "node:fs";
import path from "node:path";
import type { Context } from "../../core/rule.ts";
import { ignoringCodes } from "../../lib/errors.ts";
import { projectPath } from "../../workspace/paths.ts";
import { cut, promptHeading, readHead } from "./heading.ts";
import { newest } from "./newest.ts";
import { canSee, type Role, withoutExtension } from "./role.ts";

export interface Prompt {
  /** Relative to the project. */
  path: string;
  heading: string;
}

export interface Inbox {
  role: string;
  total: number;
  /** Newest first. */
  prompts: Prompt[];
}

export const inboxFolder = ({ workspace, policy }: Context): string =>
  path.resolve(workspace.root, policy.inbox.folder);

export const archiveFolder = (context: Context): string => path.join(inboxFolder(context), "archive");

/** The Markdown files directly in a folder. A README describes the folder, and a link could lead out of the project. */
export function promptNames(folder: string): string[] {
  const entries = ignoringCodes(["ENOENT"], () => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries
    .filter((entry) => entry.isFile() && /^(?!\.|readme\.md$).*\.md$/is.test(entry.name))
    .map((entry) => entry.name);
}

export function readPrompt(context: Context, name: string): Prompt {
  const { prefixes, headingLength } = context.policy.inbox;
  const file = path.join(inboxFolder(context), name);
  let heading = "";
  try {
    heading = promptHeading(readHead(file), prefixes);
  } catch {
    // One unreadable prompt is still listed, and must not hide the rest.
  }
  return {
    path: projectPath(file, context.workspace.root),
    heading: cut(heading || withoutExtension(name), headingLength),
  };
}

export function readInbox(context: Context, role: Role, max: number = Number.POSITIVE_INFINITY): Inbox {
  const folder = inboxFolder(context);
  const names = promptNames(folder).filter((name) => canSee(role, name));
  const prompts = newest(context.workspace, folder, names, max).map((name) => readPrompt(context, name));
  return { role: role.name, total: names.length, prompts };
}
