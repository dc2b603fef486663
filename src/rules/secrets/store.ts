import { showsListing } from "../../analysis/secrets/exposure.lazy.ts";
import { printsStoredSecret, STORES } from "../../analysis/secrets/stores.ts";
import { actor } from "../../analysis/wording.ts";
import { defineRule } from "../../core/rule.ts";

export const store = defineRule({
  id: "secrets/store",
  summary: "Printing a value from a secret store puts it in the transcript.",
  instead:
    "Pass it on without printing it, as in `TOKEN=$(…) command` or `… | command --password-stdin`, or list only names. If you need a value, ask the user.",
  remote: true,
  programs: STORES,
  suspects: (word, _, text) => STORES.includes(word) && /token|secret|password|credential|vault/i.test(text),
  examples: {
    denies: [
      "gh auth token",
      "vault kv get secret/app",
      "doppler secrets --project shop --config prd",
      "kubectl get secret app -o yaml",
      "aws secretsmanager get-secret-value --secret-id app | jq -r .SecretString",
      'T=$(gcloud auth print-access-token); echo "$T"',
    ],
    passes: [
      "GH_TOKEN=$(gh auth token) npm run release:notes",
      "aws ecr get-login-password | docker login --password-stdin registry.example.com",
      "kubectl get secrets",
      "heroku config --app shop | cut -d: -f1",
      "kubectl get secret app -o json | jq '.data | keys'",
    ],
  },
  check: (call) =>
    printsStoredSecret(call) && showsListing(call)
      ? { verdict: "deny", reason: `${actor(call)} would print a secret from its store` }
      : "pass",
});
