import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { printable } from "../../lib/text.ts";
import type { Prompt } from "../inbox/read.ts";
import { subfolderOf } from "./subfolder.ts";

/** An issue's first line ties it to a prompt, however people retitle it. */
const MARKER = /^<!-- rulesmith:v1 prompt=(\S+) -->/;

/** Safe in an HTML comment and in a Markdown link. */
const encoded = (text: string): string =>
  encodeURIComponent(text).replace(/[()*'!]|(?<=-)-/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

/** Inside a code span nothing is a mention, a link or markup. */
function codeSpan(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence} ${printable(text)} ${fence}`;
}

export const promptKey = (name: string): string => encoded(name.normalize());

/** The key of the prompt that an issue stands for, if it still stands for one. */
export const keyIn = (body: string | null): string | undefined => MARKER.exec(body ?? "")?.[1];

/** The body of an issue whose prompt is gone. A later prompt of the same name then gets an issue of its own. */
export const retired = (body: string): string => body.replace(MARKER, "<!-- rulesmith:v1 done=$1 -->");

const encodedPath = (file: string): string => file.split("/").map(encoded).join("/");

/** The project's folder on GitHub, at the commit that is checked out. That may be newer than the push that started the run. */
export function folderUrl(workspace: Workspace): string {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_SHA } = workspace.env;
  const commit = workspace.tryGit(workspace.root, ["rev-parse", "--verify", "HEAD"])?.[0] ?? (GITHUB_SHA || "HEAD");
  return `${GITHUB_SERVER_URL || "https://github.com"}/${GITHUB_REPOSITORY}/blob/${commit}/${encodedPath(subfolderOf(workspace))}`;
}

export function issueText(prompt: Prompt, folder: string): { title: string; body: string } {
  return {
    // GitHub refuses a title of more than 256 characters.
    title: [...printable(prompt.heading)].slice(0, 256).join(""),
    body: [
      `<!-- rulesmith:v1 prompt=${promptKey(path.posix.basename(prompt.path))} -->`,
      `A prompt is waiting: [${codeSpan(prompt.path)}](${folder}${encodedPath(prompt.path)})`,
      "This issue closes when the prompt is archived, as `rulesmith inbox done` does.",
    ].join("\n\n"),
  };
}
