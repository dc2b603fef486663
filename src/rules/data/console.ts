import { defineRule } from "../../core/rule.ts";
import { anyOf, byName } from "../../lib/table.ts";
import { commandLineOf, FRAMEWORK_RUNNERS, phraseOf } from "./frameworks.ts";
import { consoleWipeOf } from "./statements.lazy.ts";

/** Frameworks' command lines, each with the subcommands that run code. */
const CONSOLES = byName({
  "artisan sail": "tinker, artisan tinker",
  rails: "runner|r|console|c",
  "manage.py django-admin django flask": "shell|shell_plus",
});

export const frameworkConsole = defineRule({
  id: "data/console",
  summary: "A framework's console can wipe a database as surely as SQL can.",
  instead: "Change only the records in question, or tell the user which database it is and let them approve it.",
  programs: anyOf(CONSOLES, FRAMEWORK_RUNNERS),
  suspects: CONSOLES.includes,
  remote: true,
  examples: {
    asks: [
      `php artisan tinker --execute="Artisan::call('migrate:fresh');"`,
      "bin/rails runner 'User.delete_all'",
      "python manage.py shell -c 'Order.objects.all().delete()'",
    ],
    passes: ['php artisan tinker --execute="echo User::count();"', "bin/rails runner 'User.where(id: 4).delete_all'"],
  },
  check: (call, { workspace }) => {
    const opened = phraseOf(call, CONSOLES);
    const wipe = opened && !commandLineOf(call)?.has("--sandbox") && consoleWipeOf(call, workspace);
    return wipe ? { verdict: "ask", reason: `\`${opened.name}\` would run ${wipe}, which destroys data` } : "pass";
  },
});
