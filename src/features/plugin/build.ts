// A Claude Code plugin that is also its own marketplace, so that one git repository holds all that a company needs.
import path from "node:path";
import { DEFAULT_CLIENT } from "../../clients/index.ts";
import type { JsonObject } from "../../clients/protocol/setup.ts";
import type { Workspace } from "../../core/workspace.ts";
import { VERSION } from "../../lib/build.ts";
import { UserError } from "../../lib/errors.ts";
import { formatJson } from "../../lib/json-format.ts";
import { readJson } from "../../lib/read.ts";
import { withoutBom } from "../../lib/text-file.ts";
import { sourceIn } from "../../policy/load.ts";
import type { Source } from "../../policy/read-yaml.ts";
import { POLICY_VERSION } from "../../policy/schema.ts";
import { PLUGIN_ENTRY, PLUGIN_MANIFEST } from "../../workspace/runtime.ts";
import { type Copies, copiesIn, putCopies } from "../extends/copies.ts";
import { type Change, Draft } from "../install/draft.ts";
import { FORGE_SKILL } from "../install/forge-skill/index.ts";
import { digest } from "../install/records.ts";
import { digestsIn, isNewerThanThis, putRuntime, runningDir } from "../install/runtime.ts";
import { installTarget, sharedSettings } from "../install/target.ts";
import command from "./command.txt";
import gitattributes from "./gitattributes.txt";

/** The `self` pack knows the plugin by this name. */
export const PLUGIN_NAME = "rulesmith";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const POLICY = "policy.yaml";
const COMMAND = "bin/rulesmith";
const DESCRIPTION = "Guards every project with rulesmith and the company's policy.";

export interface PluginPlan {
  folder: string;
  marketplace: string;
  version: string;
  draft: Draft;
  changes: Change[];
  copies: Copies;
}

/** The entries of a person's install, but for where the runtime lies. */
function hooksOf(workspace: Workspace): JsonObject {
  const target = { ...installTarget("user", workspace), pluginVariable: "CLAUDE_PLUGIN_ROOT" };
  const entries = sharedSettings(target, [DEFAULT_CLIENT]).flatMap(({ hooks }) => hooks);
  return { hooks: Object.fromEntries(entries.map(({ at, entry }) => [at.at(-1), [entry]])) };
}

function readPolicy(draft: Draft, given: string | undefined, stored: string): Source {
  const file = given ?? stored;
  const text = draft.text(file);
  if (text === undefined && given) throw new UserError(`There is no ${given}. Give --policy a policy file.`, 2);
  return { file, text: withoutBom(text ?? `version: ${POLICY_VERSION}\n`) };
}

/** `isStored`: the policy is the folder's own, which an earlier run may have copied from beside its packs. */
function copyPacks(draft: Draft, workspace: Workspace, folder: string, policy: Source, isStored: boolean): Copies {
  const stored = { ...sourceIn("plugin", folder), files: [policy.file] };
  try {
    return putCopies(draft, workspace, { policy, stored, update: true });
  } catch (error) {
    if (!(error instanceof UserError) || !isStored || copiesIn(stored.copies).length === 0) throw error;
    const fix = `${error.fix ?? ""} If the plugin was made with --policy, give that again: its packs are found from there.`;
    throw new UserError(error.problem, error.exitCode, fix.trim());
  }
}

/** The folder may be a repository with other files, but none that the plugin would overwrite. */
function refuseOverwriting(folder: string, changes: Change[], policyFile: string): void {
  const manifest = readJson<{ name: string; version: string }>(path.join(folder, PLUGIN_MANIFEST));
  if (manifest?.name === PLUGIN_NAME) {
    const [rulesmith = ""] = String(manifest.version).split("-");
    if (!isNewerThanThis({ rulesmith })) return;
    throw new UserError(`The plugin in ${folder} holds rulesmith ${rulesmith}, and this is ${VERSION}. Upgrade yours.`);
  }
  const taken = changes.find((change) => change.action !== "create" && change.path !== policyFile);
  if (taken) {
    throw UserError.withFix(
      `${taken.path} exists, and is not part of a rulesmith plugin.`,
      "Move it, or name another folder.",
    );
  }
}

/** Works out the plugin in `folder`, and writes nothing. Without `policyFile`, the folder's own policy is kept. */
export function planPlugin(workspace: Workspace, folder: string, policyFile?: string): PluginPlan {
  if (workspace.kindOf(folder) === "file") throw new UserError(`${folder} is a file. Name a folder for the plugin.`, 2);
  const at = (name: string): string => path.join(folder, name);
  const draft = new Draft();
  const policy = readPolicy(draft, policyFile, at(POLICY));
  const copies = copyPacks(draft, workspace, folder, policy, policyFile === undefined);

  const files = {
    [POLICY]: policy.text,
    "hooks/hooks.json": formatJson(hooksOf(workspace)),
    [COMMAND]: command,
    ...Object.fromEntries(Object.entries(FORGE_SKILL).map(([name, text]) => [`skills/forge/${name}`, text])),
  };
  // Claude Code takes an update only when the version changes, so the version follows the content.
  const content = [files, digestsIn(runningDir()), copies.files.map((file) => draft.text(file))];
  const version = `${VERSION}-p${digest(JSON.stringify(content)).slice(0, 10)}`;
  // People's settings name the marketplace, so it keeps the name that it was first given.
  const listed = readJson<JsonObject>(at(MARKETPLACE));
  const marketplace = String(
    listed?.name ??
      (path
        .basename(folder)
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join("-") ||
        "company"),
  );
  const owner = listed?.owner ?? { name: marketplace };
  const others = Array.isArray(listed?.plugins) ? listed.plugins : [];
  const entry = { name: PLUGIN_NAME, source: "./", description: DESCRIPTION };
  const plugins = others.some((each) => (each as JsonObject | null)?.name === PLUGIN_NAME)
    ? others
    : [...others, entry];

  putRuntime(draft, path.dirname(at(PLUGIN_ENTRY)));
  for (const [name, text] of Object.entries(files)) draft.put(at(name), text, name === COMMAND ? 0o755 : undefined);
  if (!draft.bytes(at(".gitattributes"))) draft.put(at(".gitattributes"), gitattributes);
  draft.put(
    at(MARKETPLACE),
    formatJson({ name: marketplace, owner, metadata: { description: DESCRIPTION }, ...listed, plugins }),
  );
  draft.put(at(PLUGIN_MANIFEST), formatJson({ name: PLUGIN_NAME, version, description: DESCRIPTION, author: owner }));
  const changes = draft.changes();
  refuseOverwriting(folder, changes, policy.file);
  return { folder, marketplace, version, draft, changes, copies };
}
