import type { Call } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { inputOf } from "./input.ts";

const REDIS = ["redis-cli", "valkey-cli", "keydb-cli"];
const MONGO = ["mongosh", "mongo"];

function redisWipe(call: Call): string | undefined {
  // `--cluster call HOST:PORT COMMAND` runs the command on every node.
  const command = call.operands[call.has("--cluster") ? 1 : 0];
  const lines = command === undefined ? inputOf(call) : [command];
  return /^[ \t]*(flush(?:all|db))\b/im.exec(lines.join("\n"))?.[1]?.toUpperCase();
}

function mongoWipe(call: Call): string | undefined {
  const code = [...call.values("--eval"), ...inputOf(call)].join("\n").replace(/'[^'\n]*'|"[^"\n]*"|\/\/.*/g, "x");
  return /\.(dropDatabase|drop)\s*\(|\.(deleteMany|remove|updateMany)\s*\(\s*(?:\{\s*\}\s*)?[,)]/
    .exec(code)
    ?.slice(1)
    .find(Boolean);
}

export const flush = defineRule({
  id: "data/flush",
  summary: "Emptying a Redis or MongoDB store destroys data that git cannot bring back.",
  instead: "Delete only the keys or documents in question, or tell the user which store it is and let them approve it.",
  programs: [...REDIS, ...MONGO],
  remote: true,
  examples: {
    asks: ["redis-cli FLUSHALL", "redis-cli -h cache -n 2 flushdb", "mongosh app --eval 'db.dropDatabase()'"],
    passes: ["redis-cli GET flushall", "redis-cli DEL session:1", "mongosh app --eval 'db.users.find()'"],
  },
  check: (call) => {
    const wipe = REDIS.includes(call.program) ? redisWipe(call) : mongoWipe(call);
    return wipe ? { verdict: "ask", reason: `\`${call.program}\` would run ${wipe}, which destroys data` } : "pass";
  },
});
