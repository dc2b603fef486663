import { describe, expect, test } from "vitest";
import { judgeIn, lines } from "../../test/support/judge.ts";
import { scratch } from "../../test/support/scratch.ts";

const WIPE = 'rm -rf "$HOME/work"\n';
const place = scratch({ "reviewed.sh": WIPE, "changed.sh": "echo hello\n", "crlf.sh": WIPE });
place.write({
  "changed.sh": WIPE,
  "crlf.sh": WIPE.replace("\n", "\r\n"),
  "new.sh": `\uFEFFcd /\r\n${WIPE}`,
  "bin/tidy": `#!/usr/bin/env -S bash -e\n${WIPE}`,
  "bin/tool": `#!/usr/bin/env python3\n${WIPE}`,
  "bin/binary": `\0ELF\n${WIPE}`,
  "bin/build.sh":
    'here="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\ncd "$(dirname "$0")/.."\nrm -rf dist "$here/out"\n',
  "remove.sh": 'rm -rf "$1"\n',
  "outer.sh": "bash outer.sh\n. ./new.sh\n",
  "jobs.sh": `job=\${1:-test}\ncase "$job" in\n test|lint) echo ok ;;\n *) ${WIPE} ;;\nesac\n`,
  "ifs.sh": `if [ "$1" = test ]; then echo ok; elif [[ "$1" == wipe ]]; then ${WIPE} fi\n`,
  "flags.sh": `while [ $# -gt 0 ]; do case $1 in -q) ;; --wipe) ${WIPE} ;; esac; shift; done\n`,
  "node_modules/.bin/shim": `#!/bin/sh\n${WIPE}`,
  "vars.sh": "OUT=$HOME/work\nreturn\n",
  ".env": "OUT=$HOME/work\n",
});
const verdict = async (command) => (await judgeIn(place, command)).verdict;

describe("a script that the line runs", () => {
  test.each([
    ...lines(`
    bash new.sh
    sudo sh -eu changed.sh
    ./new.sh
    cd bin && ./tidy
    source new.sh
    bash < new.sh
    cat new.sh | sh
    bash -c "$(cat new.sh)"
    eval "$(cat new.sh)"
    source <(cat new.sh)
    bash remove.sh ~/work
    bash -c "$(cat remove.sh)" _ ~/work
    bash <(cat remove.sh) ~/work
    cat remove.sh | bash -s ~/work
    cat remove.sh | bash /dev/stdin ~/work
    set -- ~/work; eval "$(cat remove.sh)"
    sh outer.sh
    bash jobs.sh wipe
    bash jobs.sh "$JOB"
    bash ifs.sh wipe
    bash flags.sh -q --wipe
    . ./vars.sh; rm -rf "$OUT"
    echo 'rm -rf ~/work' > /tmp/job.sh; chmod +x /tmp/job.sh; /tmp/job.sh
    echo date >> reviewed.sh; bash reviewed.sh
    cp new.sh copy.sh && bash copy.sh
  `),
    "cat > job.sh <<END\necho $(date)\nrm -rf ~/work\nEND\nbash job.sh",
    "tee job.sh <<'END'\nrm -rf ~/work\nEND\nbash job.sh",
  ])("is read in %s", async (command) => expect(await verdict(command)).toBe("deny"));

  test.each(
    lines(`
    bash reviewed.sh
    bash crlf.sh
    bash -n new.sh
    cat new.sh
    bin/tool
    bin/binary
    bin/build.sh
    bash missing.sh
    bash remove.sh dist
    bash -c "$(cat remove.sh)" ~/work dist
    bash jobs.sh
    bash jobs.sh lint
    bash ifs.sh test
    bash ifs.sh
    node_modules/.bin/shim
    ssh host bash new.sh
    echo date > new.sh; bash new.sh
  `),
  )("raises nothing in %s", async (command) => expect(await verdict(command)).toBe("pass"));

  test("keeps the values of a sourced .env unknown", async () => {
    expect((await judgeIn(place, 'source .env; echo "$OUT"')).calls.at(-1).args).toEqual(["\0"]);
  });
});

describe.each([
  "X &; wait",
  "X &| wait",
  "for f in src/*.ts(N); do X; done",
  "ls *.ts(.om[1]) src/(a|b)/*; X",
  "for f (a b) X",
  "for f (a b); do X; done",
  "for f (*.ts) { X }",
  "for key value in a b; do X; done",
  "foreach f (a b)\nX\nend",
  "if [[ -f x ]] { X }",
  "diff =(X) b",
  "() { X }",
  "{ date } always { X }",
  'echo "a &; b" $(ls *.ts(N); X)',
])("zsh's %j", (form) => {
  test("parses, and what it runs is judged", async () => {
    expect(await verdict(form.replace("X", "git fetch"))).toBe("pass");
    expect(await verdict(form.replace("X", "git push origin main"))).toBe("deny");
  });
});

test.each([
  ['git push "origin main', "ask"],
  ['echo "done\ngit push origin main', "ask"],
  ["if (gh repo delete acme/shop", "ask"],
  ["echo 'key: $API_KEY", "ask"],
  ["if (echo done", "pass"],
  ["if (gh pr checks 7", "pass"],
  ['python3 -c "\nprint(1', "pass"],
  ['id=$(curl -X POST localhost:3000/items \\\n  -d \'{\n  "name":', "pass"],
  ['id=$(curl -X POST example.com/items \\\n  -d \'{\n  "name":', "ask"],
])("text that does not parse asks only if the rest could be stopped: %j", async (command, wanted) => {
  expect(await verdict(command)).toBe(wanted);
});

test.each([
  ["pwsh saved.ps1", Buffer.from("\uFEFF# räumt auf\r\ngit push origin main\r\n", "utf16le"), "deny"],
  ["sqlcmd -S db.example.com -i saved.sql", Buffer.from("\uFEFFDROP TABLE users\r\nGO\r\n", "utf16le"), "ask"],
  ["psql -h db.example.com -f saved.sql", "-- Tidy up\rDROP TABLE users;\r", "ask"],
])("`%s` reads the file as its editor saved it", async (command, content, expected) => {
  place.write({ [command.split(" ").at(-1)]: content });
  expect(await verdict(command)).toBe(expected);
});
