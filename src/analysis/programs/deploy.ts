import { byName } from "../../lib/table.ts";
import { forEachName, type Program } from "./program.ts";

// Listed are the options that name a target, and those whose value could be mistaken for a subcommand or a target.
const tool = (options = ""): Program => ({ options, subcommands: {} });

export const DEPLOY_PROGRAMS = byName<Program>({
  "vercel vc": tool(`--production|--prod --target= -A|--local-config= -b|--build-env= --cwd= -e|--env= -m|--meta=
    -n|--name= -Q|--global-config= --regions= -S|--scope= -t|--token= -T|--team= --archive=? --project= --timeout=`),
  "netlify netlify-cli ntl": tool(`-p|--prod --prodIfUnlocked|--prod-if-unlocked -a|--auth= --alias= --context=
    -d|--dir= -f|--functions= -F|--filter= -m|--message= -s|--site= --timeout=`),
  wrangler: tool(
    `-e|--env= -c|--config= --branch= --commit-message= --cwd= --message= --name= --outdir= --project-name= --var=
    --command= --file= --outfile= --assets= --define= --alias= --env-file= --tag=`,
  ),
  "firebase firebase-tools": tool(
    "-P|--project= -c|--config= --account= --except= -m|--message= --only= --token= -p|--public=",
  ),
  "fly flyctl": tool(`-a|--app= -c|--config= -e|--env= -i|--image= -t|--access-token= --build-arg= --dockerfile=
    --build-target= --build-secret= --image-label= -r|--region= --strategy= -C|--command=`),
  heroku: tool("-a|--app= -r|--remote= --to= -c|--command= --confirm="),
  railway: tool("-e|--environment= -s|--service= -m|--message= -p|--project="),
  clasp: tool(
    "-A|--auth= -I|--ignore= -P|--project= -d|--description= -i|--deploymentId= -u|--user= -V|--versionNumber=",
  ),
  "serverless sls": tool("-s|--stage= -c|--config= -f|--function= -p|--package= -r|--region= --aws-profile= --param="),
  sst: tool("--stage= --profile= --config= --target="),
  "eas eas-cli": tool("--prod -e|--profile= --branch= --channel= --environment= -m|--message= -p|--platform="),
  deployctl: tool("--prod -p|--project= --token="),
  supabase: tool(
    "--project-ref= --db-url= --workdir= --profile= --dns-resolver= --network-id= -o|--output= -p|--password= -f|--file=",
  ),
  convex: tool("--cmd= --preview-create= --preview-name= --env-file="),
  kamal: tool("-d|--destination= -c|--config-file= -h|--hosts= -r|--roles="),
  "cap mina dep": { options: "-n|--dry-run -T|--tasks" },
  amplify: tool("--envName|--env="),
  eb: tool("-l|--label= -m|--message= --profile= -r|--region= --version="),
  copilot: tool("-e|--env= -a|--app= -n|--name= -p|--prompt="),
  shopify: tool("-e|--environment= -s|--store= -t|--theme= -l|--live -d|--development -u|--unpublished -c|--config="),

  gcloud: tool(`--project= --configuration= --account= --region= --zone= --format= --verbosity= --image= --source=
    --impersonate-service-account= --service-account= --set-env-vars= --update-env-vars= -v|--version= --tag=
    --billing-project= --flags-file= --access-token-file= --appyaml= --bucket= --stage-bucket= --args= --labels=`),
  aws: tool(`--profile= --region= --output= --query= --endpoint|--endpoint-url= --color= --ca-bundle= --debug --stack-name= --function-name= --cluster=
    --service= --environment-name= --application-name= --deployment-group-name= --stage-name= --branch-name=
    --template-file= --parameter-overrides= --exclude= --include= --cache-control= --acl= --sql=`),
  az: tool(
    "--connection-string= --blob-endpoint= -g|--resource-group= -n|--name= -s|--slot= --target-slot= --subscription= -o|--output= -p|--parameters= -w|--what-if",
  ),
  azd: tool("-e|--environment= -C|--cwd="),
  func: tool("--slot="),
  swa: tool("--env= -d|--deployment-token="),
  doctl: tool("--context= --spec= -t|--access-token="),
  sam: tool(
    "--config-env= --config-file= --parameter-overrides= --profile= --region= --stack-name= -t|--template-file=",
  ),
  "cdk aws-cdk cdktf": tool(
    "-a|--app= -c|--context= --method= -o|--output= --parameters= --profile= --require-approval=",
  ),
  "chalice zappa": tool("--stage= --profile="),

  "terraform tofu terragrunt": {
    ...tool(`--var-file|-var-file= --var|-var= -chdir= --target|-target= -replace= -state= -out= -parallelism=
      -lock-timeout= -backup= -state-out= --terragrunt-working-dir|--working-dir=`),
    singleDash: true,
  },
  pulumi: tool("-s|--stack= -C|--cwd= -c|--config= -m|--message= -t|--target="),
  "ansible-playbook": {
    options: `-C|--check -i|--inventory-file|--inventory= -l|--limit= -e|--extra-vars= -t|--tags= -u|--user=
      --private-key= --vault-password-file=`,
  },
  "kubectl oc": {
    subcommands: forEachName({
      "apply create delete replace patch": {
        options: "-f|--filename= -k|--kustomize= -l|--selector= -o|--output= -p|--patch= --grace-period= --dry-run=?",
      },
    }),
  },
  helm: tool(`-n|--namespace= --kube-context= --kubeconfig= -f|--values= --set= --set-string= --set-file= --version=
    --set-json= --ca-file= --timeout= --repo= --description= --dry-run=?`),
  helmfile: tool("-e|--environment= -f|--file= -l|--selector= -n|--namespace= --kube-context="),
  skaffold: tool("-p|--profile= -n|--namespace= --kube-context= -f|--filename= -d|--default-repo="),
  argocd: tool("--server= --project= --revision= -l|--selector="),

  cargo: tool("-n|--dry-run -p|--package= --registry= --index= --token= --manifest-path= --config= -C= -Z= --color="),
  "twine hatch flit pdm poetry": tool(
    "-r|--repo|--repository= --repository-url= -u|--username= -p|--password= -C|--directory=",
  ),
  "lerna release-it semantic-release np": tool("-d|--dry-run --registry="),
  "mvn mvnw": {
    options: "-P|--activate-profiles= -D|--define= -f|--file= -s|--settings= -T|--threads= -pl|--projects=",
  },
  "gradle gradlew": {
    options: "-m|--dry-run -x|--exclude-task= -p|--project-dir= -P|--project-prop= -D|--system-prop= --tests=",
  },

  just: { options: "-n|--dry-run -s|--show= -l|--list -f|--justfile= -d|--working-directory=", stopsAtOperand: true },
  task: { options: "-n|--dry|--dry-run -l|--list -d|--dir= -t|--taskfile=" },
  rake: { options: "-n|--dry-run -T|--tasks -D|--describe -W|--where -f|--rakefile= -C|--directory=" },
  turbo: { options: "-F|--filter= --dry|--dry-run=? --cwd=" },
  nx: { options: "-t|--targets|--target= -c|--configuration= -p|--projects= --exclude= --base= --head=" },
});
