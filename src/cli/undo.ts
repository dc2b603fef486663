import type { Command } from "commander";
import { loadProject, orFallback } from "../features/project.ts";
import { UserError } from "../lib/errors.ts";
import { clip, firstFew, printable } from "../lib/text.ts";
import { KEPT_DAYS } from "../state/undo/format.ts";
import { type Restored, restore } from "../state/undo/restore.ts";
import { listSaves, type Save } from "../state/undo/store.ts";
import { findGitRepo } from "../workspace/git/locate.ts";
import { projectPath } from "../workspace/paths.ts";
import { colors, examples, type JsonOption, report } from "./output.ts";
import { localTime } from "./verdict-text.ts";

const MAX_LISTED = 20;
const MAX_NAMED = 5;

export function addUndoCommand(program: Command): void {
  program
    .command("undo")
    .summary("Bring back work that an agent discarded")
    .description("List the work that Guard saved before an agent discarded it, or bring some back")
    .argument("[id]", "the save to restore, or `last` for the newest; without it, the saves are listed")
    .option("--all", `list every save, not only the newest ${MAX_LISTED}`)
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith undo", "rulesmith undo last", "rulesmith undo 3f9c2ab"))
    .action(async (id: string | undefined, options: JsonOption & { all?: boolean }) => {
      // A broken policy must not stand between people and their work.
      const context = orFallback(await loadProject(process.cwd()));
      const git = findGitRepo(process.cwd(), context.workspace);
      if (!git) throw new UserError(`${process.cwd()} is not in a git repository. Run this where the work was.`, 2);
      const saves = listSaves(git, context.workspace);
      if (id === undefined) {
        const all = saves.map(summaryOf);
        return report(options, all, () => listText(all, options.all ? all.length : MAX_LISTED));
      }
      const restored = restore(git, pick(saves, id), context);
      report(options, restored, () => restoredText(restored, git.top));
    });
}

function pick(saves: Save[], id: string): Save {
  const matches = id === "last" ? saves.slice(0, 1) : saves.filter((save) => id !== "" && save.id.startsWith(id));
  if (matches.length === 1 && matches[0]) return matches[0];
  if (saves.length === 0) throw new UserError("There is no saved work in this repository.");
  const cause = matches.length === 0 ? `No save is called ${id}` : `More than one save starts with ${id}`;
  throw new UserError(`${cause}. Run \`rulesmith undo\` to list them.`, 2);
}

const summaryOf = ({ id, time, commands, trees, branches, stashes }: Save) => ({
  id,
  time: new Date(time).toISOString(),
  commands,
  files: trees.flatMap(({ files }) => files.filter((file) => !file.unchanged).map((file) => file.path)),
  worktrees: trees.filter(({ linked }) => linked).map(({ top }) => top),
  branches: branches.map(({ name }) => name),
  stashes: stashes.map(({ message }) => message),
});

function listText(saves: ReturnType<typeof summaryOf>[], most: number): string {
  if (saves.length === 0) return `There is no saved work in this repository. Saves are kept for ${KEPT_DAYS} days.`;
  const entries = saves
    .slice(0, most)
    .flatMap((save) => [
      `${colors.bold(save.id)}  ${localTime(save.time)}  ${brief(save.commands.join("; "))}`,
      ...(["worktrees", "files", "branches", "stashes"] as const).flatMap((kind) =>
        named(`         ${kind}`, save[kind]),
      ),
    ]);
  const more = saves.length > most ? [`… and ${saves.length - most} older; --all lists them.`] : [];
  return [...entries, ...more, "", "Bring one back with `rulesmith undo <id>`, or `rulesmith undo last`."].join("\n");
}

function restoredText({ files, branches, stashes, displaced }: Restored, top: string): string {
  const lines = [
    ...named(
      "Restored files",
      files.map((file) => projectPath(file, top)),
    ),
    ...named("Restored branches", branches),
    ...named("Restored to the stash", stashes),
  ];
  if (displaced)
    lines.push(`Newer work in those files was saved first; \`rulesmith undo ${displaced}\` brings it back.`);
  return lines.join("\n") || "That work is already in place. Nothing was changed.";
}

const named = (label: string, names: string[]): string[] =>
  names.length > 0 ? [`${label}: ${firstFew(names.map(brief), MAX_NAMED)}`] : [];

const brief = (text: string): string => clip(printable(text), 100);
