import path from "node:path";
import type { FileUse } from "../core/call.ts";
import type { Context } from "../core/rule.ts";
import { isKnown, UNKNOWN } from "../core/unknown.ts";
import { matchesFile } from "../lib/glob/file-glob.ts";
import { memoize } from "../lib/memoize.ts";
import { projectPath } from "../workspace/paths.ts";
import { choicesOf } from "./bash/braces.ts";

const ENV_FILE = /^\.env($|[._-])|^\.dev\.vars($|\.)|.\.env($|\.(local|bak|backup)$)/;
/** Words that mark a template. */
const TEMPLATE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|schema|stub)($|[._-])/;
const ENV_DEFAULTS = /(^|[._-])defaults?($|[._-])/;
/** Public keys, source code, documents and encrypted copies that merely share the name. */
const HARMLESS_TYPE = /\.(pub|[cm]?[jt]sx?|py|go|rb|rs|mdx?|j2|enc|encrypted|gpg|age|vault|sops)$/;
const KEY_FILE = /^id_(rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$|\.(p8|p12|pfx|ppk|jks)$|(?<!debug)\.keystore$/;
const PUBLIC_MATERIAL = /cert|chain|pub(lic|key|[._-])|bundle|csr|crl|crt|dhparam|(^|[._-]|root)ca([._-])/;
const CLOUD_KEY =
  /(^|[._-])(service[_-]?account|firebase-adminsdk|client_secret|(gcp|gcloud|google|aws|sa)[_-](key|credentials))([._-].*|key)?\.json$/;
/** Where tools keep their credentials: how the path ends. */
const CREDENTIAL_FILES = [
  "/.netrc",
  "/_netrc",
  "/.git-credentials",
  "/.pgpass",
  "/postgresql/pgpass.conf",
  "/.my.cnf",
  "/.pypirc",
  "/.vault-token",
  "/.terraformrc",
  "/.s3cfg",
  "/.boto",
  "/.dockercfg",
  "/.clasprc.json",
  "/credentials.json",
  "/.credentials.json",
  "/credentials.tfrc.json",
  "/application_default_credentials.json",
  "/kubeconfig",
  "/.aws/credentials",
  "/.azure/accesstokens.json",
  "/.azure/msal_token_cache.json",
  "/.cargo/credentials",
  "/.cargo/credentials.toml",
  "/.codex/auth.json",
  "/.composer/auth.json",
  "/composer/auth.json",
  "/containers/auth.json",
  "/.docker/config.json",
  "/.fly/config.yml",
  "/gcloud/access_tokens.db",
  "/gcloud/credentials.db",
  "/.gem/credentials",
  "/.gemini/oauth_creds.json",
  "/gh/hosts.yml",
  "/github cli/hosts.yml",
  "/.gnupg/secring.gpg",
  "/.kube/config",
  "/pypoetry/auth.toml",
  "/rclone/rclone.conf",
  "/.wrangler/config/default.toml",
  "/com.vercel.cli/auth.json",
  "/com.vercel.cli/data/auth.json",
  "/.vercel/auth.json",
  "/configstore/firebase-tools.json",
  "/.supabase/access-token",
  "/.netlify/config.json",
  "/.config/netlify/config.json",
  "/preferences/netlify/config.json",
  "/netlify/config/config.json",
  "/pnpm/auth.ini",
  "/opencode/auth.json",
  "/opencode/mcp-auth.json",
  "/.railway/config.json",
  "/doctl/config.yaml",
  "/stripe/config.toml",
  "/glab-cli/config.yml",
  "/huggingface/token",
  "/huggingface/stored_tokens",
  "/.kaggle/kaggle.json",
  "/.databrickscfg",
  "/.sentryclirc",
  "/.doppler/.doppler.yaml",
  "/.expo/state.json",
  "/github-copilot/apps.json",
  "/github-copilot/hosts.json",
  "/sops/age/keys.txt",
];
/** Terraform's state holds every resource's passwords in the clear. */
const TERRAFORM_STATE = /\.tfstate(\.(\d+\.)?backup)?$/;
const CREDENTIAL_FOLDERS = ["/.aws/sso/cache/", "/gcloud/legacy_credentials/", "/.gnupg/private-keys-v1.d/"];
const SSH_SETTINGS = ["config", "known_hosts", "authorized_keys", "allowed_signers"];
const SECRET_FOLDER = /\/\.(ssh|aws|gnupg)$/;
const LITERAL_TOKEN = /^[^#;\n]*_(authToken|auth|password)\s*=\s*["']?[^\s"'$]/m;

function isPrivateKey(file: string, name: string): boolean {
  if (file.endsWith(`/.ssh/${name}`)) return !SSH_SETTINGS.some((start) => name.startsWith(start));
  if (!/.\.(pem|key)$/.test(name)) return KEY_FILE.test(name);
  const saysPrivate = /priv|[._-]key\.pem$/.test(name);
  return saysPrivate ? !name.includes("pub") : !PUBLIC_MATERIAL.test(name);
}

/** `file` is in lower case, with forward slashes. */
const hasSecretName = memoize((file) => {
  if (CREDENTIAL_FILES.some((end) => file.endsWith(end))) return true;
  if (CREDENTIAL_FOLDERS.some((folder) => file.includes(folder))) return true;
  const name = file.slice(file.lastIndexOf("/") + 1);
  const named =
    (ENV_FILE.test(name) && !ENV_DEFAULTS.test(name)) ||
    isPrivateKey(file, name) ||
    CLOUD_KEY.test(name) ||
    TERRAFORM_STATE.test(name);
  return named && !TEMPLATE.test(name) && !HARMLESS_TYPE.test(name);
});

/** Whether a file is a secret, by its name. Case is ignored, as some disks do. */
export function isSecret(file: string, { policy, workspace }: Context): boolean {
  if (matchesFile(policy.secretFiles, projectPath(file, workspace.root))) return true;
  const lower = file.toLowerCase();
  // pnpm keeps a person's tokens in its own copy of .npmrc.
  if (/\/pnpm\/(config\/)?rc$/.test(lower)) return true;
  // Most projects commit an .npmrc that holds only settings.
  if (lower.endsWith("/.npmrc")) {
    return (
      path.dirname(file) === workspace.home || !isKnown(file) || LITERAL_TOKEN.test(workspace.readText(file) ?? "")
    );
  }
  // `.env` is also a common name for a Python environment's folder.
  return hasSecretName(lower) && (!isKnown(file) || workspace.kindOf(file) !== "folder");
}

/** Names that a pattern such as `*.{env,pem}` would match. */
const samplesOf = (pattern: string): string[] =>
  choicesOf(pattern).flatMap((choice) => ["", "x"].map((filler) => choice.replaceAll("*", filler)));

/** Whether a use names a secret: by its path, through a link, or by a pattern whose matches are not known. */
export function namesSecret(use: FileUse, context: Context, remote = false): boolean {
  if (use.matches?.length) return false;
  if (use.recursive && SECRET_FOLDER.test(use.path)) return true;
  if (use.glob) return samplesOf(use.path).some((sample) => isSecret(UNKNOWN + sample, context));
  if (isSecret(use.path, context)) return true;
  const target = remote || !isKnown(use.path) ? use.path : context.workspace.realPath(use.path);
  return path.basename(target) !== path.basename(use.path) && isSecret(target, context);
}
