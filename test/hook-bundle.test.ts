import { expect, test } from "vitest";
import { BUILT_IN_RULES } from "../src/features/packs.ts";
import { scratch } from "./support/scratch.ts";

// The hook has a bundle of its own, which must judge as the command line does.
const place = scratch({ ".gitignore": ".env\n", ".env": "TOKEN=placeholder\n" });
const commands = [
  ...BUILT_IN_RULES.flatMap(({ examples }) => Object.values(examples).map(([first]) => first)),
  "docker compose -f dev.yml exec -u root db sh -c 'cat .env'",
  "sudo -u web timeout -k 1 5 $'g\\x69t' -C . push origin main",
  "'a\tb' push",
].filter((example) => typeof example === "string");

function hookVerdict(command) {
  const { status, stdout } = place.hook({ tool_input: { command } });
  return status === 2 ? "deny" : stdout.includes('"ask"') ? "ask" : "pass";
}

test("the hook gives the verdicts that check gives", () => {
  const input = commands.map((command) => JSON.stringify({ command })).join("\n");
  const checked = place.rulesmith(["check", "--batch"], { input }).stdout.trim().split("\n").map(JSON.parse);
  expect(new Set(checked.map(({ verdict }) => verdict))).toEqual(new Set(["deny", "ask", "pass"]));
  expect(commands.map((command) => [command, hookVerdict(command)])).toEqual(
    commands.map((command, index) => [command, checked[index].verdict]),
  );
});
