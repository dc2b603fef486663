// The other end of warm-cli.ts. It gives each command its own folder, variables, arguments and streams.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { Readable, Writable } from "node:stream";
import v8 from "node:v8";

const [ASKED, ANSWERED] = [3, 4];
const message = path.resolve("message");
const bin = process.argv[2];
const { runCli } = createRequire(import.meta.url)(bin);

// No scratch file has to outlast a power cut, and waiting for the disk would be most of the time that `init` takes.
fs.fsyncSync = () => {};
const unpatched = { ...fs };

const setStream = (name, value) => Object.defineProperty(process, name, { value, configurable: true });

function capture(name) {
  const chunks = [];
  const write = (chunk, _, done) => {
    chunks.push(chunk);
    done();
  };
  setStream(name, new Writable({ write }));
  return () => Buffer.concat(chunks).toString();
}

async function run({ args, cwd, env, input, patch }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
  process.argv = [process.execPath, bin, ...args];
  process.exitCode = 0;
  setStream("stdin", Readable.from(input ? [Buffer.from(input)] : [], { objectMode: false }));
  const [stdout, stderr] = [capture("stdout"), capture("stderr")];
  if (patch) new Function("fs", patch)(fs);
  await runCli(args);
  for (const [name, value] of Object.entries(unpatched)) if (fs[name] !== value) fs[name] = value;
  return { status: process.exitCode, stdout: stdout(), stderr: stderr() };
}

// The pipe closes when the test worker ends.
while (fs.readSync(ASKED, Buffer.alloc(1)) === 1) {
  fs.writeFileSync(message, v8.serialize(await run(v8.deserialize(fs.readFileSync(message)))));
  fs.writeSync(ANSWERED, "!");
}
