import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { DEFAULT_CLIENT } from "../../clients/index.ts";
import { SettingsEditor } from "./settings.ts";

const [file] = DEFAULT_CLIENT.setup.files({ scope: "project", root: "/p", home: "/h", env: {} });
const DENY = ["Bash(git push origin main)", "Bash(git push -f)"];
const stored = (record) => JSON.parse(JSON.stringify(record));

function install(text, record, target = file, deny = DENY) {
  const settings = new SettingsEditor(target, text, record);
  settings.putHooks();
  settings.putDenied(deny);
  return { text: settings.text, record: stored(settings.record) };
}

function uninstall({ text, record }, target = file) {
  const settings = new SettingsEditor(target, text, record);
  settings.putDenied([]);
  settings.removeHooks();
  return settings.text;
}

const group = fc.record({
  hooks: fc.array(fc.record({ type: fc.constant("command"), command: fc.string() }), { maxLength: 2 }),
});
const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
const values = some({
  model: fc.constantFrom("opus", "日本語 é"),
  hooks: some({
    PreToolUse: fc.array(group, { maxLength: 2 }),
    Stop: fc.array(group, { maxLength: 1 }),
    Other: fc.constant([]),
  }),
  permissions: some({ deny: fc.subarray(["Read(.env)", ...DENY]), allow: fc.constant([]) }),
  extra: fc.jsonValue({ maxDepth: 2 }),
});
const texts = fc
  .tuple(
    values,
    fc.constantFrom(0, 2, 4, "\t"),
    fc.constantFrom("", " ", "\n", "\n\n  "),
    fc.boolean(),
    fc.boolean(),
    fc.constantFrom("", "\n", "\n\n"),
  )
  .map(([value, indent, inside, crlf, bom, end]) => {
    const json = JSON.stringify(value, null, indent).replace(/"(?:[^"\\]|\\.)*"|\{\}|\[\]/g, (part) =>
      part.startsWith('"') ? part : part[0] + inside + part[1],
    );
    return (bom ? "\uFEFF" : "") + (json + end).replaceAll("\n", crlf ? "\r\n" : "\n");
  });

test("any layout takes the entries once, and comes back byte for byte", () => {
  fc.assert(
    fc.property(texts, (text) => {
      const installed = install(text);
      const merged = JSON.parse(installed.text.replace("\uFEFF", ""));
      expect(merged.hooks.PreToolUse.at(-1)).toEqual(file.hooks[0].entry);
      expect(merged.permissions.deny).toEqual(expect.arrayContaining(DENY));
      expect(install(installed.text, installed.record)).toEqual(installed);
      expect(uninstall(install(installed.text, installed.record, file, ["Bash(other)"]))).toBe(text);
      expect(uninstall(installed)).toBe(text);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test.each([undefined, "", "\n", "\uFEFF", "{}", '{"hooks":{"Stop":[]},"hooks":{}}'])("%j comes back", (text) => {
  expect(uninstall(install(text))).toBe(text);
});

test.each([
  '{\n  // why\n  "a": 1 // so\n}\n',
  "// top\n{\n  // nothing yet\n}\n",
  '{ "hooks": { /* none */ } }',
  '{\n  "hooks": {\n    "Stop": [\n      {} /* a, b */\n      // last\n    ]\n  }\n}',
])("comments stay where they are, for a client that reads past them: %j", (text) => {
  const target = { ...file, comments: true };
  const installed = install(text, undefined, target);
  const errors = [];
  expect(parse(installed.text, errors).hooks.PreToolUse).toHaveLength(1);
  expect(errors).toEqual([]);
  expect(uninstall(installed, target)).toBe(text);
});

test("what the user adds later stays, even inside rulesmith's own group", () => {
  const installed = install(undefined);
  const edited = JSON.parse(installed.text);
  const own = { type: "command", command: "node .rulesmith/runtime/rulesmith.cjs scan --staged || echo hook failed" };
  edited.hooks.Stop[0].hooks.push(own);
  edited.permissions.deny.push("Read(x)");
  edited.model = "opus";
  expect(JSON.parse(uninstall({ ...installed, text: JSON.stringify(edited) }))).toEqual({
    hooks: { Stop: [{ hooks: [own] }] },
    permissions: { deny: ["Read(x)"] },
    model: "opus",
  });
});

test("an older version's hooks are replaced, under events that are no longer used too", () => {
  const old = [{ hooks: [{ type: "command", command: "node .rulesmith/runtime/rulesmith.cjs hook" }] }];
  const { text } = install(JSON.stringify({ hooks: { PreToolUse: old, SessionEnd: old } }));
  expect(JSON.parse(text).hooks).toEqual(JSON.parse(install(undefined).text).hooks);
});

test("an update moves nothing", () => {
  const installed = install(undefined);
  const edited = JSON.parse(installed.text);
  edited.hooks.PreToolUse.push({ hooks: [{ type: "command", command: "./mine" }] });
  const text = JSON.stringify(edited, null, 2);
  expect(install(text.replaceAll("NODE_EXTRA_CA_CERTS= ", ""), installed.record).text).toBe(text);
});

test.each([
  ['{\n  "a": 1,\n}', "line 3: a name in double quotes is expected, or the comma"],
  ['{\n  // note\n  "a": 1\n}', "line 2: comments are not allowed"],
  ['{\n  "a": 1\n  "b": 2\n}', "line 3: comma expected"],
  ["[]", "line 1: the settings must be one JSON object"],
  ['{\n"hooks": []}', 'line 2: "hooks" must be an object'],
  ['{"permissions":\n{"deny": "x"}}', 'line 2: "permissions.deny" must be an array'],
])("%j is refused with its line", (text, message) => {
  expect(() => install(text)).toThrow(message);
});
