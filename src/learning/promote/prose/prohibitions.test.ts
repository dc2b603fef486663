import fc from "fast-check";
import { expect, test } from "vitest";
import { oneLine } from "../../../lib/text.ts";
import { findProhibitions } from "./prohibitions.ts";

const commandsOf = (markdown) => findProhibitions(markdown).flatMap(({ commands }) => commands);

test.each([
  ["Never run `git reset --hard`.", ["git reset --hard"]],
  ["**NEVER** run `npm install` or `yarn add`; use `pnpm add`.", ["npm install", "yarn add"]],
  ["Don’t use `npm`, use `pnpm`.", ["npm"]],
  ["Do not use `pip install` — run `uv add` instead.", ["pip install"]],
  ["Do not run `terraform apply`. Run `terraform plan`.", ["terraform apply"]],
  ["Use `pnpm add`, not `npm install`.", ["npm install"]],
  ["Use `rg` instead of `grep`.", ["grep"]],
  ["Instead of `git stash`, use `git worktree add`.", ["git stash"]],
  ["Prefer `uv run` over `python`.", ["python"]],
  ["Always run `make test`, never `go test` directly.", ["go test"]],
  ["Run `make fmt` first, and never `git commit --amend`.", ["git commit --amend"]],
  ["`git push --force` is forbidden; use `git push --force-with-lease`.", ["git push --force"]],
  ["You must not run `make deploy` (use `make preview`).", ["make deploy"]],
  ["Never run `rm -rf dist`: `make clean` does it.", ["rm -rf dist"]],
  ["Never `git push` to `main`.", ["git push origin main"]],
  ["Never use `git push` with `--force`.", ["git push --force"]],
  ["Never commit with `--no-verify`.", ["git commit --no-verify"]],
  ["Never run `git push origin <branch> --force`.", ["git push origin branch --force"]],
  ["Ask before running `prisma migrate reset`.", ["prisma migrate reset"]],
  ["Never bypass the script by manually running `helm upgrade`.", ["helm upgrade"]],
  ["Never commit without running `npm test`.", []],
  ["Don't forget to run `npm test`.", []],
  ["Never skip `npm run lint`.", []],
  ["Never edit `package-lock.json` by hand; run `npm install`.", []],
  ["Never write `export default` or `console.log(x)`.", []],
  ["`npm install` は使わないでください。`pnpm add` を使ってください。", ["npm install"]],
  ["`pnpm` を使い、`npm`、`yarn` は使用禁止。", ["npm", "yarn"]],
  ["`npm install` ではなく `pnpm add` を使う。", ["npm install"]],
  ["禁止: `git push --force`", ["git push --force"]],
  ["`git reset --hard` を実行してはいけない。代わりに `git stash` を使う。", ["git reset --hard"]],
  ["`npm test` を実行せずにコミットしないこと。", []],
  ["不要使用 `npm install`，请使用 `pnpm add`。", ["npm install"]],
  ["使用 `uv add` 而不是 `pip install`。", ["pip install"]],
  ["使用 `pnpm`，禁止运行 `npm i`、`yarn add`。", ["npm i", "yarn add"]],
  ["不要忘记运行 `npm test`。", []],
])("%s", (sentence, commands) => {
  expect(findProhibitions(sentence)).toHaveLength(1);
  expect(commandsOf(sentence)).toEqual(commands);
});

test.each([
  "Run `npm test` to see the results.",
  "The parser never prints errors, and these types don't trigger a release.",
  "Linting: `eslint .`",
  "インストールは不要です。`npm test` を実行します。",
  "这个模块很重要，需要运行 `npm test`。",
  "```sh\n# Never run this\nrm -rf build\n```",
  "<!--\nNever run `make`.\n-->",
  "---\ndescription: Never run `make`\n---\nHello.",
  "## Do's and don'ts\n\n- Run `npm test`",
  "",
])("no prohibition in %j", (markdown) => expect(findProhibitions(markdown)).toEqual([]));

test.each([
  "Run `npm test` before you commit.",
  "Before opening a PR, `make lint` must pass.",
  "コミット前に `npm test` を実行する。",
  "提交前请运行 `npm test`。",
])("%j sets an order, and forbids no command", (text) =>
  expect(findProhibitions(text)).toMatchObject([{ text, commands: [], outright: [] }]),
);

test("a list is forbidden by its heading or lead-in, and only as far as they reach", () => {
  const markdown = [
    "## Never",
    "",
    "- `git stash` (use `git worktree add`)",
    "  - `git worktree list` shows them",
    "- Edit the lock file",
    "",
    "## Commands",
    "- `npm test`",
    "",
    "**Do NOT run:**",
    "1. `make release`",
    "",
    "Instead:",
    "- `make preview`",
    "",
    "Never use `yarn`; run these:",
    "- `pnpm install`",
    "",
    "## 禁止事項",
    "・`git clean -fd` の実行",
  ].join("\n");
  expect(findProhibitions(markdown).map(({ line, commands }) => [line, commands])).toEqual([
    [3, ["git stash"]],
    [5, []],
    [11, ["make release"]],
    [16, ["yarn"]],
    [20, ["git clean -fd"]],
  ]);
});

test("a table's forbidden column is told from its recommended one", () => {
  expect(commandsOf("| Do | Don't |\n|---|---|\n| `pnpm add` | `npm install` |\n| `rg` | - |")).toEqual([
    "npm install",
  ]);
  expect(commandsOf("| ❌ | ✅ |\n|---|---|\n| `pip install` | `uv add` |")).toEqual(["pip install"]);
  expect(commandsOf("| Task | Note |\n|---|---|\n| `make test` | Never run `go test`. |")).toEqual(["go test"]);
});

test("a wrapped sentence is whole, and has the line on which it starts", () => {
  const [found] = findProhibitions("# Title\n\nWe ship weekly.\nThat is often. Never run\n`npm publish` yourself.\n");
  expect(found).toMatchObject({ line: 4, text: "Never run `npm publish` yourself.", outright: ["npm publish"] });
});

test.each([
  ["Use pnpm, not npm.", ["npm"]],
  ["npmは使わない。", ["npm"]],
  ["Never run `git push`.", ["git push"]],
  ["Never use npm to install packages.", []],
  ["Never force push with git.", []],
  ["Never run `git commit` on a release branch.", []],
])("what %s forbids outright", (sentence, outright) =>
  expect(findProhibitions(sentence)[0].outright).toEqual(outright),
);

test("whatever the text, each prohibition stands in it", () => {
  const piece = fc.constantFrom(
    ..."Never ,don't ,`,npm i,```,\n,\n\n,- ,# ,|,---,:,. ,禁止,。,**,> ,  ,<!--,-->,❌".split(","),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
      const markdown = pieces.join("");
      for (const { text } of findProhibitions(markdown)) expect(oneLine(markdown)).toContain(text);
    }),
    { seed: 7, numRuns: 500 },
  );
});

test.each(["", "  ", "\t", "> "])("a comment after %j holds no prohibition", (indent) => {
  expect(findProhibitions(`Intro\n${indent}<!-- Never run npm.\n${indent}Never run yarn. -->\n`)).toEqual([]);
});
