import type { InboxSettings, Policy } from "../core/policy.ts";
import { strictness } from "../core/verdict.ts";
import { fileGlob, nameGlob } from "../lib/glob/file-glob.ts";
import { wordGlob } from "../lib/glob/word-glob.ts";
import { packOf } from "../lib/rule-id.ts";
import { DEFAULT_POLICY } from "./defaults.ts";
import { type CompileOptions, hostOf, type Layer } from "./layer.ts";
import { type PolicyFile, toList, type Words } from "./schema.ts";

/** The settings that tighten a built-in pack or rule. Were the project to switch that off, it would undo them. */
const TIGHTENS = {
  protected_branches: "git/protected-push",
  secret_files: "secrets",
  production_words: "deploy",
} as const;

function pinnedBy(personal: Layer, ruleIds: string[]): string[] {
  const tightened = Object.entries(TIGHTENS)
    .filter(([key]) => toList(personal.settings[key as keyof typeof TIGHTENS]).length > 0)
    .flatMap(([, name]) => ruleIds.filter((id) => id === name || packOf(id) === name));
  // A person who lowers a rule to a warning does not ask for it to be held.
  const raised = Object.keys(personal.verdicts).filter((id) => personal.verdicts[id] !== "warn");
  const held = [...tightened, ...raised, ...personal.enable, ...personal.rules.map((rule) => rule.id)];
  return [...new Set(held)].filter((id) => !isOff(id, personal));
}

const isOff = (id: string, layer: Layer): boolean => layer.disable.includes(id) && !layer.enable.includes(id);

/** Where both name a rule alike, the person's takes another id, so that each file's keys reach only its own rule. */
function apartFrom(project: Layer, personal: Layer): Layer {
  const taken = new Set(project.rules.map((rule) => rule.id));
  const rename = (id: string) => (taken.has(id) ? `personal/${id}` : id);
  return {
    settings: personal.settings,
    rules: personal.rules.map((rule) => ({ ...rule, id: rename(rule.id) })),
    exceptions: personal.exceptions.map((exception) => ({ ...exception, rule: rename(exception.rule) })),
    verdicts: Object.fromEntries(Object.entries(personal.verdicts).map(([id, verdict]) => [rename(id), verdict])),
    disable: personal.disable.map(rename),
    enable: personal.enable.map(rename),
  };
}

function mergeRules(personal: Layer, project: Layer, ruleIds: string[]) {
  const pinned = pinnedBy(personal, ruleIds);
  const isOn = (id: string): boolean => {
    if (pinned.includes(id) || project.enable.includes(id)) return true;
    if (project.disable.includes(id)) return false;
    return (
      Object.hasOwn(project.verdicts, id) || !(isOff(id, personal) || DEFAULT_POLICY.disabled.includes(packOf(id)))
    );
  };
  const mayChange = ([id, verdict]: [string, Policy["verdicts"][string]]) =>
    !pinned.includes(id) || strictness(verdict) >= strictness(personal.verdicts[id] ?? "deny");
  return {
    pinned,
    disabled: ruleIds.filter((id) => !isOn(id)),
    rules: [...personal.rules, ...project.rules].filter((rule) => isOn(rule.id)),
    verdicts: { ...personal.verdicts, ...Object.fromEntries(Object.entries(project.verdicts).filter(mayChange)) },
    exceptions: [...personal.exceptions, ...project.exceptions.filter(({ rule }) => !pinned.includes(rule))],
  };
}

function inboxOf(inbox: NonNullable<PolicyFile["inbox"]>): InboxSettings {
  const usual = DEFAULT_POLICY.inbox;
  const roles = inbox.roles?.map((role) => ({
    name: role.name,
    folderSuffixes: toList(role.folder_suffixes),
    whenSet: toList(role.when_set),
    sees: toList(role.sees ?? "*").map(wordGlob),
  }));
  return {
    folder: inbox.folder ?? usual.folder,
    show: inbox.show ?? usual.show,
    headingLength: inbox.heading_length ?? usual.headingLength,
    prefixes: toList(inbox.prefixes ?? usual.prefixes),
    roles: roles ?? usual.roles,
  };
}

/** The policy in force. Lists add up, and of two single values the project's is taken. */
export function merge(personal: Layer, project: Layer, { ruleIds, ...folders }: CompileOptions): Policy {
  const rules = mergeRules(apartFrom(project, personal), project, ruleIds);
  const [mine, ours] = [personal.settings, project.settings];
  const both = (pick: (settings: PolicyFile) => Words | undefined) => [...toList(pick(mine)), ...toList(pick(ours))];
  const files = (globs: string[]) => globs.map((glob) => fileGlob(glob, folders));
  const names = (globs: string[]) => globs.map((glob) => nameGlob(glob, folders));
  const usualBranches = ours.protected_branches === undefined;
  const branches = [
    ...(usualBranches ? DEFAULT_POLICY.protectedBranches.map(({ text }) => text) : []),
    ...both((each) => each.protected_branches),
  ];
  const holdsHttp = rules.pinned.some((id) => packOf(id) === "http");
  const hosts = holdsHttp ? toList(mine.allowed_hosts) : both((each) => each.allowed_hosts);
  const envModule = both((each) => each.apps_script?.env_module);
  const context = { ...mine.context, ...ours.context };
  const mustCover = Object.entries({ ...mine.instructions?.must_cover, ...ours.instructions?.must_cover });
  return {
    ...rules,
    protectedBranches: [...new Set(branches)].map(wordGlob),
    protectsDefaultBranch: usualBranches,
    secretFiles: names(both((each) => each.secret_files)),
    allowedHosts: hosts.map(hostOf).map(wordGlob),
    wrappers: [...(mine.wrappers ?? []), ...(ours.wrappers ?? [])].map((wrapper) =>
      typeof wrapper === "string" ? { command: wrapper, remote: false } : { remote: false, ...wrapper },
    ),
    productionWords: [
      ...DEFAULT_POLICY.productionWords,
      ...both((each) => each.production_words).map((word) => word.toLowerCase()),
    ],
    // These are written into the project's settings, where a person's own have no place.
    denyEntries: toList(ours.static_deny),
    envModule: envModule.length > 0 ? names(envModule) : DEFAULT_POLICY.envModule,
    inbox: inboxOf({ ...mine.inbox, ...ours.inbox }),
    context: {
      warnAt: context.warn_at ?? DEFAULT_POLICY.context.warnAt,
      warnEvery: context.warn_every ?? DEFAULT_POLICY.context.warnEvery,
    },
    mustCover: Object.fromEntries(mustCover.map(([file, globs]) => [file, files(toList(globs))])),
  };
}
