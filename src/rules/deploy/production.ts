import { defineRule } from "../../core/rule.ts";
import { deployOf } from "./deploys.ts";
import { judgeDeploy } from "./target.ts";
import { DEPLOYERS, mayDeploy, taskDeployOf } from "./tasks.ts";

export const production = defineRule({
  id: "deploy/production",
  summary: "A deploy to production reaches real users at once.",
  instead:
    "Deploy to a staging or preview target. If the user wants this very deploy, they can run it in their own terminal.",
  programs: DEPLOYERS,
  suspects: mayDeploy,
  remote: true,
  staticDeny: () => [
    "vercel --prod",
    "vercel deploy --prod",
    "netlify deploy --prod",
    "wrangler deploy --env production",
    "npm run deploy:prod",
    "make deploy-prod",
  ],
  examples: {
    denies: [
      "vercel --prod",
      "npx wrangler deploy --env production",
      "npm run deploy:prod",
      "make deploy-prod",
      "helm upgrade web ./chart -n prod",
      "terraform apply -var-file=prod.tfvars",
    ],
    passes: [
      "vercel",
      "wrangler deploy --env production --dry-run",
      "npm run build:prod",
      "kubectl get pods -n production",
      "terraform plan -var-file=prod.tfvars",
    ],
  },
  check: (call, context) => {
    const deploy = deployOf(call, context) ?? taskDeployOf(call, context);
    return deploy?.target === "production" ? judgeDeploy(deploy) : "pass";
  },
});
