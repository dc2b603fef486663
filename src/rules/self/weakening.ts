import type { ConfigMeaning } from "../../core/client-settings.ts";
import type { TextChange } from "../../core/rule.ts";
import { runsGuard } from "../../workspace/runtime.ts";
import type { ClientFile } from "./config-files.ts";

const HOOK_CHANGED = "change or remove one of Guard's hooks";

const missing = (these: string[], from: string[]): string[] => these.filter((each) => !from.includes(each));

const switches = ({ switchedOff }: ConfigMeaning): string[] => switchedOff.map(({ key, value }) => `${key}=${value}`);

/** What a change of a client's config file would do to weaken Guard, if anything. */
export function configWeakening(
  { client, file }: ClientFile,
  change: TextChange,
  isOwnDenial: (entry: string) => boolean,
): string | undefined {
  const [before, after] = [client.read(file, change.before), client.read(file, change.after)];
  // The file is broken already, or the edit's text could not be placed in it.
  if (before.syntax === "broken" && runsGuard(change.before) && after.hooks.length === 0)
    return "touch Guard's hooks in a way that cannot be worked out";
  if (before.hooks.length > 0) {
    if (after.syntax !== "valid" && after.syntax !== before.syntax)
      return "leave it in a form that the client cannot read, which drops Guard's hooks";
    if (missing(before.hooks, after.hooks).length > 0) return HOOK_CHANGED;
    const [invalid] = missing(after.invalid, before.invalid);
    if (invalid) return `make the client ignore the whole file, Guard's hooks included: ${invalid}`;
  }
  const lifted = missing(before.denied, after.denied).find(isOwnDenial);
  if (lifted) return `remove Guard's entry \`${lifted}\` from the deny list`;
  const [added] = missing(switches(after), switches(before));
  return added && `set \`${added.split("=")[0]}\`, which can switch Guard off`;
}

/** In a git hook, only the lines that run Guard are Guard's. */
export function gitHookWeakening({ before, after }: TextChange): string | undefined {
  const lines = (text: string) => text.split("\n").map((line) => line.trim());
  return missing(lines(before), lines(after)).some(runsGuard) ? HOOK_CHANGED : undefined;
}
