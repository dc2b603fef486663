import { entryOf } from "../../lib/table.ts";
import type { ShellState } from "../bash/state.ts";

/** Where Windows points its variables by default. `~` is the home folder. */
const DEFAULTS: Record<string, string> = {
  HOMEPATH: "~",
  HOMEDRIVE: "",
  APPDATA: "~/AppData/Roaming",
  LOCALAPPDATA: "~/AppData/Local",
  ONEDRIVE: "~/OneDrive",
  SYSTEMDRIVE: "C:",
  SYSTEMROOT: "C:/Windows",
  COMSPEC: "C:/Windows/System32/cmd.exe",
  WINDIR: "C:/Windows",
  PROGRAMFILES: "C:/Program Files",
  "PROGRAMFILES(X86)": "C:/Program Files (x86)",
  PROGRAMDATA: "C:/ProgramData",
  PUBLIC: "C:/Users/Public",
};

/** The names under which the shared state keeps the same values. */
const SAME_AS: Record<string, string> = { TEMP: "TMPDIR", TMP: "TMPDIR", USERNAME: "USER", CD: "PWD" };

/** The value of an environment variable. Windows ignores the case of their names. */
export function getVariable(state: ShellState, name: string): string {
  const key = name.toUpperCase();
  if (state.list(key)) return state.get(key);
  return (
    entryOf(DEFAULTS, key)?.replace("~", () => state.get("USERPROFILE")) ?? state.get(entryOf(SAME_AS, key) ?? name)
  );
}

/** Sets an environment variable for the rest of the line. An empty value removes it. */
export function setVariable(state: ShellState, name: string, value: string): void {
  const key = name.toUpperCase();
  if (value === "") {
    state.unset(key);
    return;
  }
  state.set(key, value);
  state.export(key);
}
