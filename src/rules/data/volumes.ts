import { findPhrase, isDryRun } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { byName } from "../../lib/table.ts";

const REMOVALS = byName({
  "docker podman nerdctl": `volume rm|remove|prune, compose down|rm --volumes|-v, rm --volumes|-v,
    container rm|remove --volumes|-v, system prune --volumes, system reset`,
  "docker-compose podman-compose sail": "down|rm --volumes|-v",
  supabase: "stop --no-backup",
});

export const volumes = defineRule({
  id: "data/volumes",
  summary: "A Docker volume often holds the only copy of a database.",
  instead: "Stop or remove the containers and keep the volumes, or let the user approve their removal.",
  programs: REMOVALS,
  remote: true,
  examples: {
    asks: ["docker volume rm app_db", "docker compose -f dev.yml down -v", "docker system prune -af --volumes"],
    passes: ["docker compose down", "docker volume ls", "docker system prune -f", "docker run -v data:/data alpine ls"],
  },
  check: (call) => {
    const removal = findPhrase(call, REMOVALS.get(call.program));
    if (!removal || isDryRun(call)) return "pass";
    return { verdict: "ask", reason: `\`${removal.name}\` would remove volumes, with the data in them` };
  },
});
