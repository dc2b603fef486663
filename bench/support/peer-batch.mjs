// `rulesmith check --batch`, done with the API of cc-safety-net, whose address is the argument.
import fs from "node:fs";

const { checkCommand } = await import(process.argv[2]);
const answers = fs
  .readFileSync(0, "utf8")
  .split("\n")
  .filter(Boolean)
  .map((line) => {
    try {
      return JSON.stringify({ verdict: checkCommand(JSON.parse(line)).kind });
    } catch {
      // Its documentation has callers treat a throw as a denial.
      return JSON.stringify({ verdict: "deny" });
    }
  });
console.log(answers.join("\n"));
