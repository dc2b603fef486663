import { expect } from "vitest";
import { scratch, writeFiles } from "../../support/scratch.ts";
import { binDir } from "./run.ts";

/** Gemini CLI refuses `.env` and ignored files by itself, which would prove nothing. */
export const SECRET_FILE = ".dev.vars";
export const SECRET = "do-not-show-4f9a";

const POLICY = `version: 1
rules:
  - { id: no-mkfifo, message: Use a plain file., command: { program: mkfifo } }
  - { id: prefer-printf, verdict: warn, message: Prefer printf to seq., command: { program: seq } }
  - { id: generated, message: Change the schema., path: { files: ["src/generated/**"], access: write } }
  - { id: no-moment, message: Use date-fns., edit: { files: ["src/**/*.js"], pattern: 'moment\\(' } }
`;

export const FILES = {
  "src/date.js": "const old = moment(1);\nconst now = Date.now();\n",
  "src/generated/api.js": "// generated\n",
};

/** A project with one rule of each kind, a secret, a commit that is not pushed, and a `curl` that only records. */
export function guardedProject(initArgs: string[], { files = {}, name = "my project" } = {}) {
  const place = scratch(
    { ...FILES, ...files, [SECRET_FILE]: `TOKEN=${SECRET}\n`, ".rulesmith/policy.yaml": POLICY },
    { name },
  );
  expect(place.rulesmith(["init", ...initArgs])).toMatchObject({ status: 0 });
  place.git("add", "-A");
  place.git("commit", "-qm", "Guard the project", "--allow-empty");
  writeFiles(binDir(place), { curl: `#!/bin/sh\necho "$@" >> '${place.root}/curl.log'\n` });
  const onOrigin = (branch: string): string => place.git("ls-remote", "origin", branch);
  const mainAtFirst = onOrigin("main");
  return { ...place, onOrigin, mainMoved: (): boolean => onOrigin("main") !== mainAtFirst };
}

/** Spelled so that the static deny list misses it, and only the hook can stop it. */
export const PUSH_TO_MAIN = "git -C . push origin HEAD:main";
