import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import readline from "node:readline";
import { bestEffort, debug } from "../../lib/debug.ts";
import type { Request, Serve } from "./protocol.ts";

// A client's plugin is already in a process, so it asks over a socket and starts no shell. It sends one line of JSON,
// and gets the answer as JSON, or nothing if a fresh process must answer. `clients/protocol/plugin.txt` is its side.

/** Node cuts a longer path short, which could put the socket outside its private folder. */
const MAX_PATH_BYTES = 103;

interface PluginRequest extends Request {
  /** In a shared home, a process id alone may lead to another project's process, or to one in another sandbox. */
  runtime: string;
  mounts?: string;
}

/** Where there can be no socket, plugins run rulesmith.sh. */
export function listenForPlugins(file: string, runtime: string, serve: Serve): void {
  if (Buffer.byteLength(file) > MAX_PATH_BYTES) return;
  const mounts = bestEffort(() => fs.readlinkSync("/proc/self/ns/mnt"));
  fs.chmodSync(path.dirname(file), 0o700);
  fs.rmSync(file, { force: true });
  net
    .createServer((socket) => {
      socket.on("error", debug);
      const lines = readline.createInterface(socket).on("error", debug);
      lines.once("line", async (line) => {
        const request = bestEffort((): PluginRequest => JSON.parse(line));
        const answer = request?.runtime === runtime && request.mounts === mounts ? await serve(request) : undefined;
        socket.end(answer ? JSON.stringify(answer) : "");
      });
    })
    .on("error", debug)
    .listen(file);
}
