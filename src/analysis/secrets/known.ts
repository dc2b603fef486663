import type { Context } from "../../core/rule.ts";
import type { Env } from "../../core/workspace.ts";
import { bestEffort } from "../../lib/debug.ts";
import { readStart } from "../../lib/read.ts";
import { MAX_FILE_BYTES } from "../file-text.ts";
import { pathInWords } from "../wording.ts";
import { secretLines } from "./file-secrets.ts";
import { isSecretName } from "./names.ts";
import { isOrdinary, secretParts, URL_PASSWORD } from "./values.ts";

/** A value that must not be shown, and what to call it: `API_KEY in .env`. */
export interface KnownSecret {
  value: string;
  label: string;
}

/** The secret parts of an environment variable. Many that merely look random are ids, so the name must say so. */
export const secretsOfVariable = (name: string, value: string): string[] =>
  isSecretName(name) || URL_PASSWORD.test(value) ? secretParts(name, value) : [];

const secretsOfEnv = (env: Env): KnownSecret[] =>
  Object.entries(env).flatMap(([name, whole = ""]) =>
    secretsOfVariable(name, whole)
      .flatMap((part) => part.split("\n").filter((line) => !line.startsWith("-----")))
      .map((value) => ({ value, label: `$${name}` })),
  );

function secretsOfFile(file: string, { workspace }: Context): KnownSecret[] {
  // What the user may not read, the agent cannot print.
  const text = bestEffort(() => readStart(file, MAX_FILE_BYTES)) ?? "";
  if (text.includes("\0")) return [];
  const place = pathInWords(file, workspace);
  return secretLines(text)
    .flatMap(({ secrets }) => secrets)
    .filter(({ name, value }) => name !== undefined || !/\s/.test(value))
    .map(({ name, value }) => ({ value, label: name ? `${name} in ${place}` : `part of ${place}` }));
}

/** The values in these secret files and in the environment, but for those that are also ordinary text. */
export const knownSecrets = (files: string[], context: Context): KnownSecret[] =>
  [...files.flatMap((file) => secretsOfFile(file, context)), ...secretsOfEnv(context.workspace.env)].filter(
    ({ value }) => !isOrdinary(value),
  );
