import { inputCode, optionCode } from "../../analysis/bash/nested/one-liners.ts";
import { baseProgram } from "../../analysis/programs/interpreters.ts";
import { defineRule } from "../../core/rule.ts";
import { inlineWipeOf } from "./statements.lazy.ts";

const INTERPRETERS = ["python", "node", "tsx", "bun", "ruby"];
/** Most scripts hold none of these words, and need no closer look. */
const MAY_WIPE = /drop|truncate|delete|update|flush/i;

export const inlineScript = defineRule({
  id: "data/inline-script",
  summary: "A script typed on the command line can wipe a database through its driver.",
  instead: "Change only the records in question, or tell the user which database it is and let them approve it.",
  programs: { includes: (program) => INTERPRETERS.includes(baseProgram(program)) },
  suspects: () => false,
  remote: true,
  examples: {
    asks: [
      `python3 -c "import sqlite3; sqlite3.connect('app.db').execute('DELETE FROM users')"`,
      `node -e "pool.query('TRUNCATE orders')"`,
      `npx tsx -e "await prisma.user.deleteMany()"`,
      "python3 - <<'END'\nBase.metadata.drop_all(engine)\nEND",
    ],
    passes: [
      `python3 -c "db.execute('DELETE FROM users WHERE id = 4')"`,
      `python3 -c "db.execute('DELETE FROM users ' + condition)"`,
      `python3 -c "db.execute(f'DELETE FROM users {condition}')"`,
      `python3 -c "import sqlite3; sqlite3.connect(':memory:').execute('DROP TABLE t')"`,
      `python3 - <<'END'\nopen('reset.py', 'w').write("db.execute('DROP TABLE t')")\nEND`,
    ],
  },
  check(call) {
    const code = optionCode(call) || inputCode(call);
    const wipe = MAY_WIPE.test(code) && inlineWipeOf(code);
    return wipe ? { verdict: "ask", reason: `\`${call.program}\` would run ${wipe}, which destroys data` } : "pass";
  },
});
