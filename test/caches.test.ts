import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

const POLICY = "rules: [{ id: use-pnpm, message: Use pnpm., command: { program: npm } }]\n";
const CALL = { tool_name: "Bash", tool_input: { command: "npm i" } };
const BLOCKED = { status: 2, stderr: expect.stringMatching(/^❌ Blocked: .*use-pnpm.*\nUse pnpm\.\n$/) };

test.each([
  ["emptied", () => ""],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length - 1000)],
  ["zeroed after its start", (bytes) => bytes.fill(0, 200)],
  ["garbled", (bytes) => bytes.map((byte, index) => (index % 997 === 996 ? ~byte : byte))],
])("a cache that is %s changes no verdict", (_, damage) => {
  const place = scratch({ ".rulesmith/policy.yaml": POLICY });
  const folder = path.join(place.home, ".cache/rulesmith");
  fs.rmSync(folder, { recursive: true });
  expect(place.hook(CALL)).toMatchObject(BLOCKED);
  const caches = fs.readdirSync(folder).map((name) => path.join(folder, name));
  expect(caches.join()).toMatch(/code-.*policy-/);
  for (const file of caches) fs.writeFileSync(file, damage(fs.readFileSync(file)));
  expect(place.hook(CALL)).toMatchObject(BLOCKED);
});

test.each(["/dev/null", "/dev/null/home", ""])("a home of %j, which holds no cache, changes no verdict", (home) => {
  const place = scratch({ ".rulesmith/policy.yaml": POLICY });
  const unusable = { XDG_CACHE_HOME: "/dev/null/a", XDG_STATE_HOME: "/dev/null/b", XDG_CONFIG_HOME: "/dev/null/c" };
  expect(place.hook(CALL, [], { env: { HOME: home, ...unusable } })).toMatchObject(BLOCKED);
});
