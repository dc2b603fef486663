import fs from "node:fs";
import path from "node:path";

/** The command of rulesmith's hook for an event, from Claude Code's settings. */
export function installedCommand(file, event = "PreToolUse") {
  const { hooks } = JSON.parse(fs.readFileSync(file, "utf8"));
  return hooks[event].flatMap((group) => group.hooks).find(({ command }) => command.includes("runtime/rulesmith."))
    .command;
}

/** Runs an installed hook as Claude Code would, for a session that was started in `start`. */
export function fireHook(
  place,
  event,
  payload,
  { start = place.project, settings = path.join(start, ".claude/settings.json"), env } = {},
) {
  return place.run("/bin/sh", ["-c", installedCommand(settings, event)], {
    cwd: start,
    env: { CLAUDE_PROJECT_DIR: start, ...env },
    input: JSON.stringify({ session_id: "s", cwd: start, hook_event_name: event, ...payload }),
  });
}

export const callHook = (place, command, options) =>
  fireHook(place, "PreToolUse", { tool_name: "Bash", tool_input: { command } }, options);

/** Every file and folder under `dir`, with each file's mode and bytes, but for git's own bookkeeping. */
export function snapshot(dir) {
  const names = fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => !/(^|\/)\.git\/(?!hooks|info|\.rulesmith)/.test(name));
  return Object.fromEntries(
    names.map((name) => {
      const file = path.join(dir, name);
      const stats = fs.lstatSync(file);
      if (stats.isSymbolicLink()) return [name, `-> ${fs.readlinkSync(file)}`];
      return [name, stats.isFile() ? `${stats.mode.toString(8)} ${fs.readFileSync(file, "latin1")}` : "folder"];
    }),
  );
}

/** Commits all, and gives the path of a fresh clone, whose name has spaces in it. */
export function cloneOf(place, ...options) {
  place.git("add", "-A");
  place.git("commit", "-qm", "Add Guard", "--allow-empty");
  const clone = path.join(place.home, "a teammate's clone");
  place.git("clone", "-q", ...options, place.project, clone);
  return clone;
}
