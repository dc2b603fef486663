import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { BIN, writeFiles } from "../../support/scratch.ts";
import { windowsNode } from "./tools.ts";

const onDriveZ = (file) => `Z:${file}`;

/** Runs the git commands that `git-bridge.cjs` asks for, and spells paths as git for Windows does. */
function answerGit(place, folder) {
  const driveC = path.join(place.root, "wine/drive_c/");
  const toLinux = (text) => text.replace(/([CD]):[\\/]/g, (_, drive) => (drive === "D" ? `${place.root}/` : driveC));
  for (const name of fs.readdirSync(folder).filter((each) => each.endsWith(".request"))) {
    const file = path.join(folder, name);
    const { args, cwd, env = {}, input } = JSON.parse(fs.readFileSync(file, "utf8"));
    fs.rmSync(file);
    const own = Object.entries(env).flatMap(([key, value]) => (key.startsWith("GIT_") ? [[key, toLinux(value)]] : []));
    const run = spawnSync("git", args.map(toLinux), {
      cwd: toLinux(cwd.replaceAll("\\", "/")),
      env: { ...place.env, ...Object.fromEntries(own) },
      input: Buffer.from(args.some((word) => word.startsWith("--stdin")) ? toLinux(input) : input, "latin1"),
      encoding: "latin1",
    });
    const stdout = (run.stdout ?? "").replaceAll(driveC, "C:/").replaceAll(`${place.root}/`, "D:/");
    fs.writeFileSync(`${file}.draft`, JSON.stringify({ status: run.status ?? 128, stdout, stderr: run.stderr ?? "" }));
    fs.renameSync(`${file}.draft`, file.replace(/request$/, "reply"));
  }
}

/** A Windows with no POSIX shell, on which a scratch place is drive D. Its project is `D:\home\project`. */
export function startWine(place) {
  const prefix = path.join(place.root, "wine");
  const bridge = path.join(place.root, "bridge");
  const env = {
    PATH: process.env.PATH,
    HOME: place.home,
    LANG: "C.UTF-8",
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    WINEPATH: `${onDriveZ(path.dirname(windowsNode()))};D:\\git`,
    NODE_OPTIONS: `--require "${onDriveZ(path.join(import.meta.dirname, "git-bridge.cjs"))}"`,
  };
  writeFiles(place.root, { "git/git.exe": "" });
  fs.mkdirSync(bridge);
  fs.mkdirSync(prefix);
  // Without `-p`, wine would shut down and boot again between two commands.
  spawnSync("wineserver", ["-p30"], { env, stdio: "ignore" });
  spawnSync("wine", ["winecfg", "-v", "win10"], { env, stdio: "ignore" });
  fs.symlinkSync(place.root, path.join(prefix, "dosdevices/d:"));
  const timer = setInterval(() => answerGit(place, bridge), 5);
  let count = 0;

  /** Windows programs cannot use Unix pipes, so all three streams are files. */
  async function node(args, { input = "" } = {}) {
    const files = ["in", "out", "err"].map((name) => path.join(place.root, `${count++}.${name}`));
    fs.writeFileSync(files[0], input);
    const stdio = files.map((file, index) => fs.openSync(file, index === 0 ? "r" : "w"));
    const [status] = await once(spawn("wine", [windowsNode(), ...args], { cwd: place.project, env, stdio }), "exit");
    for (const descriptor of stdio) fs.closeSync(descriptor);
    return { status, stdout: fs.readFileSync(files[1], "utf8"), stderr: fs.readFileSync(files[2], "utf8") };
  }

  return {
    node,
    rulesmith: (args, options) => node([onDriveZ(BIN), ...args], options),
    stop() {
      clearInterval(timer);
      spawnSync("wineserver", ["-k"], { env });
    },
  };
}
