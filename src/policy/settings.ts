// Every setting: its key, its schema, its default, and how the layers' values combine.
// To add one, give it a field in `Settings` (core/policy.ts) and an entry in `SETTINGS`.

import * as v from "valibot";
import type { Settings, Trust } from "../core/policy.ts";
import { type Folders, fileGlob, nameGlob } from "../lib/glob/file-glob.ts";
import { wordGlob } from "../lib/glob/word-glob.ts";
import { unique } from "../lib/list.ts";
import { bareHost, count, flag, integerFrom, listOf, optional, text, toList, words } from "./values.ts";

/** A setting's value in one layer. */
interface Given<Value> {
  trust: Trust;
  value: Value;
  /** A lock lets this layer add to the setting, but not drop its default. */
  addsOnly: boolean;
}

interface Setting<Written, Parsed, Merged> {
  /** The key in a policy file. */
  key: string;
  schema: v.GenericSchema<unknown, Written | undefined>;
  /** What the first layer says, as a policy file would write it. */
  default?: NoInfer<Written>;
  parse(written: Written, folders: Folders): Parsed;
  /** Gets the value of each layer that has one, in the layers' order. */
  merge(given: Given<Parsed>[]): Merged;
}

const setting = <Written, Parsed, Merged>(
  definition: Setting<Written, Parsed, Merged>,
): Setting<unknown, unknown, Merged> => definition;

const addUp = <Item>(given: Given<Item[]>[]): Item[] => given.flatMap(({ value }) => value);

/** For each key of an object, the last layer's value. The defaults give every key. */
const lastByKey = <Value extends object>(given: Given<Value>[]) =>
  Object.fromEntries(given.flatMap(({ value }) => Object.entries(value).filter(([, each]) => each !== undefined))) as {
    [Key in keyof Value]-?: Exclude<Value[Key], undefined>;
  };

const isFromProject = ({ trust }: Given<unknown>): boolean => trust === "project";
const replacesDefault = ({ trust, addsOnly }: Given<unknown>): boolean =>
  (trust === "project" || trust === "plugin") && !addsOnly;
const withoutDefault = <Value>(given: Given<Value>[]) => given.filter(({ trust }) => trust !== "defaults");

const PROTECTED_BRANCHES = {
  key: "protected_branches",
  schema: optional(words, "Branches that no agent may push to. [] protects none."),
  default: ["main", "master"],
  parse: toList,
};

const wrapper = v.union(
  [text, v.strictObject({ command: text, remote: v.optional(flag) })],
  "must be text, or { command, remote }",
);

const innerFolder = v.pipe(
  v.string("must be text"),
  v.regex(/^(?![/~]|(?:.*\/)?\.\.(?:\/|$))\S/, "must be a folder inside the project"),
);

const role = v.strictObject({
  name: text,
  folder_suffixes: optional(words, "A clone whose folder name ends so has this role."),
  when_set: optional(words, "A session with one of these variables set has this role."),
  sees: optional(words, "Globs for the names of the prompts that it sees. The default is all."),
});

const SETTINGS: { [Name in keyof Settings]: Setting<unknown, unknown, Settings[Name]> } = {
  protectedBranches: setting({
    ...PROTECTED_BRANCHES,
    merge: (given) => unique(addUp(given.some(replacesDefault) ? withoutDefault(given) : given)).map(wordGlob),
  }),
  protectsDefaultBranch: setting({ ...PROTECTED_BRANCHES, merge: (given) => !given.some(replacesDefault) }),
  secretFiles: setting({
    key: "secret_files",
    schema: optional(words, "More secret files. A bare name matches in any folder."),
    parse: (globs, folders) => toList(globs).map((glob) => nameGlob(glob, folders)),
    merge: addUp,
  }),
  allowedHosts: setting({
    key: "allowed_hosts",
    schema: optional(words, "Hosts that may be written to without a question."),
    parse: (hosts) => toList(hosts).map(bareHost).map(wordGlob),
    merge: addUp,
  }),
  wrappers: setting({
    key: "wrappers",
    schema: optional(listOf(wrapper), 'More commands that run the rest of their line, such as "doppler run".'),
    parse: (wrappers) =>
      wrappers.map((each) => ({ remote: false, ...(typeof each === "string" ? { command: each } : each) })),
    merge: addUp,
  }),
  productionWords: setting({
    key: "production_words",
    schema: optional(words, "More words that name production in a deploy."),
    default: ["prod", "production"],
    parse: (written) => toList(written).map((word) => word.toLowerCase()),
    merge: addUp,
  }),
  denyEntries: setting({
    key: "static_deny",
    schema: optional(words, "More entries for the client's own deny list, which `rulesmith init` keeps in step."),
    parse: toList,
    // The entries are written into the project's committed settings, where a person's own do not belong.
    merge: (given) => addUp(given.filter(isFromProject)),
  }),
  envModule: setting({
    key: "apps_script",
    schema: v.optional(
      v.strictObject({ env_module: optional(words, "The files that may use script properties and ids directly.") }),
    ),
    default: { env_module: ["{Env,env}.{js,gs,ts}", "+([0-9])?([_.-]){Env,env}.{js,gs,ts}"] },
    parse: ({ env_module }, folders) => toList(env_module).map((glob) => nameGlob(glob, folders)),
    merge: (given) => addUp(addUp(withoutDefault(given)).length > 0 ? withoutDefault(given) : given),
  }),
  sendLog: setting({
    key: "send_log",
    schema: optional(flag, "Send the log to the collector that OTEL_EXPORTER_OTLP_ENDPOINT names."),
    parse: (isOn) => isOn,
    merge: (given) => given.filter(({ value }) => value).map(({ trust }) => trust),
  }),
  inbox: setting({
    key: "inbox",
    schema: v.optional(
      v.strictObject({
        folder: optional(innerFolder, "Where prompts are kept."),
        show: optional(integerFrom(0), "How many prompts a session is shown."),
        heading_length: optional(count, "Headings are cut to this many characters."),
        prefixes: optional(words, "Stock words to drop from the start of a heading."),
        roles: optional(listOf(role), "The first that fits the clone is taken; any other clone is main."),
      }),
    ),
    default: {
      folder: "tasks/prompts",
      show: 6,
      heading_length: 60,
      prefixes: [
        ..."Handover Hand-over Handoff Hand-off Prompt Task Request".split(" "),
        ..."引き継ぎ 引継ぎ 引継 申し送り ハンドオーバー プロンプト タスク 依頼 作業依頼".split(" "),
      ],
      roles: [
        {
          name: "sub",
          folder_suffixes: ["-doc", "-sub"],
          when_set: "CLAUDE_CODE_REMOTE",
          sees: ["*_to_sub", "sub_*", "handover_*"],
        },
      ],
    },
    parse: ({ folder, show, heading_length, prefixes, roles }) => ({
      folder,
      show,
      headingLength: heading_length,
      prefixes: prefixes === undefined ? undefined : toList(prefixes),
      roles: roles?.map(({ name, folder_suffixes, when_set, sees = "*" }) => ({
        name,
        folderSuffixes: toList(folder_suffixes),
        whenSet: toList(when_set),
        sees: toList(sees).map(wordGlob),
      })),
    }),
    merge: lastByKey,
  }),
  context: setting({
    key: "context",
    schema: v.optional(
      v.strictObject({
        warn_at: optional(count, "Warn when the context reaches this many tokens."),
        warn_every: optional(count, "Warn again after this many more."),
      }),
    ),
    default: { warn_at: 150_000, warn_every: 50_000 },
    parse: ({ warn_at, warn_every }) => ({ warnAt: warn_at, warnEvery: warn_every }),
    merge: lastByKey,
  }),
  mustCover: setting({
    key: "instructions",
    schema: v.optional(
      v.strictObject({
        must_cover: optional(
          v.record(text, words, "must map rule files to globs"),
          "For each path-scoped rule file, the files that it must cover.",
        ),
      }),
    ),
    parse: ({ must_cover = {} }, folders) =>
      Object.fromEntries(
        Object.entries(must_cover).map(([file, globs]) => [file, toList(globs).map((glob) => fileGlob(glob, folders))]),
      ),
    merge: lastByKey,
  }),
};

/** The settings that one layer gives, parsed but not yet merged. */
export type LayerSettings = Partial<Record<keyof Settings, unknown>>;

const DEFINITIONS = Object.entries(SETTINGS) as [keyof Settings, Setting<unknown, unknown, unknown>][];

export const SETTING_SCHEMAS: object = Object.fromEntries(DEFINITIONS.map(([, { key, schema }]) => [key, schema]));

/** The defaults, as the data of a policy file. */
export const DEFAULT_SETTINGS = Object.fromEntries(DEFINITIONS.map(([, each]) => [each.key, each.default]));

export const parseSettings = (data: Record<string, unknown>, folders: Folders): LayerSettings =>
  Object.fromEntries(
    DEFINITIONS.filter(([, { key }]) => data[key] !== undefined).map(([name, { key, parse }]) => [
      name,
      parse(data[key], folders),
    ]),
  );

export function mergeSettings(
  layers: { trust: Trust; value: LayerSettings; addsOnly: (keyof Settings)[] }[],
): Settings {
  const merged = DEFINITIONS.map(([name, { key, merge }]) => [
    name,
    merge(
      layers.flatMap(({ trust, value, addsOnly }) =>
        name in value
          ? { trust, value: value[name], addsOnly: addsOnly.some((each) => SETTINGS[each].key === key) }
          : [],
      ),
    ),
  ]);
  return Object.fromEntries(merged);
}
