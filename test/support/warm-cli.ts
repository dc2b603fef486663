// Starting the CLI costs many times what most commands do, so each test worker keeps one process that runs them all.
// A call blocks, as `spawnSync` does: the message goes in a file, and a byte on a named pipe says whose turn it is.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import { inject } from "vitest";
import { BIN } from "./bin.ts";

const SERVER = path.join(import.meta.dirname, "warm-cli-server.mjs");
let server: ReturnType<typeof start> | undefined;

function start() {
  const dir = fs.mkdtempSync(path.join(inject("scratchDir"), "cli-"));
  execFileSync("mkfifo", ["asked", "answered"], { cwd: dir });
  // The shell opens the pipes, so that even a server that fails to start closes them.
  const command = ["-c", 'exec "$@" 3<asked 4>answered 2>crash', "sh", process.execPath, SERVER, BIN];
  spawn("/bin/sh", command, { cwd: dir, env: { LANG: "C.UTF-8" }, stdio: "ignore" }).unref();
  const file = (name) => path.join(dir, name);
  return { file, asked: fs.openSync(file("asked"), "w"), answered: fs.openSync(file("answered"), "r") };
}

/**
 * Runs `rulesmith ARGS` in `cwd`, with just the variables of `env` and with `input` on stdin.
 * `patch` is code that replaces functions of `fs` for this one command.
 */
export function callCli(call) {
  server ??= start();
  const { file, asked, answered } = server;
  fs.writeFileSync(file("message"), v8.serialize(call));
  fs.writeSync(asked, "?");
  if (fs.readSync(answered, Buffer.alloc(1)) === 1) return v8.deserialize(fs.readFileSync(file("message")));
  server = undefined;
  const crash = fs.readFileSync(file("crash"), "utf8");
  throw new Error(`\`rulesmith ${call.args.join(" ")}\` ended its process. If it should, use place.spawn.\n${crash}`);
}
