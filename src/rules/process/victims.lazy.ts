import { findPhrase } from "../../analysis/phrase.ts";
import { ParsedArguments } from "../../analysis/programs/arguments.ts";
import { type Call, parentsOf } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";
import { wordsIn } from "../../lib/text.ts";

const SERVERS = wordsIn("sshd dockerd containerd postgres mysqld mariadbd mongod redis-server nginx");
/** A server takes these signals as a request to reread its settings or reopen its logs. */
const RELOADS = /^-?(?:SIG)?(?:HUP|USR[12])$/;
/** Programs of which a machine often runs several, for unrelated work. */
const SHARED = new Set([
  ...wordsIn(`node nodejs bun deno npm npx pnpm yarn tsx ts-node python pythonw py uv pip java javaw ruby php perl dotnet
    go cargo beam beam.smp erl electron
    sh bash zsh fish dash cmd powershell pwsh conhost tmux screen ssh git terminal iterm windowsterminal
    chrome chromium chromium-browser google-chrome firefox safari msedge brave explorer
    code cursor vim nvim emacs claude codex gemini copilot opencode docker`),
  ...SERVERS,
  "google chrome",
]);
/** As a pattern, each of these is part of many unrelated command lines. */
const COMMON_WORDS = new Set(["dev", "server", "test", "run", "start", "app", "main", "node_modules"]);

const PGREP = {
  options: `-f|--full -x|--exact -v|--inverse -n|--newest -o|--oldest -P|--parent= -g|--pgroup= -s|--session=
    -t|--terminal= -F|--pidfile= -u|--euid= -U|--uid= -G|--group= -d|--delimiter= -O|--older= --signal= --cgroup= --ns=`,
};
/** These pick one process, or the family of one. */
const NARROWING = ["--parent", "--pgroup", "--session", "--terminal", "--pidfile", "--cgroup", "--newest"];
const KILLALL = { options: "-s|--signal= -u|--user= -o|--older-than= -y|--younger-than= -t= -l|--list -V|--version" };
const SIGNAL = /^-(?:\d+|(?:SIG)?[A-Z]{3,}\d?|kill|term|int|hup)$/;
const ANY_PORT = /^(?:-[tnPi]+)?(?:tcp|udp)?$|^-stcp:listen$/i;
const CONTAINER_TOOLS = ["docker", "podman"];
const MATCHES_ALL = /^\^?(?:\.?[*+]?)\$?$/;

const parsed = ({ args }: Call, program: { options: string }): ParsedArguments =>
  new ParsedArguments(
    args.filter((arg) => !SIGNAL.test(arg)),
    program,
  );

/** Signal 0 only tests that a process exists. */
const onlyTests = ({ args }: Call): boolean =>
  /(?:^| )(?:-0|(?:-s|-n|--signal)[ =]0|-l|--list)(?: |$)/.test(args.join(" "));

/** The shared name that one of a pattern's alternatives comes to, once its anchors, folder and version are gone. */
function sharedNameIn(pattern: string): string | undefined {
  return pattern
    .toLowerCase()
    .replace(/\[(.)\]/g, "$1")
    .replace(/\\[b<>]|[\\^$()]/g, "")
    .split("|")
    .map((each) =>
      each
        .replace(/^\.?\*|\.?[*?]$/g, "")
        .trim()
        .replace(/^(?:\/usr(?:\/local)?\/|\/)?bin\/|\.exe$/g, "")
        .replace(/[\d.]{1,8}$/, ""),
    )
    .find((name) => SHARED.has(name) || COMMON_WORDS.has(name));
}

const firstShared = (patterns: readonly string[]): string | undefined => patterns.map(sharedNameIn).find(Boolean);

/** The values of one of `taskkill`'s switches, which Git Bash users write with two slashes. */
const switchValues = ({ args }: Call, name: string): string[] =>
  args.filter((_, index) => args[index - 1]?.toLowerCase().replace(/^(?:\/\/?|-)/, "/") === name);

/** The image names that `taskkill` picks, unless a filter narrows them to one window or process. */
function imagesOf(call: Call): string[] {
  const filters = switchValues(call, "/fi");
  if (filters.some((filter) => /^(?:pid|windowtitle) eq/i.test(filter))) return [];
  const filtered = filters.flatMap((filter) => /^imagename eq (.+)/i.exec(filter)?.[1] ?? []);
  return filtered.length > 0 ? filtered : switchValues(call, "/im");
}

/** The names or patterns by which a program picks processes. Undefined for a program that does not. */
function patternsOf(call: Call): readonly string[] | undefined {
  switch (call.program) {
    case "pkill":
    case "pgrep": {
      const own = parsed(call, PGREP);
      return own.has(...NARROWING) ? [] : own.operands;
    }
    case "killall":
      return parsed(call, KILLALL).operands;
    case "pidof":
    case "fkill":
      return call.operands;
    case "taskkill":
      return imagesOf(call);
    case "ps":
    case "lsof": {
      const own = new ParsedArguments(call.args, {
        options: `${call.program === "ps" ? "-C" : "-c"}|--name= -o= -i=?`,
      });
      return own.has("--name") && !own.has("-a") ? own.values("--name") : undefined;
    }
    default:
      return undefined;
  }
}

/** What a stage of a pipeline keeps lines by. Undefined if it keeps all, or only drops some by name. */
function filterOf(call: Call): string | undefined {
  if (/^(?:[ef]?grep|rg|findstr)$/.test(call.program)) {
    return call.has("-v", "--invert-match") ? undefined : [...call.values("--regexp"), ...call.operands].join("|");
  }
  if (call.program === "head" || call.program === "tail")
    return call.args.some((arg) => arg.startsWith("+")) ? undefined : "some";
  if (!/^[gm]?awk$/.test(call.program)) return undefined;
  const condition = (call.operands[0] ?? "")
    .split("{", 1)[0]
    ?.replace(/&&\s*!\s*\/[^/]*\/|NR\s*>\s*1/g, "")
    .trim();
  if (!condition) return /\bif\b/.test(call.operands[0] ?? "") ? "some" : undefined;
  return /^(?:\$\d+\s*(?:~|==)\s*)?[/"]([^/"]*)[/"]$/.exec(condition)?.[1] ?? "some";
}

/** The calls whose output gives `kill` its ids, through pipes, substitutions, variables and `xargs`. */
function inputsBehind(call: Call): Call[] {
  const direct = ({ inputs, variableInputs }: Call): Call[] => [...inputs, ...variableInputs];
  const found = new Set([call, ...parentsOf(call)].flatMap(direct));
  // A set visits what is added to it on the way, so this reaches the inputs of inputs.
  for (const input of found) for (const each of direct(input)) found.add(each);
  return [...found];
}

const takesListedIds = (call: Call): boolean =>
  (call.program === "kill" || call.program === "taskkill") && !call.args.every(isKnown);

/** The name by which a call would kill processes, if other work is likely to share it. */
export function sharedNameKilledBy(call: Call): string | undefined {
  if (onlyTests(call)) return undefined;
  const named = firstShared(patternsOf(call) ?? []);
  if (named && SERVERS.includes(named) && call.args.some((arg) => RELOADS.test(arg))) return undefined;
  if (named || !takesListedIds(call)) return named;
  const inputs = inputsBehind(call);
  const filters = inputs.flatMap((input) => filterOf(input) ?? []);
  if (!filters.every(sharedNameIn)) return undefined;
  const listsAll = inputs.some(({ program }) => program === "ps" || program === "tasklist");
  return firstShared([...inputs.flatMap((input) => patternsOf(input) ?? []), ...(listsAll ? filters : [])]);
}

/** `-1` is a signal where it comes first, and means every process where it is a target. */
function targetsEveryProcess({ args }: Call): boolean {
  return args.includes("-1", 1) && !(args.length === 2 && (args[0] === "-s" || args[0] === "-n"));
}

function listsEveryProcess(call: Call): boolean {
  if (call.program === "ps") return /^(?:-?a[ux]\w*|-[eA]\w*|-[uU])$/.test(call.args[0] ?? "") && !patternsOf(call);
  // With no port, `lsof -i` lists every process that uses the network.
  if (call.program === "lsof")
    return call.args.some((arg) => /^-[tnP]*i/.test(arg)) && call.args.every((arg) => ANY_PORT.test(arg));
  if (CONTAINER_TOOLS.includes(call.program))
    return /^(?:ps|container (?:ls|ps))(?: -[aq]+| --all| --quiet)+$/.test(call.args.join(" "));
  if (call.program !== "pkill" && call.program !== "pgrep") return false;
  const own = parsed(call, PGREP);
  if (own.has(...NARROWING)) return false;
  const [pattern] = own.operands;
  return pattern === undefined
    ? own.has("--euid", "--uid", "--group")
    : own.has("--inverse") || MATCHES_ALL.test(pattern);
}

function isGivenEveryId(call: Call): boolean {
  const inputs = inputsBehind(call);
  const onlyPicksColumns = (input: Call): boolean =>
    listsEveryProcess(input) ||
    (/^(?:awk|cut|tr|xargs|grep|tail|whoami|id)$/.test(input.program) && filterOf(input) === undefined);
  return inputs.some(listsEveryProcess) && inputs.every(onlyPicksColumns);
}

const stopsContainers = (call: Call): boolean =>
  findPhrase(call, "kill|stop, rm -f|--force, container kill|stop, container rm -f|--force") !== undefined;

/** Whether a call would end all of a user's, a disk's or a manager's processes. */
export function killsEverything(call: Call): boolean {
  if (call.program !== "tmux" && onlyTests(call)) return false;
  switch (call.program) {
    case "kill":
      return targetsEveryProcess(call) || (takesListedIds(call) && isGivenEveryId(call));
    case "docker":
    case "podman":
      return stopsContainers(call) && !call.args.every(isKnown) && isGivenEveryId(call);
    case "pkill":
      return listsEveryProcess(call);
    case "killall": {
      const own = parsed(call, KILLALL);
      return own.operands.length === 0
        ? own.has("--user")
        : own.has("-r", "-m") && own.operands.some((each) => MATCHES_ALL.test(each));
    }
    case "taskkill": {
      const images = imagesOf(call);
      return (
        images.includes("*") ||
        (images.length === 0 && switchValues(call, "/fi").some((each) => /^username eq/i.test(each)))
      );
    }
    case "pm2":
      // A home of its own holds only the processes that were started with it.
      return call.env.PM2_HOME === undefined && findPhrase(call, "kill, delete|del|stop all") !== undefined;
    case "fuser":
      return call.has("-k", "--kill") && call.has("-m", "-c", "--mount");
    case "tmux":
      return !call.has("-L", "-S") && call.env.TMUX_TMPDIR === undefined && call.args.includes("kill-server");
    default:
      return true;
  }
}
