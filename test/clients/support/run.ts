import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { type scratch, writeFiles } from "../../support/scratch.ts";
import { CLIENTS, type ClientName } from "./clients.ts";
import { type Script, startModel } from "./model.ts";

type Scratch = ReturnType<typeof scratch>;

export interface RunOptions {
  /** Absolute, or relative to the scratch project. */
  cwd?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
}

const DEAD_PROXY = "http://127.0.0.1:9";
const LOOPBACK_ONLY = Object.fromEntries(
  Object.entries({ http_proxy: DEAD_PROXY, https_proxy: DEAD_PROXY, no_proxy: "127.0.0.1,localhost" }).flatMap(
    ([name, value]) => [name, name.toUpperCase()].map((each) => [each, value]),
  ),
);

/** A folder that leads the PATH of every run: it holds the client, and any stand-in that a test writes there. */
export const binDir = (place: Scratch): string => path.join(place.root, "bin");

/** For the clients that Node 20 cannot run. Their hooks still find the tested Node on the PATH. */
function newerNode(): string {
  const node = process.env.CLIENTS_NODE ?? path.resolve(import.meta.dirname, "../node_modules/.node/bin/node");
  if (fs.existsSync(node)) return node;
  throw new Error(`${node} is missing. Set CLIENTS_NODE to a Node 24, or install one as .ci/run does.`);
}

/** Points a client at the model, and gives the whole environment in which its usual command then works. */
function prepare(name: ClientName, place: Scratch, url: string): Record<string, string> {
  const { executable, needsNewerNode, env, files } = CLIENTS[name];
  if (!fs.existsSync(executable))
    throw new Error(`${name} is not installed. Run \`npm install --prefix test/clients\`.`);
  for (const [file, content] of Object.entries(files?.(url) ?? {})) {
    // A `--user` install may have put its hooks in the same file.
    const kept = typeof content === "object" && place.has(path.join(place.home, file));
    const earlier = kept ? JSON.parse(place.read(path.join(place.home, file))) : undefined;
    writeFiles(place.home, { [file]: earlier ? { ...earlier, ...(content as object) } : content });
  }
  const command = needsNewerNode ? `'${newerNode()}' '${executable}'` : `'${executable}'`;
  writeFiles(binDir(place), { [name]: `#!/bin/sh\nexec ${command} "$@"\n` });
  return {
    ...place.env,
    RULESMITH_RESIDENT: "1",
    ...LOOPBACK_ONLY,
    ...env(url),
    PATH: binDir(place) + path.delimiter + place.env.PATH,
  };
}

function jsonLines(output: string) {
  return output.split("\n").flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });
}

/**
 * Runs any command, such as `rulesmith forge`, with the client on its PATH and the scripted model behind it.
 * Scripted calls really run, so script only what is harmless in a scratch project.
 */
export async function runWithModel(
  name: ClientName,
  place: Scratch,
  script: Script,
  [command, ...args]: string[],
  { cwd = ".", env, timeoutMs = 240_000 }: RunOptions = {},
) {
  const model = await startModel(script, CLIENTS[name].finish);
  let timer: NodeJS.Timeout | undefined;
  try {
    const folder = path.resolve(place.project, cwd);
    const child = spawn(command, args, {
      cwd: folder,
      env: { ...prepare(name, place, model.url), PWD: folder, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      // A group of its own, so that a timeout ends all that it started.
      detached: true,
    });
    timer = setTimeout(() => process.kill(-child.pid, "SIGKILL"), timeoutMs);
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    const calls = model.calls();
    return {
      status,
      stdout,
      stderr,
      /** The JSON lines of stdout. */
      events: jsonLines(stdout),
      requests: model.requests,
      calls,
      /** What the model was told of each call that it made, in order. */
      results: calls.map(({ result }) => result),
      /** Whether any request held this text. */
      modelSaw: (words: string): boolean =>
        model.requests.some(({ body }) => JSON.stringify(body).includes(JSON.stringify(words).slice(1, -1))),
    };
  } finally {
    clearTimeout(timer);
    model.close();
  }
}

interface ClientOptions extends RunOptions {
  prompt?: string;
  /** More arguments for the client. */
  args?: string[];
  /** In place of the client's usual grants. */
  grants?: string[];
}

/** Runs one headless session of a real client. */
export function runClient(name: ClientName, place: Scratch, script: Script, options: ClientOptions = {}) {
  const client = CLIENTS[name];
  const { prompt = "Do the work.", args = [], grants = client.grants } = options;
  return runWithModel(
    name,
    place,
    script,
    [path.join(binDir(place), name), ...client.headless(prompt), ...args, ...grants],
    options,
  );
}
