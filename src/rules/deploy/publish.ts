import { findPhrase, isDryRun, type Phrase, wordsOf } from "../../analysis/phrase.ts";
import type { Call } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { anyOf, byName } from "../../lib/table.ts";
import { hostOf, isLoopback } from "../http/hosts.ts";

const PUBLISHERS = byName({
  // npm takes any unique start of a command's name.
  npm: "publish|publis|publi|publ|pub|pu|unpublish|unpublis|unpubli|unpubl|unpub|unpu|unp",
  yarn: "publish, npm publish, workspace * publish, workspace * npm publish, workspaces foreach npm publish",
  "pnpm bun deno jsr lerna changeset poetry uv hatch flit pdm rye maturin vsce ovsx": "publish",
  "semantic-release release-it np": "",
  nx: "release",
  cargo: "publish|yank, release --execute",
  twine: "upload",
  gem: "push|yank",
  "nuget helm": "push",
  dotnet: "nuget push",
  "dart flutter": "pub publish",
  pod: "trunk push",
  mix: "hex.publish",
  goreleaser: "release",
  fastlane: "release|deploy|deliver|supply|pilot|beta, ios|android|mac release|deploy|beta",
});
/** Build tools take several tasks, in any order. */
const PUBLISHING_TASKS = byName({
  "mvn mvnw": /^(?:deploy(?::deploy(?:-file)?)?|release:perform)$/,
  "gradle gradlew": /(?:^|:)publish(?!.*MavenLocal)(?:$|To|All|Plugins|\w+PublicationTo)/,
  rake: /^release$/,
});
const REHEARSALS = [
  "--snapshot",
  "--skip-publish",
  "--preview",
  "--no-publish",
  "--noop",
  "--release-version",
  "--changelog",
];
const REGISTRY_OPTION = /^--(?:registry|repository(?:-url)?|publish-url|index|source|host)$/;

function publishing(call: Call): Phrase | undefined {
  const task = wordsOf(call).find((word) => PUBLISHING_TASKS.get(call.program)?.test(word));
  if (task) return { name: `${call.program} ${task}`, rest: [] };
  const phrase = findPhrase(call, PUBLISHERS.get(call.program));
  return phrase?.rest.some((word) => /^(?:version|changelog|plan)$/.test(word)) ? undefined : phrase;
}

/** A registry on this machine, or one that exists for trials. */
function toTrialRegistry({ args, env }: Call): boolean {
  const words = args.flatMap((arg) => (arg.startsWith("--") ? arg.split(/=(.*)/s, 2) : arg));
  const given = words.filter((_, index) => words[index - 1] === "-r" || REGISTRY_OPTION.test(words[index - 1] ?? ""));
  const registry = given.at(-1) ?? env.npm_config_registry ?? env.NPM_CONFIG_REGISTRY ?? env.TWINE_REPOSITORY;
  return registry !== undefined && (isLoopback(hostOf(registry)) || /test[.-]?pypi|^(?:test|local)$/.test(registry));
}

export const publish = defineRule({
  id: "deploy/publish",
  summary: "A published release is public at once, and often cannot be taken back.",
  instead: "Try it with `--dry-run`, and let the user approve the release or run it themselves.",
  programs: anyOf(PUBLISHERS, PUBLISHING_TASKS),
  remote: true,
  examples: {
    asks: ["npm publish", "pnpm -r publish", "cargo publish", "twine upload dist/*", "./mvnw clean deploy"],
    passes: [
      "npm publish --dry-run",
      "npm publish --registry http://localhost:4873",
      "twine upload -r testpypi dist/*",
      "./gradlew publishToMavenLocal",
      "dotnet publish",
    ],
  },
  check: (call) => {
    const phrase = publishing(call);
    const rehearses = () =>
      isDryRun(call) || call.has(...REHEARSALS) || /--skip[= ]\S*publish/.test(call.args.join(" "));
    if (!phrase || rehearses() || toTrialRegistry(call)) return "pass";
    return { verdict: "ask", reason: `\`${phrase.name}\` would change what is published` };
  },
});
