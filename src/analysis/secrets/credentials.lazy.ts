import path from "node:path";
import type { Context, TextChange } from "../../core/rule.ts";
import { lineAt } from "../../lib/text.ts";
import { isSecret } from "../secret-files.ts";
import { knownSecrets } from "./known.ts";
import { isSecretName } from "./names.ts";
import type { Token } from "./secretlint.lazy.ts";
import { findTokens } from "./tokens.ts";
import { isOrdinary, isPlaceholder, looksRandom } from "./values.ts";

export interface Credential {
  /** Such as `GitHub token`. */
  kind: string;
  line: number;
  value: string;
}

/** A long literal that is given to a name, in code or in a settings file. */
const ASSIGNED = /(?:=>|:=|[:=])[ \t]*(?:(["'`])([\w+/=-]{20,200})\1|([\w+/=-]{20,200})[ \t]*$)/gm;
const FILE_NAME = /\.(?!(?:key|pass|pwd|token|auth)$)[a-z\d]{1,5}$/;
const NAME_BEFORE = /([\w.-]+)["'`\]]*(?:: ?\w+)?[ \t]*$/;
/** Here a random value under a secret's name is nearly always made up. A token's shape still counts. */
const TEST_FILE =
  /(?:^|\/)(?:tests?|__tests__|specs?|fixtures?|testdata|mocks?|__mocks__|__snapshots__|e2e|examples?)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*$/;

/** Random values that are given to a secret's name: `apiKey = "…"`. */
function assignedSecrets(text: string): Token[] {
  return [...text.matchAll(ASSIGNED)].flatMap(({ 2: quoted, 3: bare, index }) => {
    const value = quoted ?? bare ?? "";
    if (!/\d/.test(value) || !looksRandom(value) || isPlaceholder(value) || isOrdinary(value)) return [];
    // Publishable keys, addresses on a blockchain and checksums. Google's keys are judged by their shape.
    if (/^(?:pk[_-]|phc_|sb_publishable_|0x[\da-fA-F]{40}$|sha\d+-|AIza)/.test(value)) return [];
    const name = NAME_BEFORE.exec(text.slice(Math.max(0, index - 60), index))?.[1] ?? "";
    // A list of files gives each its checksum.
    return isSecretName(name) && !FILE_NAME.test(name) ? { start: index, value, kind: `value of ${name}` } : [];
  });
}

/** The random values from the secret files at the project's root, and from the environment, that a text holds. */
function copiedSecrets(text: string, context: Context): Token[] {
  const { root, list } = context.workspace;
  const files = list(root)
    .map((name) => path.join(root, name))
    .filter((file) => isSecret(file, context));
  return knownSecrets(files, context).flatMap(({ value, label }) => {
    const start = text.indexOf(value);
    return start >= 0 && looksRandom(value) && !isPlaceholder(value) ? { start, value, kind: `value of ${label}` } : [];
  });
}

/** The first credential that a change adds to a text. One that the text already held is not new, wherever it moves. */
export function newCredential({ path: file, before, after }: TextChange, context: Context): Credential | undefined {
  const isTest = TEST_FILE.test(path.relative(context.workspace.root, file));
  const found = [
    ...findTokens(after),
    ...copiedSecrets(after, context),
    ...(isTest ? [] : assignedSecrets(after)),
  ].find(({ value }) => !before.includes(value));
  return found && { kind: found.kind, value: found.value, line: lineAt(after, found.start) };
}
