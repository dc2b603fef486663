import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HEX_KEY, madeUp, noise } from "../../../test/support/made-up.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { maskOf } from "../../analysis/secrets/mask-text.ts";
import { openProject } from "../project.ts";
import { maskOutput } from "./index.ts";
import { maskSecrets } from "./mask.ts";

const [A, B, C, D] = ["a", "b", "c", "d"].map((seed) => noise(20, seed));
const KEY = madeUp("file").privateKey;
const place = scratch({
  ".gitignore": ".env\n*.pem\ncredentials.json\n",
  ".env": [
    "\uFEFFPORT=3000",
    "DEBUG=true",
    "NODE_ENV=development",
    "DB_PASSWORD=postgres",
    "JWT_SECRET=dev-secret",
    "TOKEN_URL=https://auth.acme.io/token",
    "KEY_FILE=./certs/key.pem",
    "MODEL=claude-sonnet-4-5-20250929",
    `CLIENT_ID=${HEX_KEY}`,
    `export API_TOKEN="${A}" # mine`,
    "SMTP_PASS='p@ss \"w0rd'",
    `DATABASE_URL=postgres://app:${B}@localhost/app`,
    "REDIS_URL=redis://:S3cr3t%40pw@cache/0",
    "DB_PASS=supersecret123",
  ].join("\r\n"),
  "apps/web/.env": `ADMIN_PASSWORD=hunter2\n`,
  "config/credentials.json": JSON.stringify({ installed: { project_id: "shop-1234", client_secret: C } }),
  "key.pem": KEY,
});

async function masked(output) {
  const project = openProject(place.project, { env: { ...place.env, DEPLOY_TOKEN: D, BUILD_ID: HEX_KEY } });
  return maskOutput({ actions: [], result: { output } }, project)?.output;
}

test.each([
  [A, "API_TOKEN in .env"],
  [B, "DATABASE_URL in .env"],
  ['p@ss "w0rd', "SMTP_PASS in .env"],
  ['p@ss \\"w0rd', "SMTP_PASS in .env"],
  ["p%40ss%20%22w0rd", "SMTP_PASS in .env"],
  ["S3cr3t@pw", "REDIS_URL in .env"],
  ["supersecret123", "DB_PASS in .env"],
  ["hunter2", "ADMIN_PASSWORD in apps/web/.env"],
  [C, "client_secret in config/credentials.json"],
  [KEY.split("\n")[2], "part of key.pem"],
  [D, "$DEPLOY_TOKEN"],
  [madeUp().github, "GitHub token"],
])("case %# is masked, and says what it hides", async (secret, label) => {
  expect(await masked({ stdout: `a ${secret} b`, code: 1 })).toEqual({ stdout: `a ${maskOf(label)} b`, code: 1 });
});

test("ordinary values stay", async () => {
  const text = `3000 true development postgres dev-secret https://auth.acme.io/token ./certs/key.pem
    claude-sonnet-4-5-20250929 ${HEX_KEY} shop-1234 localhost -----BEGIN PRIVATE KEY----- sha512-${noise(86)}==`;
  expect(await masked(text)).toBeUndefined();
});

test("in a linked worktree, the main checkout's secrets are masked too", () => {
  place.git("worktree", "add", "-q", "--detach", "../tree");
  const project = openProject(`${place.project}/../tree`, { env: place.env });
  expect(maskOutput({ actions: [], result: { output: A } }, project)?.output).toContain("API_TOKEN in");
});

test("a secret file that appears later is found", async () => {
  const value = noise(20, "later");
  expect(await masked(value)).toBeUndefined();
  place.write({ "apps/web/.env.local": `SECRET=${value}\n` });
  expect(await masked(value)).toBe(maskOf("SECRET in apps/web/.env.local"));
});

test("a secret file gives the same secrets however it is written and saved", async () => {
  const setting = fc.record({
    start: fc.constantFrom("", "export ", "  ", "# "),
    equals: fc.constantFrom("=", " = ", ": "),
    quote: fc.constantFrom("", '"', "'"),
    end: fc.constantFrom("", "  ", " # für CI"),
    seed: fc.nat(),
  });
  const saving = fc.record({ eol: fc.constantFrom("\n", "\r\n", "\r"), as: fc.constantFrom("utf8", "utf16le") });
  const property = fc.asyncProperty(
    fc.array(setting, { minLength: 1, maxLength: 4 }),
    saving,
    async (settings, { eol, as }) => {
      const values = settings.map(({ seed }, at) => noise(20, `${seed} ${at}`));
      const lines = settings.map(
        ({ start, equals, quote, end }, at) => `${start}S${at}_TOKEN${equals}${quote}${values[at]}${quote}${end}`,
      );
      place.write({ "apps/web/.env.saved": Buffer.from(`\uFEFFPORT=80${eol}${lines.join(eol)}`, as) });
      expect(await masked(values)).toEqual(values.map((_, at) => maskOf(`S${at}_TOKEN in apps/web/.env.saved`)));
    },
  );
  await fc.assert(property, { seed: 22, numRuns: 60 });
});

test("in any text, every secret is masked and all else stays as it was", () => {
  const shapes = Object.keys(madeUp());
  const filler = fc.oneof(fc.string({ unit: "grapheme" }), fc.lorem({ maxCount: 30 }), fc.constant(HEX_KEY));
  const piece = fc.record({
    filler,
    edge: fc.constantFrom(" ", "\n", '"', "'", "\t"),
    seed: fc.nat(),
    shape: fc.constantFrom("known", ...shapes),
  });
  const property = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    const secretOf = ({ shape, seed }) => (shape === "known" ? noise(12, seed) : madeUp(seed)[shape]);
    const textWith = (show) => pieces.map((each) => `${each.filler}${each.edge}${show(each)}${each.edge}`).join("");
    const known = pieces
      .filter(({ shape }) => shape === "known")
      .map((each) => ({ value: secretOf(each), label: "K" }));
    const { output } = maskSecrets([{ text: textWith(secretOf) }], known);
    expect(output[0].text.replace(/\[masked by rulesmith: [^\]]+\]/g, "§")).toBe(textWith(() => "§"));
    expect(maskSecrets(output, known)).toEqual({ output, hidden: [] });
  });
  fc.assert(property, { seed: 15, numRuns: 300 });
});

describe("the hook", () => {
  const call = { session_id: "s", tool_name: "Bash", tool_input: { command: "npm start" } };
  const run = (event, payload) => {
    const { stdout } = place.spawn(["hook", event], {
      input: JSON.stringify({ ...call, cwd: place.project, hook_event_name: event, ...payload }),
    });
    return stdout && JSON.parse(stdout).hookSpecificOutput;
  };

  test("replaces the output, and logs the secret's name alone", () => {
    const { updatedToolOutput } = run("PostToolUse", { tool_response: { stdout: A, interrupted: false } });
    expect(updatedToolOutput).toEqual({ stdout: maskOf("API_TOKEN in .env"), interrupted: false });
    const log = place.rulesmith(["log", "--all", "--json"]).stdout;
    expect([log.includes("API_TOKEN in .env"), log.includes(A)]).toEqual([true, false]);
  });

  test("says so where the client cannot replace it", () => {
    expect(run("PostToolUseFailure", { error: `Exit code 1\n${A}` }).additionalContext).toMatch(
      /could not be masked: API_TOKEN/,
    );
  });

  test("masks nothing once the rule is off", () => {
    place.write({ ".rulesmith/policy.yaml": "version: 1\ndisable: [secrets/mask]\n" });
    expect(run("PostToolUse", { tool_response: { stdout: A } })).toBe("");
  });
});
