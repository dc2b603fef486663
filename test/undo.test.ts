import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { BIN } from "./support/scratch.ts";
import { agentIn, FILES, stateOf } from "./support/undo.ts";

const WORK = "echo mine > src/app.ts; echo notes > notes.txt";
const DAY = 86_400_000;
const filesUnder = (folder) => fs.readdirSync(folder, { recursive: true }).sort();
const edit = (file) => ({ tool_name: "Edit", tool_input: { file_path: file, old_string: "mine", new_string: "ours" } });
const objectsIn = (place, folder) =>
  place.run("git", ["--git-dir", place.store(), "cat-file", "--batch-all-objects", "--batch"], {
    env: { GIT_OBJECT_DIRECTORY: folder },
  }).stdout;

afterEach(() => vi.restoreAllMocks());

test("the list shows masked commands that lost work, and `last` takes back only that call's changes", async () => {
  const place = agentIn(WORK);
  await place.agent("true -H 'Authorization: Bearer abcd1234efgh5678ijkl'; rm notes.txt");
  place.write({ "lib/util.ts": "a person's edit\n" });
  await place.agent(edit("src/app.ts"), { act: () => place.write({ "src/app.ts": "ours\n" }), reportsEnd: false });
  place.write({ "README.md": "another edit\n" });
  await place.agent("mkdir dist; echo x > dist/x; touch new");
  await place.agent("rm -rf dist");

  const { stdout } = place.rulesmith(["undo"]);
  expect(stdout).toMatch(/^\w{7} .*rm notes\.txt\n +files: notes\.txt\n--all lists 5 more/);
  expect(stdout).not.toContain("abcd1234");
  expect(place.undo("--all").map(({ files }) => files)).toContainEqual(["src/app.ts"]);
  expect(place.rulesmith(["undo", "last", "--diff"]).stdout).toMatch(/\+\+\+ b\/notes\.txt\n@@.*\n\+notes/);

  const before = stateOf(place);
  expect(place.rulesmith(["undo", "last"], { cwd: path.join(place.project, "src") }).stdout).toContain("notes.txt");
  expect(stateOf(place)).toEqual({ ...before, "/project/notes.txt": expect.stringContaining("notes") });
  expect(place.rulesmith(["undo", "last"]).stdout).toContain("already in place");
});

test("newer work is saved first, --path restores part, and --to returns to a session's start", async () => {
  const place = agentIn(WORK);
  const start = stateOf(place);
  await place.agent("git restore src; rm notes.txt");
  place.write({ "src/app.ts": "newer\n" });
  const { displaced } = place.undo("last", "--path", "src");
  expect([place.read("src/app.ts"), place.has("notes.txt")]).toEqual(["mine\n", false]);
  place.undo(displaced);
  expect(place.read("src/app.ts")).toBe("newer\n");

  await place.agent("git switch -qc topic && git commit -qam x");
  const end = stateOf(place);
  const back = place.undo("--to", "session");
  expect(stateOf(place)).toEqual(start);
  place.undo(back.displaced);
  expect(stateOf(place)).toEqual(end);
  place.undo("--to", "1h");
  expect(stateOf(place)).toEqual(start);
});

test("--to an age keeps what a person did before the next call", async () => {
  const place = agentIn();
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() - 2 * 3_600_000);
  await place.agent("touch new");
  clock.mockRestore();
  place.sh(WORK);
  const before = stateOf(place);
  await place.agent("rm -r lib");
  place.undo("--to", "20m");
  expect(stateOf(place)).toEqual(before);
});

test("later edits are named where they are replaced, and keep a new file from being removed", async () => {
  const place = agentIn();
  await place.agent("mv lib/util.ts moved; echo x > src/app.ts; touch new");
  place.sh("echo later | tee -a moved >> src/app.ts");
  expect(place.undo("last", "--diff").diff).not.toContain("moved");
  expect(place.rulesmith(["undo", "last"]).stdout).toMatch(/replaced, in: src\/app.ts\nKept new .*: moved\n/);
  expect(["lib/util.ts", "moved", "new"].map(place.has)).toEqual([true, true, false]);
});

test("a file that was moved from where no checkpoint looks is not removed as new", async () => {
  const tidy = "echo 'mv data rows; mv .env settings; mv lib moved; touch new' > ../tidy";
  const place = agentIn(`mkdir data; echo rows > data/db; echo A=1 > .env; ${tidy}; sleep 0.1`);
  await place.agent("make", { act: () => place.sh("sh ../tidy") });
  expect(
    place
      .undo("last")
      .kept.map((file) => path.basename(file))
      .sort(),
  ).toEqual(["db", "settings"]);
  expect(["rows/db", "settings", "lib", "moved", "new"].map(place.has)).toEqual([true, true, true, false, false]);
});

test("a call that the person refused takes no share of a later script's changes", async () => {
  const place = agentIn(WORK);
  await place.before("rm notes.txt");
  await place.agent("make", { act: () => place.sh("rm notes.txt src/app.ts") });
  expect(place.undo()).toMatchObject([{ commands: ["make"], files: ["notes.txt", "src/app.ts"] }]);
});

test("saving the same build output again and again expires nothing", async () => {
  const place = agentIn(WORK);
  await place.agent("rm notes.txt");
  const timeline = path.join(place.store(), "timeline");
  const day = Math.floor(Date.now() / DAY);
  for (const page of [2, 3, 4]) {
    const line = { v: 1, id: `build${page}`, time: Date.now(), parts: {}, bytes: 2 ** 30 };
    fs.writeFileSync(path.join(timeline, `${page}-${day}.jsonl`), `${JSON.stringify(line)}\n`);
  }
  await place.agent("touch new");
  place.undo("last");
  expect(place.has("notes.txt")).toBe(true);
});

test("nothing is restored over work that cannot be saved, or through a link", async () => {
  const place = agentIn(WORK);
  await place.agent("rm -rf src");
  place.write({ "src/app.ts": Buffer.alloc(26 << 20) });
  expect(place.rulesmith(["undo", "last"])).toMatchObject({ status: 1, stderr: expect.stringContaining("larger") });

  place.sh("mv src ../elsewhere; ln -s ../elsewhere src");
  expect(place.rulesmith(["undo", "last"])).toMatchObject({ status: 1, stderr: expect.stringContaining("in the way") });
  expect(fs.statSync(path.join(place.project, "src/app.ts")).size).toBe(26 << 20);
});

test("a file that a call only stopped ignoring is not removed as new", async () => {
  const place = agentIn("mkdir data; echo rows > data/db");
  await place.agent("echo | xargs sh -c 'truncate -s0 .git*ore'");
  place.undo("last");
  expect([place.read(".gitignore"), place.read("data/db")]).toEqual([FILES[".gitignore"], "rows\n"]);
});

test("a branch comes back beside one that has taken its name since", async () => {
  const place = agentIn(`${WORK}; git commit -qam Work; git switch -q main`);
  const tip = place.git("rev-parse", "feature");
  await place.agent("git branch -D feature");
  place.git("branch", "feature");
  const { branches } = place.undo("last");
  expect(place.git("rev-parse", "feature", ...branches)).toBe(`${place.git("rev-parse", "main")}\n${tip}`);
});

test("a project that has moved gets its work back", async () => {
  const place = agentIn(WORK);
  await place.agent("git restore src");
  const cwd = path.join(place.home, "moved 日本");
  fs.renameSync(place.project, cwd);
  place.rulesmith(["undo", "last"], { cwd });
  expect(fs.readFileSync(path.join(cwd, "src/app.ts"), "utf8")).toBe("mine\n");
});

test("bad usage names the fix", async () => {
  const place = agentIn(WORK);
  expect(place.rulesmith(["undo", "last"])).toMatchObject({ status: 1, stderr: expect.stringContaining("no saved") });
  await place.agent("git restore src");
  expect(place.rulesmith(["undo", "zzz"])).toMatchObject({ status: 2, stderr: expect.stringContaining("to list") });
  expect(place.rulesmith(["undo", "--to", "noon"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("30m"),
  });
  expect(place.rulesmith(["undo"], { cwd: place.home }).status).toBe(2);
});

test("only a call that may change files takes a checkpoint, and an unchanged project stores nothing", async () => {
  const place = agentIn(WORK);
  expect(place.rulesmith(["check", "--json", "echo > notes.txt"]).stdout).toContain('"wouldSave": true');
  await place.agent("git status && ls | head -1");
  await place.before("rm notes.txt && git push origin main");
  await place.before({ tool_name: "Bash", tool_input: { command: "make" }, session_id: "rulesmith-probe" });
  expect(fs.existsSync(place.stores)).toBe(false);

  await place.before("make");
  const stored = filesUnder(place.store());
  await place.before("make");
  expect(filesUnder(place.store())).toEqual(stored);
});

test("checkpoints are private, hold no secret, and leave the user's git and its hooks alone", async () => {
  const place = agentIn(`echo hush1 > prod.env; git add -A; git commit -qm x; echo hush2 > id_rsa; git add id_rsa
    echo hush3 > prod.env; echo hush4 > server.key; ${WORK}; mkdir ../hooks
    for hook in post-index-change reference-transaction monitor; do printf '#!/bin/sh\\ntouch ~/ran' > ../hooks/$hook; done
    chmod +x ../hooks/*; git config --global core.hooksPath ~/hooks; git config --global core.fsmonitor ~/hooks/monitor`);
  const inGit = filesUnder(path.join(place.project, ".git"));
  await place.agent("rm notes.txt");
  place.undo("last");
  expect(filesUnder(path.join(place.project, ".git"))).toEqual(inGit);
  expect(place.has("../ran")).toBe(false);
  expect(fs.statSync(place.stores).mode & 0o077).toBe(0);

  const histories = fs.readdirSync(path.join(place.store(), "history")).map((name) => `history/${name}`);
  const stored = ["objects", ...histories].map((name) => objectsIn(place, path.join(place.store(), name)));
  expect(stored.map((text) => [text.includes("committed"), text.includes("hush")])).toEqual([
    [true, false],
    [true, false],
  ]);
});

test("when no checkpoint can be taken, destroying work asks, and the person is told once", async () => {
  const place = agentIn(`${WORK}; mkdir -p ../.local/state/rulesmith; touch ../.local/state/rulesmith/checkpoints-v1`);
  const write = { tool_name: "Write", tool_input: { file_path: "notes.txt", content: "" } };
  for (const call of ["rm notes.txt", "git restore src", write])
    expect(await place.before(call)).toMatchObject({ verdict: "ask", reason: expect.stringContaining("cannot save") });
  expect(await place.before("make")).toMatchObject({ verdict: "pass", notice: expect.stringContaining("undo is off") });
  for (const call of ["make", "rm README.md", edit("src/app.ts")])
    expect(await place.before(call)).toEqual({ verdict: "pass" });
});

test("a session in the home folder copies only the files that a call names", async () => {
  const place = agentIn("echo diary > ../diary.txt; echo letter > ../letter.txt");
  expect((await place.before("rm letter.txt", place.home)).notice).toContain("not a project's folder");
  fs.rmSync(path.join(place.home, "letter.txt"));
  expect(objectsIn(place, path.join(place.store(), "objects"))).not.toContain("diary");
  place.rulesmith(["undo", "last"], { cwd: place.home });
  expect(place.read("../letter.txt")).toBe("letter\n");
});

test("in a folder too large to record, what a call names is saved and needs no question", async () => {
  const place = agentIn(
    `${WORK}; mkdir -p ../code/.rulesmith; cp -r . ../code/app; cd ../code; echo n > n; truncate -s 24M $(seq 21)`,
  );
  const code = path.join(place.home, "code");
  expect((await place.before("make", code)).notice).toContain("more than 500 MB");
  for (const command of ["rm n; echo > app/notes.txt", "git -C app restore src"]) {
    expect(await place.before(command, code)).toEqual({ verdict: "pass" });
    place.sh(command, code);
    place.rulesmith(["undo", "last"], { cwd: code });
  }
  expect(["n", "app/notes.txt", "app/src/app.ts"].map((file) => place.read(`../code/${file}`)).join("")).toBe(
    "n\nnotes\nmine\n",
  );
  expect(await place.before("rm 1 2", code)).toMatchObject({ verdict: "ask" });
});

test("a store that has lost its content says so", async () => {
  const place = agentIn(WORK);
  await place.agent("rm notes.txt");
  place.sh("rm -r objects/*", place.store());
  expect(place.rulesmith(["undo"]).stderr).toContain("damaged");
});

test("what a kill or a full disk leaves behind harms no checkpoint", async () => {
  const place = agentIn(WORK);
  await place.agent("rm notes.txt");
  const store = place.store();
  const [page] = fs.readdirSync(path.join(store, "timeline"));
  fs.appendFileSync(path.join(store, "timeline", page), '{"v":1,"id":"torn');
  for (const name of fs.readdirSync(path.join(store, "cache"))) fs.truncateSync(path.join(store, "cache", name));
  await place.agent("git restore src");
  for (const { id } of place.undo()) place.undo(id);
  expect([place.read("notes.txt"), place.read("src/app.ts")]).toEqual(["notes\n", "mine\n"]);
});

test("a wrong clock loses no checkpoint and reorders none, and 30 days of use expire them", async () => {
  const place = agentIn(`${WORK}; echo a > a`);
  const now = Date.now();
  const onDay = (day, command) => {
    vi.spyOn(Date, "now").mockReturnValue(now + day * DAY);
    return place.agent(command, { reportsEnd: command !== "touch day" });
  };
  await onDay(0, "rm notes.txt");
  await onDay(40, "rm a");
  await onDay(0, "git restore src");
  expect(place.undo().map(({ files }) => files[0])).toEqual(["src/app.ts", "a", "notes.txt"]);

  for (let day = 1; day <= 30; day++) await onDay(day, day === 20 ? "rm README.md" : "touch day");
  expect(place.undo().map(({ files }) => files[0])).toEqual(["README.md"]);
  place.run("git", ["--git-dir", place.store(), "prune", "--expire=now"]);
  place.undo("last");
  expect(place.has("README.md")).toBe(true);
});

test("hooks that run at once in one tree each get their own call back", async () => {
  const names = Array.from({ length: 8 }, (_, index) => `file${index}`);
  const place = agentIn();
  place.write(Object.fromEntries(names.map((name) => [name, name])));
  const hook = (name) =>
    new Promise((resolve) => {
      const options = { cwd: place.project, env: place.env };
      const child = execFile(process.execPath, [BIN, "hook"], options, (_, out, err) => resolve(out + err));
      child.stdin.end(JSON.stringify({ session_id: name, tool_input: { command: `rm ${name}` }, cwd: place.project }));
    });
  expect((await Promise.all(names.map(hook))).join("")).toBe("");
  place.sh("rm file*");
  const listed = place.undo();
  expect(listed.map(({ commands, files }) => `${commands} ${files}`).sort()).toEqual(
    names.map((name) => `rm ${name} ${name}`),
  );
  place.undo(listed[0].id);
  expect(names.filter(place.has)).toEqual(listed[0].files);
});
