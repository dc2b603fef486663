import path from "node:path";
import type { Trust } from "../core/policy.ts";
import { messageOf } from "../lib/errors.ts";
import { compileLayer, type Layer, type LayerOptions, type LayerSource, readPolicyData } from "./layer.ts";
import { readYaml, type Source } from "./read-yaml.ts";
import { type Copy, copyFile, parseCopy } from "./shared-copy.ts";
import { ValueError } from "./value-error.ts";
import { toList } from "./values.ts";

/** One owner's policy file. */
export interface PolicySource {
  trust: Exclude<Trust, "defaults">;
  /** The names that the file may have. */
  files: string[];
  /** The folder with the copies of what it extends. */
  copies: string;
}

export interface Reader extends LayerOptions {
  /** The only way to the disk, so that a cache can list what was read. Undefined means that there is no such file. */
  read(file: string): string | undefined;
}

const PLUGIN = "the rulesmith plugin";
const REINSTALL = "Install the plugin again, or have its owner run `rulesmith plugin` again.";

const UNKNOWN_NAME = /is not a known [^\n]*$/;
const MAY_BE_NEWER = "If the pack was written for a newer rulesmith, upgrade yours, then run `rulesmith init`.";

const FIXES: Record<PolicySource["trust"], Record<"missing" | "altered" | "newer", string>> = {
  plugin: { missing: REINSTALL, altered: REINSTALL, newer: REINSTALL },
  person: {
    missing: "Run `rulesmith init --user` to fetch it.",
    altered: "Run `rulesmith init --user --update-packs` to fetch it again.",
    newer: "Upgrade rulesmith, then run `rulesmith init --user`.",
  },
  project: {
    missing:
      "Run `rulesmith init` to fetch it, and commit the copy. If it was deleted, run `git restore .rulesmith/packs`.",
    altered: "Run `git restore .rulesmith/packs`, or `rulesmith init --update-packs` to fetch it again.",
    newer: "Upgrade rulesmith, then run `rulesmith init`.",
  },
};

/** The copy of one entry of `extends`, checked against its pin. */
function readCopy(name: string, file: string, { trust }: PolicySource, reader: Reader): Copy {
  const text = reader.read(file);
  const copy = text === undefined ? undefined : parseCopy(text);
  if (typeof copy === "object" && copy.source === name) return copy;
  const fault = typeof copy === "string" ? copy : "missing";
  const cause = {
    missing: "has no copy here",
    altered: `has been altered: ${file} no longer matches its hash`,
    newer: `was copied by a newer rulesmith, to ${file}`,
  }[fault];
  throw new Error(`The pack \`${name}\` ${cause}. ${FIXES[trust][fault]}`);
}

/** The layers of what a file extends, in order, and then its own. */
function readTree(text: Source, own: LayerSource, source: PolicySource, before: Layer[], reader: Reader): Layer[] {
  return readYaml(text, (data) => {
    const file = readPolicyData(data);
    const parent = source.files.includes(own.origin) ? undefined : own.origin;
    const extended = toList(file.extends).flatMap((name, index) => {
      try {
        const origin = copyFile(source.copies, name, parent);
        const copy = readCopy(name, origin, source, reader);
        const from = own.from ? `${name}, through ${own.from}` : name;
        // An error names the pack's own file and line, since that is where it must be fixed.
        return readTree(
          { file: name, text: copy.body },
          { id: copy.sha256, origin, trust: own.trust, from },
          source,
          before,
          reader,
        );
      } catch (error) {
        const cause = messageOf(error);
        throw new ValueError(["extends", index], UNKNOWN_NAME.test(cause) ? `${cause}\n${MAY_BE_NEWER}` : cause);
      }
    });
    return [...extended, compileLayer(file, own, { extended, before }, reader)];
  });
}

/** The layers of one owner. `before` holds the other owners' layers whose rules these may name. */
export function readLayers(source: PolicySource, before: Layer[], reader: Reader): Layer[] {
  const { trust, files } = source;
  const [found, twin] = files.flatMap((file) => {
    const text = reader.read(file);
    return text === undefined ? [] : { file, text };
  });
  // Every plugin has a policy, so without one a company's rules have been lost.
  if (!found && trust === "plugin") throw new Error(`${files[0]}: The plugin's policy is missing. ${REINSTALL}`);
  if (!found) return [];
  if (twin) {
    throw new Error(`${twin.file}:1: There is a ${path.basename(found.file)} beside it. Merge the two, and keep one.`);
  }
  const own = { id: found.file, origin: found.file, trust, from: trust === "plugin" ? PLUGIN : undefined };
  return readTree(found, own, source, before, reader);
}
