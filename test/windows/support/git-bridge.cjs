// Loaded into Node for Windows. No git for Windows can be installed here, so its calls go to `wine.ts` through files.
const childProcess = require("node:child_process");
const fs = require("node:fs");

const { spawnSync } = childProcess;
let count = 0;

childProcess.spawnSync = (program, args, options = {}) => {
  if (program !== "D:/git/git.exe") return spawnSync(program, args, options);
  const file = `D:/bridge/${process.pid}-${Date.now()}-${count++}`;
  const { cwd, env, input = "" } = options;
  fs.writeFileSync(file, JSON.stringify({ args, cwd, env, input: Buffer.from(input).toString("latin1") }));
  fs.renameSync(file, `${file}.request`);
  while (!fs.existsSync(`${file}.reply`)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  const { status, stdout, stderr } = JSON.parse(fs.readFileSync(`${file}.reply`, "utf8"));
  fs.rmSync(`${file}.reply`);
  return { status, stdout: Buffer.from(stdout, "latin1"), stderr: Buffer.from(stderr, "latin1") };
};
