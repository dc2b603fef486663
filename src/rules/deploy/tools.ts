import type { Call } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";
import { byName, type Table } from "../../lib/table.ts";
import { targetInName } from "./target.ts";

/** How one tool deploys. Subcommands and options are lists of phrases, as `findPhrase` reads them. */
export interface Tool {
  /** These deploy or tear down, and the target may well be production when none is named. */
  deploys?: string;
  /** These make a preview, or a small change, unless production is named. */
  ifNamed?: string;
  /** These always change production. */
  production?: string;
  /** These change nothing, or only a preview. They are tried first. */
  harmless?: string;
  /** The only options that name its target. By default the usual ones do, with operands and variables. */
  targetOptions?: string[];
  /** The operands that may name its target. By default all do. */
  targetOperands?(operands: string[]): string[];
  /** It is run in a folder for each environment. */
  perFolder?: boolean;
  /** Its own words for the call, where they are not simply its subcommand and operands. */
  words?(words: string[], call: Call): string[];
}

/** Vercel takes any other first operand for a folder to deploy. Listed are its commands that may come with a target. */
const VERCEL_COMMAND =
  /^(?:deploy|redeploy|promote|rollback|remove|rm|build|dev|pull|env|list|ls|logs?|inspect|alias|link|curl|bisect|target|metrics|help)$/;

/** The branches that Cloudflare Pages is commonly told to treat as production. */
const PRODUCTION_BRANCH = /^(?:main|master|trunk|release|stable|live)$|^prod|^\0/;

/** Operands that name services, where they are not files. */
const services = (operands: string[]): string[] =>
  operands.map((word) => (/[/.]/.test(word) ? word : targetInName(word)));

export const TOOLS: Table<Tool> = byName<Tool>({
  "vercel vc": {
    harmless: "promote|rollback status, --dry",
    production: "promote, rollback, deploy --prod",
    ifNamed: "deploy",
    deploys: "redeploy, remove|rm",
    targetOptions: ["--target"],
    words: (words) => (VERCEL_COMMAND.test(words[0] ?? "") ? words : ["deploy", ...words]),
  },
  "netlify netlify-cli ntl": {
    production: "deploy --prod|--prod-if-unlocked",
    deploys: "sites:delete, deploy --trigger",
  },
  wrangler: {
    deploys: `deploy|publish|rollback|delete, versions|triggers deploy, pages deploy|publish, pages deployment create,
      d1 migrations apply --remote`,
    ifNamed: "secret put|bulk|delete, secret:bulk, pages secret put|bulk|delete",
    // Its operand is a script or a folder, unless that is what it deletes.
    targetOperands: (operands) => services(operands.filter((word) => !/[/.]|^[A-Z\d_]+$/.test(word))),
    // Pages makes a preview of any branch but the main one.
    words: (words, call) =>
      words[0] === "pages" && call.values("--branch").some((name) => !PRODUCTION_BRANCH.test(name)) ? [] : words,
  },
  "firebase firebase-tools": {
    deploys: "deploy|hosting:clone|hosting:disable|functions:delete|apphosting:rollouts:create",
    // Only the `SITE:CHANNEL` that `hosting:clone` copies to is its target, and any channel but `live` is a preview.
    words: ([command = "", ...rest]) => {
      if (command !== "hosting:clone") return [command, ...services(rest)];
      const [site = "", channel] = (rest.at(-1) ?? "").split(":");
      return channel === "live" || !isKnown(channel) ? [command, targetInName(site)] : [];
    },
  },
  "fly flyctl": { harmless: "--build-only|--no-deploy", deploys: "deploy|launch|destroy, apps destroy|delete" },
  heroku: {
    deploys: "container:release|pipelines:promote|releases:rollback|rollback|builds:create|apps:destroy|destroy",
  },
  railway: { deploys: "up|redeploy|deploy|down" },
  clasp: { deploys: "push|deploy|redeploy|undeploy|create-deployment|update-deployment|delete-deployment" },
  "serverless sls": { harmless: "deploy list, --noDeploy", deploys: "deploy|remove|rollback" },
  sst: { deploys: "deploy|remove" },
  "eas eas-cli": { production: "deploy --prod", deploys: "update|submit, build --auto-submit" },
  deployctl: { production: "deploy --prod" },
  deno: { production: "deploy --prod" },
  supabase: {
    harmless: "--local",
    deploys: "functions deploy, db|config push, migration up --linked",
    targetOperands: () => [],
  },
  convex: { harmless: "--preview-create|--preview-name", deploys: "deploy" },
  kamal: { deploys: "deploy|redeploy|rollback|setup|remove" },
  "cap mina": { harmless: "--tasks", deploys: "deploy|deploy:rollback", words: stageLast },
  dep: { deploys: "deploy|rollback" },
  amplify: { deploys: "push|publish|delete" },
  eb: { deploys: "deploy|terminate|swap" },
  copilot: { deploys: "deploy, svc|job|env|pipeline deploy" },
  shopify: {
    harmless: "theme push --development|--unpublished",
    production: "theme publish, theme push --live",
    deploys: "app deploy|release, theme push",
  },
  "gh-pages": { deploys: "" },
  surge: { harmless: "list|login|logout|whoami|token", deploys: "" },
  mkdocs: { deploys: "gh-deploy" },
  "docusaurus ng modal hugo": { deploys: "deploy" },
  cf: { deploys: "push" },
  render: { deploys: "deploys create" },

  gcloud: {
    deploys: `app|run|functions|workflows deploy, run jobs deploy, run services replace|update-traffic|delete,
      app services set-traffic|delete, deploy releases create|promote, deployment-manager deployments create|update|delete`,
    ifNamed: "run services update",
    targetOperands: services,
    words: (words) => words.slice(words[0] === "alpha" || words[0] === "beta" ? 1 : 0),
  },
  aws: {
    harmless: "--no-execute-changeset|--generate-cli-skeleton",
    deploys: `cloudformation deploy|create-stack|update-stack|delete-stack|execute-change-set, lambda update-function-code,
      ecs update-service|deploy, deploy|apigateway create-deployment, elasticbeanstalk update-environment,
      apprunner|amplify start-deployment`,
    ifNamed: "s3 sync",
    // Only what `s3 sync` writes to is its target.
    words: (words) => (words[0] !== "s3" ? words : words[3]?.startsWith("s3://") ? words.toSpliced(2, 1) : []),
  },
  az: {
    harmless: "--what-if",
    deploys: `webapp|functionapp|containerapp deploy|up, webapp|functionapp deployment source config-zip,
      webapp|functionapp deployment slot swap, containerapp update, deployment * create, group delete`,
  },
  azd: { harmless: "--preview", deploys: "up|deploy|provision|down" },
  func: { deploys: "azure functionapp publish", targetOperands: services },
  swa: { ifNamed: "deploy" },
  doctl: { deploys: "apps create|create-deployment|update|delete, serverless deploy" },
  sam: { harmless: "--no-execute-changeset", deploys: "deploy|sync|delete" },
  "cdk aws-cdk cdktf": { harmless: "--no-execute", deploys: "deploy|destroy" },
  chalice: { deploys: "deploy|delete" },
  zappa: { deploys: "deploy|update|undeploy|rollback" },

  "terraform tofu terragrunt": {
    deploys: "apply|destroy|apply-all|destroy-all, run|run-all apply|destroy",
    perFolder: true,
  },
  pulumi: { harmless: "--preview-only", deploys: "up|update|destroy|down", perFolder: true },
  "ansible-playbook": {
    harmless: "--check|--syntax-check|--list-tasks|--list-hosts|--list-tags",
    deploys: "deploy",
    ifNamed: "",
    words: (words) => (words.some((word) => /deploy|\bsite\./.test(word)) ? ["deploy", ...words] : words),
  },
  "kubectl oc": {
    harmless: "--local, apply view-last-applied",
    deploys: "apply|delete|replace, set image, rollout undo",
    ifNamed: "create|patch|scale|edit|drain|set, rollout restart",
    // The name of a resource says nothing of where it is, unless it is a namespace.
    targetOperands: (operands) => (/^(?:ns|namespaces?)(?:\/|$)/.test(operands[0] ?? "") ? operands : []),
  },
  helm: { deploys: "install|upgrade|rollback|uninstall|delete|del|un", targetOperands: services },
  helmfile: { deploys: "apply|sync|destroy" },
  skaffold: { deploys: "run|deploy|apply|delete" },
  argocd: { deploys: "app sync|rollback|delete", targetOperands: services },
  nomad: { deploys: "run|stop, job run|stop" },
  "docker podman": { deploys: "stack deploy|up", ifNamed: "push, image push, service update" },
});

/** `cap production deploy` names its stage first. */
function stageLast(words: string[]): string[] {
  return words[0]?.startsWith("deploy") ? words : [...words.slice(1), ...words.slice(0, 1)];
}
