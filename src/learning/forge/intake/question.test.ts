import { expect, test } from "vitest";
import { parseIntake } from "./question.ts";

test.each([
  ["Write the digest", { task: "Write the digest" }],
  [
    "Digest v1.2 notes. Success means every claim has a link. Every Monday at 8am.",
    {
      task: "Digest v1.2 notes. Every Monday at 8am.",
      success: "every claim has a link",
      every: "Every Monday at 8am",
    },
  ],
  ["Count quakes twice daily", { task: "Count quakes twice daily", every: "twice daily" }],
  ["Find what our success is made of", { task: "Find what our success is made of" }],
  ["Success is a full inbox", { task: "Success is a full inbox" }],
  [
    "競合を調べる。成功条件は出典があること。毎週月曜",
    { task: "競合を調べる。 毎週月曜", success: "出典があること", every: "毎週月曜" },
  ],
])("%j", (answer, parts) => expect(parseIntake(answer)).toEqual(parts));
