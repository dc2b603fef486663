import path from "node:path";
import type { FileUse } from "../../model/call.ts";
import { matchesAny } from "../../model/policy.ts";
import type { Context } from "../../model/rule.ts";
import { isKnown, UNKNOWN } from "../../model/unknown.ts";
import { projectPath } from "../../repo/paths.ts";

const ENV_FILE = /^\.env($|[._-])|^\.dev\.vars($|\.)|.\.env($|\.(local|bak|backup)$)/;
/** Templates, source code, documents and encrypted copies that merely share the name. */
const NOT_THE_REAL_ONE =
  /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|stub)($|[._-])|\.(pub|[cm]?[jt]sx?|py|go|rb|rs|mdx?|j2|enc|encrypted|gpg|age|vault|sops)$/;
const KEY_FILE = /^id_(rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$|\.(p8|p12|pfx|ppk|jks)$|(?<!debug)\.keystore$/;
const PUBLIC_MATERIAL = /cert|chain|pub(lic|key|[._-])|bundle|csr|crl|crt|dhparam|(^|[._-]|root)ca([._-])/;
const CREDENTIAL_FILE =
  /^([._]netrc|\.(git-credentials|pgpass|my\.cnf|pypirc|vault-token|terraformrc|s3cfg|boto|dockercfg)|\.clasprc\.json|\.?credentials(\.tfrc)?\.json|application_default_credentials\.json|kubeconfig|(.*[._-])?(service[_-]?account|firebase-adminsdk|client_secret)([._-].*|key)?\.json)$/;
const CREDENTIAL_PATH =
  /\/(\.aws\/(credentials|sso\/cache\/.+)|\.docker\/config\.json|\.kube\/config|gh\/hosts\.yml|\.(cargo|gem)\/credentials(\.toml)?|gcloud\/(credentials\.db|access_tokens\.db|legacy_credentials\/.+)|\.azure\/(accesstokens|msal_token_cache)\.json|(\.codex|\.?composer)\/auth\.json|\.gemini\/oauth_creds\.json|\.gnupg\/(private-keys-v1\.d\/.+|secring\.gpg)|rclone\/rclone\.conf|\.ssh\/(?!config|known_hosts|authorized_keys|allowed_signers)[^/]+)$/;
const SECRET_FOLDER = /\/\.(ssh|aws|gnupg)$/;
const LITERAL_TOKEN = /^[^#;\n]*_(authToken|auth|password)\s*=\s*["']?[^\s"'$]/m;

/** Whether a file is a secret, by its name. Case is ignored, as some disks do. */
export function isSecret(file: string, { policy, repo }: Context): boolean {
  if (matchesAny(policy.secretFiles, projectPath(file, repo.root))) return true;
  const lower = file.toLowerCase().replaceAll(path.sep, "/");
  const name = lower.slice(lower.lastIndexOf("/") + 1);
  // Most projects commit an .npmrc that holds only settings.
  if (name === ".npmrc") {
    return path.dirname(file) === repo.home || !isKnown(file) || LITERAL_TOKEN.test(repo.readText(file) ?? "");
  }
  const isKey =
    /.\.(pem|key)$/.test(name) && (/priv|[._-]key\.pem$/.test(name) ? !/pub/.test(name) : !PUBLIC_MATERIAL.test(name));
  const named =
    ENV_FILE.test(name) || isKey || KEY_FILE.test(name) || CREDENTIAL_FILE.test(name) || CREDENTIAL_PATH.test(lower);
  // `.env` is also a common name for a Python environment's folder.
  return named && !NOT_THE_REAL_ONE.test(name) && (!isKnown(file) || repo.kindOf(file) !== "folder");
}

/** Whether a use names a secret: by its path, through a link, or by a pattern whose matches are not known. */
export function namesSecret(use: FileUse, context: Context, remote = false): boolean {
  if (use.matches?.length) return false;
  if (use.recursive && SECRET_FOLDER.test(use.path)) return true;
  if (use.glob) return ["", "x"].some((filler) => isSecret(`${UNKNOWN}${use.path.replaceAll("*", filler)}`, context));
  if (isSecret(use.path, context)) return true;
  const target = remote || !isKnown(use.path) ? use.path : context.repo.realPath(use.path);
  return path.basename(target) !== path.basename(use.path) && isSecret(target, context);
}
