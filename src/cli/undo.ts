import path from "node:path";
import type { Command } from "commander";
import type { Context } from "../core/rule.ts";
import { loadProject, orFallback } from "../features/project.ts";
import { diffOf } from "../features/undo/diff.ts";
import { History, type Undoable } from "../features/undo/history.ts";
import { restore } from "../features/undo/restore.ts";
import { isEmpty, limitedTo, type Work } from "../features/undo/work.ts";
import { UserError } from "../lib/errors.ts";
import { counted } from "../lib/text.ts";
import { recordUndo } from "../state/log/write.ts";
import { inRealFolder } from "../workspace/paths.ts";
import { examples, type JsonOption, report } from "./output.ts";
import { diffText, listText, MAX_LISTED, restoredText } from "./undo-text.ts";
import { parseMoment } from "./values.ts";

interface UndoOptions extends JsonOption {
  all?: boolean;
  diff?: boolean;
  path?: string[];
  to?: string;
}

export function addUndoCommand(program: Command): void {
  program
    .command("undo")
    .summary("Bring back work that an agent removed or replaced")
    .description("List the calls that removed or replaced work, or take one back")
    .argument("[id]", "the call to take back, or `last` for the newest; without it, the calls are listed")
    .option("--all", `list small edits and other changes too, and more than the newest ${MAX_LISTED}`)
    .option("--diff", "show what would come back, and change nothing")
    .option("--path <path>", "only this file or folder; can be repeated", (each, earlier: string[] = []) => [
      ...earlier,
      each,
    ])
    .option(
      "--to <when>",
      "restore everything to a point in time: an age (20m), a date, an id (just before that call), or `session` (the start of the latest one)",
    )
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "rulesmith undo",
        "rulesmith undo last",
        "rulesmith undo 3f9c2ab --diff",
        "rulesmith undo --to 20m --path src",
      ),
    )
    .action(undo);
}

function undo(id: string | undefined, options: UndoOptions): void {
  if (id !== undefined && options.to !== undefined) throw new UserError("Give an id or --to, and not both.", 2);
  // A broken policy must not stand between people and their work.
  const context = orFallback(loadProject(process.cwd()));
  const history = new History(process.cwd(), context);
  const paths = options.path?.map((each) => inRealFolder(path.resolve(each), context.workspace));
  const narrowed = (work: Work): Work => (paths ? limitedTo(work, paths) : work);

  if (options.to !== undefined) {
    const point =
      /^\d+[smhdw]$|^\d{4}-\d\d-\d\d($|[T ])/.test(options.to) && !/^\d{6}d$/.test(options.to)
        ? parseMoment(options.to)
        : options.to;
    const work = narrowed(history.since(point));
    warnOfDamage(history);
    takeBack(work, { id: "earlier", command: `rulesmith undo --to ${options.to}` }, history, options, context);
    return;
  }
  const all = history.list().filter((each) => !paths || !isEmpty(narrowed(each.work())));
  warnOfDamage(history);
  if (id === undefined && !options.diff) {
    const listed = all.map(({ summary }) => summary).filter(({ kind }) => options.all || kind === "work");
    report(options, listed, () => listText(listed, options.all ? listed.length : MAX_LISTED, all.length));
    return;
  }
  const picked = pick(all, id ?? "last", options);
  if (!options.diff) picked.prepare?.();
  takeBack(
    narrowed(picked.work()),
    { id: picked.summary.id, command: `rulesmith undo ${picked.summary.id}` },
    history,
    options,
    context,
  );
}

function warnOfDamage({ isDamaged, store }: History): void {
  if (!isDamaged) return;
  console.error(
    `rulesmith: Some checkpoints are damaged, and their changes are left out. Restore what you need, then delete ${store.dir} to start afresh.`,
  );
}

function pick(all: Undoable[], id: string, { path: paths, all: withMinor }: UndoOptions): Undoable {
  if (all.length === 0)
    throw new UserError(`There is no saved work ${paths ? `under ${paths.join(" or ")}` : "in this project"}.`);
  if (id === "last") {
    const calls = all.filter(({ summary }) => summary.commands.length > 0);
    const newest = (kind: string) => calls.filter(({ summary }) => withMinor || summary.kind === kind);
    const fitting = [...newest("work"), ...newest("output"), ...(paths ? calls : [])];
    const last = fitting.find(({ isElsewhere }) => !isElsewhere) ?? fitting[0];
    if (last) return last;
    throw UserError.withFix(
      "No call has removed or replaced work.",
      "`rulesmith undo --all` lists small edits and other changes.",
    );
  }
  const matches = all.filter(({ summary }) => id !== "" && summary.id.startsWith(id));
  if (matches.length === 1 && matches[0]) return matches[0];
  const cause =
    matches.length === 0
      ? `No change${paths ? " under that path" : ""} is called ${id}`
      : `More than one id starts with ${id}`;
  throw new UserError(`${cause}. Run \`rulesmith undo --all\` to list them.`, 2);
}

function takeBack(
  work: Work,
  name: { id: string; command: string },
  history: History,
  options: UndoOptions,
  context: Context,
): void {
  const { store, top } = history;
  if (options.diff) {
    const diff = diffOf(work, top, store, context);
    report(options, { diff }, () => diffText(diff, work));
    return;
  }
  const restored = restore(work, name, store, context);
  if (restored.displaced)
    recordUndo(context.workspace, `restored ${counted(restored.files.length, "file")}: ${name.command}`);
  report(options, restored, () => restoredText(restored, top));
  if (restored.failures.length > 0) process.exitCode = 1;
}
