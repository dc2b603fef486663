import path from "node:path";
import type { Client } from "../../clients/client.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import { readClientFile } from "../install/probe.ts";
import { keyOf } from "../install/records.ts";
import type { Diagnosis } from "./diagnosis.ts";

const SHELL_FILES = [".bashrc", ".bash_aliases", ".bash_profile", ".profile", ".zshrc", ".config/fish/config.fish"];

const hooksOff = (problem: string, fix: string): Diagnosis => ({ id: "hooks-off", problem, fix });

function checkConfigFiles(target: InstallTarget, { title, settings }: Client): Diagnosis[] {
  const files = settings
    .files(target)
    .map((file) => ({ file, ...settings.read(file, readClientFile(file.path) ?? "") }));
  // A setting in a file that the client ignores does not count.
  const inForce = files.filter(({ syntax, invalid }) => syntax === "valid" && invalid.length === 0);
  const isSetIn = (other: string | undefined, key: string): boolean =>
    inForce.some(({ file, values }) => file.path === other && values.has(key));
  const ignored = files
    .filter(({ file }) => file.scope === target.scope)
    .flatMap(({ file, invalid }) =>
      invalid.map((cause) =>
        hooksOff(
          `${keyOf(target, file.path)}: invalid setting: ${cause}, so ${title} ignores the whole file, hooks and all.`,
          "Correct or remove that value.",
        ),
      ),
    );
  const switched = inForce.flatMap(({ file, switchedOff }) =>
    switchedOff
      .filter(({ key, certain, overriddenBy }) => certain && !isSetIn(overriddenBy, key))
      .map(({ key, value }) =>
        hooksOff(
          `${keyOf(target, file.path)}: \`${key}\` is set to ${value}, which switches rulesmith's hooks off.`,
          file.scope === "managed" ? "Ask whoever manages this machine to lift it." : "Remove that setting.",
        ),
      ),
  );
  return [...ignored, ...switched];
}

/** The environment, and shell aliases for the client's program. */
function checkStart(target: InstallTarget, { title, settings }: Client): Diagnosis[] {
  const [program] = settings.programs;
  const skippedBy = (args: string[], env: InstallTarget["env"]): string | undefined =>
    settings.skipsHooks({ args, env, readText: () => undefined }, target.scope);
  const aliases = SHELL_FILES.map((name) => path.join(target.home, name)).flatMap((file) => {
    const alias = new RegExp(`^\\s*alias\\s+${program}[= ](.*)`, "m").exec(readClientFile(file) ?? "")?.[1] ?? "";
    const words = alias.replace(/["']|\s#.*/g, "").split(/\s+/);
    const flag = skippedBy(words, Object.fromEntries(words.map((word) => word.split("="))));
    const problem = `${keyOf(target, file)}: the alias for \`${program}\` passes ${flag}, which skips rulesmith's hooks.`;
    return flag ? hooksOff(problem, "Remove that from the alias.") : [];
  });
  const variable = skippedBy([], target.env);
  const problem = `${variable} is set in this environment, which switches hooks off.`;
  return variable ? [...aliases, hooksOff(problem, `Unset it before you start ${title}.`)] : aliases;
}

/** What, outside rulesmith's own entries, keeps a client from running the hooks. */
export const checkHooksOff = (target: InstallTarget, client: Client): Diagnosis[] => [
  ...checkConfigFiles(target, client),
  ...checkStart(target, client),
];
