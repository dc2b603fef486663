import fs from "node:fs";
import path from "node:path";
import type { Context } from "../../core/rule.ts";
import { UserError } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { printable } from "../../lib/text.ts";
import { withoutBom } from "../../lib/text-file.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { projectPath } from "../../workspace/paths.ts";
import { archiveFolder, inboxFolder, promptNames } from "./read.ts";
import { canSee, type Role, withoutExtension } from "./role.ts";

/** At four bytes a character, the whole name stays within a file system's 255. */
const SLUG_LENGTH = 40;

/** Has `put` make a file under the first name that is free; `nameWith` is given "", then "-2", "-3" and so on. */
function addFile(folder: string, nameWith: (suffix: string) => string, put: (file: string) => void): string {
  return withLock(path.join(folder, ".lock"), () => {
    for (let attempt = 1; ; attempt++) {
      const file = path.join(folder, nameWith(attempt === 1 ? "" : `-${attempt}`));
      if (fs.lstatSync(file, { throwIfNoEntry: false })) continue;
      put(file);
      return file;
    }
  });
}

function addressed(stem: string, role: Role): string {
  const patterns = [`*_to_${role.name}`, ...role.sees.map((glob) => withoutExtension(glob.text))];
  const name = patterns
    .filter((pattern) => /^[^*?[{/]*\*[^*?[{/]*$/.test(pattern))
    .map((pattern) => `${pattern.replace("*", stem)}.md`)
    .find((candidate) => canSee(role, candidate));
  if (name) return name;
  throw new UserError(`No name fits what ${role.name} sees. Add "*_to_${role.name}" to its \`sees\` in the policy.`, 2);
}

/** Writes a prompt that `to` will see, and gives its path. The time in its name is UTC, as clones differ in zone. */
export function sendPrompt(context: Context, { title, body, to }: { title: string; body: string; to: Role }): string {
  const heading = printable(title).normalize().trim();
  if (!heading) throw new UserError('The prompt needs a title: rulesmith inbox send "Update the API docs"', 2);
  const words = heading.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["prompt"];
  const slug = [...words.join("-")].slice(0, SLUG_LENGTH).join("").replace(/-$/, "");
  const time = new Date().toISOString().slice(0, 19).replace("T", "_").replaceAll(":", "");
  const text = withoutBom(body)
    .replace(/^(?:\r?\n)*/, "")
    .trimEnd();
  const sent = addFile(
    inboxFolder(context),
    (suffix) => addressed(`${time}_${slug}${suffix}`, to),
    (file) => writeFileAtomic(file, `# ${heading}\n${text && `\n${text}\n`}`),
  );
  return projectPath(sent, context.workspace.root);
}

/** The prompt that a path, a name or a unique part of a name stands for. */
function findPrompt(context: Context, wanted: string): string {
  const { workspace, policy } = context;
  const folder = inboxFolder(context);
  const isHere = (base: string): boolean =>
    workspace.realPath(path.dirname(path.resolve(base, wanted))) === workspace.realPath(folder);
  const isPath = wanted !== path.basename(wanted);
  const names = !isPath || isHere(process.cwd()) || isHere(workspace.root) ? promptNames(folder) : [];
  const part = path.basename(wanted).normalize();
  const exact = names.filter((name) => withoutExtension(name.normalize()) === withoutExtension(part));
  const found = exact.length > 0 || isPath || !part ? exact : names.filter((name) => name.normalize().includes(part));
  if (found[0] && found.length === 1) return found[0];
  if (found.length > 1) {
    const some = found.slice(0, 10).map((name) => `\n  ${printable(name)}`);
    throw new UserError(`"${wanted}" fits ${found.length} prompts. Name one, such as:${some.join("")}`, 2);
  }
  const archived = promptNames(archiveFolder(context)).some(
    (name) => withoutExtension(name.normalize()) === withoutExtension(part),
  );
  throw new UserError(
    archived
      ? `"${wanted}" is already archived.`
      : `There is no prompt "${wanted}" in ${policy.inbox.folder}/. \`rulesmith inbox\` lists them.`,
  );
}

/** Moves prompts to the archive: all of them or, if one cannot be found, none. */
export function archivePrompts(context: Context, wanted: string[]): { from: string; to: string }[] {
  const names = new Set(wanted.map((word) => findPrompt(context, word)));
  return [...names].map((name) => {
    const from = path.join(inboxFolder(context), name);
    const nameWith = (suffix: string): string => `${withoutExtension(name)}${suffix}${path.extname(name)}`;
    const to = addFile(archiveFolder(context), nameWith, (file) => fs.renameSync(from, file));
    return { from: projectPath(from, context.workspace.root), to: projectPath(to, context.workspace.root) };
  });
}
