import type { Env } from "./workspace.ts";

/** What decides where a client keeps its files. */
export interface Folders {
  root: string;
  home: string;
  env: Env;
}

/** Where an install goes: into one project, or into a person's own settings. */
export interface InstallTarget extends Folders {
  scope: "project" | "user";
  /** Set for a plugin, which is a person's install: the variable in which the client gives a hook the plugin's folder. */
  pluginVariable?: string;
}

/** A file of a client's that can hold Guard's hooks or switch them off. */
export interface ConfigFile {
  /** Absolute. */
  path: string;
  /** A `managed` file is set by whoever runs the machine. */
  scope: InstallTarget["scope"] | "managed";
  /** How `init` puts hooks in it: merged with the user's settings, or as a file that is all rulesmith's. */
  install?: "merged" | "whole";
  /** The file whose settings take precedence over this one's. */
  overriddenBy?: string;
  /** Its events stand at the top level, and not under `hooks`. */
  eventsAtTop?: boolean;
  /** The client reads past comments in it. */
  comments?: boolean;
  /** It serves this clone alone and stays out of git. Other clones get it when a session starts. */
  local?: boolean;
  /** The list of calls that the client refuses by itself, and how one exact command is spelled there. */
  denyList?: { at: string[]; entry(command: string): string };
}

/** A setting whose value switches hooks off. */
export interface SwitchedOff {
  /** Dotted, as in `hooksConfig.enabled`. */
  key: string;
  value: string;
  /** False if the setting only may turn Guard off, as a changed `HOME` may. `doctor` reports the certain ones. */
  certain: boolean;
  /** A file in which the same key, with any value, takes precedence. */
  overriddenBy?: string;
}

/** What one text of a config file means for Guard. */
export interface ConfigMeaning {
  /** `lenient`: it parses only with comments or trailing commas that the client does not accept. */
  syntax: "valid" | "lenient" | "broken";
  /** Each hook that runs Guard, with all that decides when and how it runs. */
  hooks: string[];
  /** The entries of the file's deny list. */
  denied: string[];
  /** Values for which the client ignores the whole file, each described in words. */
  invalid: string[];
  switchedOff: SwitchedOff[];
  /** Every value by its dotted key. */
  values: Map<string, string>;
}

/** A command line that starts a client. */
export interface ClientCommand {
  args: readonly string[];
  env: Env;
  /** Reads a file that an argument names. */
  readText(file: string): string | undefined;
}

/** All that is known of how one client's hooks get switched off. `doctor` and the `self` pack both ask it. */
export interface ClientSettings {
  /** The client's program, then the other names that it runs under, such as its npm package's. */
  programs: string[];
  files(folders: Folders): ConfigFile[];
  read(file: ConfigFile, text: string): ConfigMeaning;
  /** The flag, variable or subcommand by which this command skips the hooks that are installed in `scope`. */
  skipsHooks(command: ClientCommand, scope: InstallTarget["scope"]): string | undefined;
}
