import type { Call, FileUse } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";
import { byName } from "../../lib/table.ts";
import { resolvePath } from "../../workspace/paths.ts";
import { baseProgram } from "../programs/interpreters.ts";
import { windowsFileUses } from "../windows/read.lazy.ts";
import { fileUse, writeOf } from "./file-use.ts";
import { ANY_DEPTH, searchOf } from "./find.ts";
import type { Lookups } from "./frame.ts";
import { SEARCHERS, searchesQuietly } from "./hidden-output.ts";
import { oneLinerOf, shownByInput } from "./nested/one-liners.ts";
import { networkTransfer } from "./network-transfers.ts";
import { isScreen, localTransfer, remoteTransfer } from "./transfers.ts";

type Describe = (call: Call, lookups: Lookups) => FileUse[];

const all = (access: FileUse["access"], call: Call, words: readonly string[], more?: Partial<FileUse>): FileUse[] =>
  words.filter((word) => word !== "" && word !== "-").map((word) => fileUse(access, call.cwd, word, more));

/** The files of a program whose first operand is a pattern or a script, unless an option gave that. */
const afterScript = (call: Call, ...options: string[]): readonly string[] =>
  call.has(...options) ? call.operands : call.operands.slice(1);

const search: Describe = (call) => {
  if (searchesQuietly(call)) return [];
  const files = afterScript(call, "--regexp", "--file");
  const recursive = call.has("--recursive") || !call.program.endsWith("grep");
  const named = call.values("--include", "--glob").filter((glob) => !glob.startsWith("!"));
  const within = (files.length > 0 ? files : ["."]).flatMap((folder) =>
    named.map((glob) => `${folder}${ANY_DEPTH}/${glob}`),
  );
  return [...all("read", call, files, { recursive }), ...all("read", call, within)];
};

const sed: Describe = (call) => {
  // BSD sed takes the backup suffix as a word of its own.
  const operands =
    call.has("--in-place") && /^(\.\w+)?$/.test(call.operands[0] ?? "-") ? call.operands.slice(1) : call.operands;
  const files = call.has("--expression", "--file") ? call.operands : operands.slice(1);
  return all(call.has("--in-place") ? "write" : "read", call, files);
};

const jq: Describe = (call) => {
  const named = call.args.flatMap((word, index) =>
    /^--arg(json)?$/.test(word) ? call.args.slice(index + 1, index + 3) : [],
  );
  const [filter, ...files] = call.operands.filter((word) => !named.includes(word));
  if (call.program === "jq") return all("read", call, files);
  // yq may be given a subcommand before its filter, or no filter at all.
  const yamlFiles = /^(e|eval|ea|eval-all)$/.test(filter ?? "") ? files.slice(1) : files;
  return all(call.has("--inplace") ? "write" : "read", call, yamlFiles);
};

const rm: Describe = (call, lookups) =>
  call.operands.flatMap((word) => {
    const recursive = call.program !== "rm" || call.has("--recursive");
    // With a slash after it, a link stands for the folder that it leads to.
    const through = word.endsWith("/") && !call.remote ? resolvePath(call.cwd, word) : undefined;
    return all("delete", call, [isKnown(through) ? lookups.realPath(through) : word], { recursive });
  });

const dd: Describe = (call) => {
  const named = (key: string): readonly string[] =>
    call.args.filter((word) => word.startsWith(key)).map((word) => word.slice(3));
  const outputs = named("of=").flatMap((file) => writeOf(call.cwd, file, false));
  return [...all(outputs.length > 0 ? "copy" : "read", call, named("if=")), ...outputs];
};

/** What an archive holds is not known, only the folder that it is to fill. */
const unpackedInto = (call: Call, option: string): FileUse[] =>
  all("write", call, call.values(option), { keepsContent: true });

const compressor: Describe = (call) => {
  if (call.has("--stdout")) return all("read", call, call.operands);
  return call.has("--keep", "--list", "--test") ? [] : all("delete", call, call.operands, { keepsContent: true });
};

const tar: Describe = (call) => {
  const oldStyle = /^[a-zA-Z]*c[a-zA-Z]*$/.test(call.args[0] ?? "");
  if (!oldStyle && !call.has("--create")) {
    const extracts = call.has("--extract") || /^[a-zA-Z]*x/.test(call.args[0] ?? "");
    return extracts ? unpackedInto(call, "--directory") : [];
  }
  const named = oldStyle && call.args[0]?.includes("f");
  const archive = named ? call.operands[1] : call.values("--file")[0];
  const files = call.operands.slice(named ? 2 : oldStyle ? 1 : 0);
  return all((archive ?? "-") === "-" ? "read" : "copy", call, files, { recursive: true });
};

const openssl: Describe = (call) => {
  const shows = call.has("-text") || !call.has("-noout", "-pubout", "-pubin", "-out");
  const isKey = /^(rsa|ec|dsa|pkey|pkcs8|base64|enc)$/.test(call.subcommand ?? "");
  return [
    ...all("read", call, shows && isKey ? call.values("-in") : []),
    ...all("write", call, call.values("-out", "-keyout")),
  ];
};

/** Encrypting to a file shows nothing. With no such file, or with `-o -`, the result is printed. */
const gpg: Describe = (call) => {
  const [output] = call.values("--output");
  const prints = output === undefined ? call.has("--decrypt") : isScreen(output);
  return [...all("read", call, prints ? call.operands : []), ...all("write", call, output && !prints ? [output] : [])];
};

const interpreter: Describe = (call, { variables }) => {
  const oneLiner = oneLinerOf(call, variables.HOME);
  if (!oneLiner) return all("read", call, shownByInput(call));
  const filters = /^(perl|ruby)/.test(call.program) && call.has("-p", "-n", "-i");
  return [
    ...all("read", call, oneLiner.shows),
    ...all("write", call, oneLiner.writes),
    ...all("delete", call, oneLiner.deletes, { recursive: true }),
    ...(filters ? all(call.has("-i") ? "write" : "read", call, call.operands) : []),
  ];
};

const DESCRIPTIONS = byName<Describe>({
  "cat tac zcat bat batcat less more most view head tail nl pr od xxd hexdump hd strings base64 base32 cut uniq paste join comm column fold fmt rev expand iconv sdiff colordiff":
    (call) => all("read", call, call.operands),
  "vi vim nvim nano emacs": (call) => [
    ...all("read", call, call.operands),
    ...all("write", call, call.operands, { keepsContent: true }),
  ],
  "json.tool": (call) => all("read", call, call.operands.slice(0, 1)),
  "gzip bzip2 xz": compressor,
  unzip: (call) => unpackedInto(call, "-d"),
  [SEARCHERS.join(" ")]: search,
  "sed gsed": sed,
  "awk gawk mawk nawk": (call) => {
    const files = afterScript(call, "--file", "--source").filter((word) => !/^\w+=/.test(word));
    return all(call.values("--include").includes("inplace") ? "write" : "read", call, files);
  },
  "jq yq": jq,
  sort: (call) => [...all("read", call, call.operands), ...all("write", call, call.values("--output"))],
  diff: (call) => (call.has("--brief") ? [] : all("read", call, call.operands)),
  "tee sponge": (call) => {
    const stream = call.stdin === undefined ? undefined : { text: call.stdin };
    return call.operands.flatMap((file) => writeOf(call.cwd, file, call.has("--append"), stream));
  },
  "truncate shred ed ex": (call) => all("write", call, call.operands),
  "mkfifo mknod": (call) =>
    all("write", call, call.operands.slice(0, call.program === "mknod" ? 1 : undefined), { keepsContent: true }),
  touch: (call) => all("write", call, call.operands, { keepsContent: true, edit: { kind: "append", content: "" } }),
  patch: (call) => (call.has("--dry-run") ? [] : all("write", call, call.operands.slice(0, 1))),
  "rm rimraf del-cli": rm,
  "unlink trash trash-put": (call) => all("delete", call, call.operands),
  "find gfind": (call) => {
    const found = searchOf(call);
    return found?.deletes ? all("delete", call, found.found) : [];
  },
  "cp mv install ln": localTransfer,
  "scp rsync": remoteTransfer,
  "curl wget http https xh gh aws gsutil gcloud rclone": networkTransfer,
  "python node tsx ruby perl php": interpreter,
  "ssh-keygen": (call) => all("write", call, call.has("-t") ? call.values("-f") : []),
  "robocopy xcopy": (call) => windowsFileUses(call),
  dd,
  tar,
  openssl,
  "gpg gpg2 age": gpg,
});

/** The files that a call's own words make it read, write or delete. */
export const fileUsesOf: Describe = (call, lookups) =>
  // After an operand, BSD tools take `--help` for one more file.
  call.args[0] === "--help" ? [] : (DESCRIPTIONS.get(baseProgram(call.program))?.(call, lookups) ?? []);
