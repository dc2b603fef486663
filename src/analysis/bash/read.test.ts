import { describe, expect, test } from "vitest";
import { shown } from "../../core/unknown.ts";
import { LimitError, MAX_BYTES, MAX_DEPTH } from "./frame.ts";
import { readCommand } from "./read.ts";

const lookups = {
  newScript: () => undefined,
  variables: { HOME: "/home/dev", TMPDIR: "/tmp" },
  wrappers: [
    { command: "with-creds", remote: false },
    { command: "on box", remote: true },
  ],
  isFolder: (path) => path === "/app/docs",
  realPath: (path) => path,
  output: () => undefined,
  expand: () => undefined,
};
const read = (command) => readCommand(command, "/app", lookups);
const probes = (command) => read(command).calls.filter(({ program }) => program === "probe");
const argsOf = (command) => probes(command).map(({ args }) => shown(args.join("|")));
const filesOf = (command) =>
  read(command).calls.flatMap(({ files }) => files.map(({ access, path }) => shown(`${access} ${path}`)));

describe("a command that would run is found", () => {
  test.each([
    "a && b || probe x",
    "a | probe x &",
    "( { probe x; } )",
    "if a; then b; elif c; then probe x; fi",
    "case $a in b) probe x;; esac",
    "until a; do probe x; done",
    "f() { probe $1; }; f x",
    "trap 'probe x' EXIT",
    'echo "${a:-$(probe x)}"',
    "echo $((1 + `probe x`))",
    "[[ -n $(probe x) ]]",
    "a[$(probe x)]=1",
    "diff <(probe x) b",
    "cat <<END\n$(probe x)\nEND",
    "sudo -u web env -i A=1 timeout -k 1 5 nice -n 2 nohup /opt/bin/probe x",
    "env -S 'probe x'",
    "flock /tmp/lock -c 'probe x'",
    "watch -n 2 probe x",
    "tmux send-keys -t dev 'probe x' Enter",
    "git -C a submodule foreach --recursive 'probe x'",
    "git rebase main --exec 'probe x'",
    "echo x | xargs -n 1 probe",
    "echo x | xargs -I % sh -c 'probe %'",
    "parallel -j 2 probe ::: x",
    "npx -y probe@2 x",
    "pnpm --filter web exec probe x",
    "uv run --with a python -m probe x",
    "bash -euo pipefail -c 'probe $1' _ x",
    "eval 'probe' x",
    "bash <<'END'\nprobe x\nEND",
    "cat <<END | sudo sh -s\nprobe x\nEND",
    "zsh <<< 'probe x'",
    "printf '%s\\n' 'probe x' | sh",
    "source <(echo probe x)",
    `python3.12 -c 'import subprocess; subprocess.run(["probe", "x"])'`,
    `node -e 'require("child_process").execSync("probe x")'`,
    "p=probe; $p x",
    "$SUDO probe x",
    'cmd=(probe x); "${cmd[@]}"',
    "$(which probe) x",
    "{probe,x}",
    "$'pr\\x6fbe' x",
    "with-creds --profile dev probe x",
    "a ) ; probe x",
  ])("%s", (command) => expect(argsOf(command)).toEqual(["x"]));
});

describe("text is not a command", () => {
  test.each([
    "echo probe x",
    "git commit -m 'probe x; $(probe x)'",
    "a # probe x",
    "cat <<'END'\n$(probe x)\nEND",
    "python3 - <<END\nprobe x\nEND",
    "echo 'probe x' | bash script.sh",
    "bash -n -c 'probe x'",
    "command -v probe",
    "f() { probe x; }",
    `python -c 'import os; print("os.system(\\"probe x\\")")'`,
    `node -e '/a/.exec("probe x")'`,
    "constructor toString",
  ])("%s", (command) => expect(argsOf(command)).toEqual([]));
});

describe("words take the values that the line gives them", () => {
  test.each([
    ["probe ~ ~/a \"$HOME\"/b '$HOME' \\~ ~ann", ["/home/dev|/home/dev/a|/home/dev/b|$HOME|~|/home/ann"]],
    ['a="b c"; probe $a "$a" ""', ["b|c|b c|"]],
    ["probe a{1,2{x,y}} {1..3} '{a,b}'", ["a1|a2x|a2y|1|2|3|{a,b}"]],
    ["for d in a b; do probe $d; done", ["a", "b"]],
    ["printf 'a\\nb\\n' | while read -r d; do probe $d; done", ["a", "b"]],
    ["a=1; (a=2); a=3 true; probe $a", ["1"]],
    ["a=1; if b; then a=2; fi; probe $a", ["‹unknown›"]],
    ["a=1; if b; then a=2; exit; fi; probe $a", ["1"]],
    ["a=1; read a; probe $a", ["‹unknown›"]],
    ["f=a/b.c; probe ${f%.c} ${f##*/} $(dirname $f)", ["a/b|b.c|a"]],
    ["a=; probe ${a:-b} ${c:-d}", ["b|‹unknown›"]],
    ['probe "x$(date)y" $(cd a && pwd)', ["x‹unknown›y|/app/a"]],
  ])("%s", (command, expected) => expect(argsOf(command)).toEqual(expected));
});

describe("the folder carries along the line", () => {
  test.each([
    ["cd a/b; cd ..; probe", "/app/a"],
    ["cd a || exit; probe", "/app/a"],
    ["(cd a); cd b | cat; bash -c 'cd c'; probe", "/app"],
    ["pushd /a; pushd b; popd; probe", "/a"],
    ["cd; cd /a; cd -; probe", "/home/dev"],
    ["env -C a probe", "/app/a"],
    ["cd $a; probe", "‹unknown›"],
    ["cd a/$b/..; probe", "‹unknown›/a"],
  ])("%s", (command, cwd) => expect(shown(probes(command)[0].cwd)).toBe(cwd));
});

test.each([
  "ssh -p 22 web -t 'cd app && probe'",
  "ssh web <<END\nprobe\nEND",
  "docker compose -f a.yml exec -u root db probe",
  "kubectl -n a exec pod -c b -- sh -c probe",
  "on box web probe",
])("%s runs elsewhere", (command) => expect(probes(command).map(({ remote }) => remote)).toEqual([true]));

test("a policy that calls a known wrapper remote does not hide the local call", () => {
  const { calls } = readCommand("sudo probe", "/app", { ...lookups, wrappers: [{ command: "sudo", remote: true }] });
  expect(calls.filter(({ program, remote }) => program === "probe" && !remote)).toHaveLength(1);
});

test("variables reach the calls that they are set for", () => {
  const seen = probes("A=1 sudo probe; export B=2; C=3; env D=4 bash -c probe").map(({ env }) => env);
  expect(seen).toEqual([{ A: "1" }, { B: "2", D: "4" }]);
});

describe("the files that a line uses", () => {
  test.each([
    ["grep -A 2 -e a b > c 2>&1", ["read /app/b", "write /app/c"]],
    ["grep -c a b; wc -l < c", []],
    ["sed -i '' s/a/b/ c", ["write /app/c"]],
    ["cp a/b docs; mv c d", ["copy /app/a/b", "write /app/docs/b", "delete /app/c", "write /app/d"]],
    ["scp -i key a web:", ["read /app/a"]],
    ["rsync -a --delete dist /srv", ["copy /app/dist", "write /srv", "delete /srv/dist"]],
    ["find a -name x -prune -o -name b -print | xargs cat", ["read /app/a/**/b"]],
    ["{ a; } >> b", ["write /app/b"]],
  ])("%s", (command, expected) => expect(filesOf(command)).toEqual(expected));

  test.each([
    ["echo a b > f", { kind: "write", content: "a b\n" }],
    ["cat >> f <<-'END'\n\t$a\n\tEND", { kind: "append", content: "$a\n" }],
    ["printf 'a%s' b | tee f", { kind: "write", content: "ab" }],
    ["echo $a > f", undefined],
    ["ls > f", undefined],
  ])("%s has the edit %j", (command, edit) => {
    expect(
      read(command)
        .calls.at(-1)
        .files.map((use) => use.edit),
    ).toEqual([edit]);
  });
});

test("what does not parse is kept apart", () => {
  expect(read('probe x; rm "a').unparsed).toEqual(['rm "a']);
  expect(read("bash -c 'if a'").unparsed).toEqual(["if a"]);
});

test.each([
  ["size", `echo ${"a".repeat(MAX_BYTES)}`],
  ["substitutions", `${"echo $(".repeat(MAX_DEPTH + 1)}a${")".repeat(MAX_DEPTH + 1)}`],
  ["subshells", `${"( ".repeat(5000)}a${" )".repeat(5000)}`],
  ["wrappers", `${"sudo ".repeat(MAX_DEPTH + 1)}a`],
  ["calls", "a;".repeat(20_000)],
  ["braces", `echo ${"{a,b}".repeat(30)}`],
  ["doubling", `a=aaaa; ${"a=$a$a;".repeat(40)}`],
  ["loops", `${"for a in 1 2 3 4 5 6; do ".repeat(12)} b=1; ${"done; ".repeat(12)}`],
])("there is a limit on %s", (_, command) => expect(() => read(command)).toThrow(LimitError));
