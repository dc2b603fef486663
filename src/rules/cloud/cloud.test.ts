import { expect, test } from "vitest";
import { judgeIn, lines, packJudge } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";

const { verdict } = await packJudge("cloud");

test.each(
  lines(`
  aws s3 rb s3://my-bucket --force
  aws s3api delete-objects --bucket b --delete file://d.json
  aws --region us-east-1 --no-cli-pager lambda delete-function --function-name api
  aws --no-paginate --cli-read-timeout 0 ecr batch-delete-image --repository-name r --image-ids imageTag=old
  aws logs delete-log-group --log-group-name /aws/lambda/x
  aws cognito-idp admin-delete-user --user-pool-id p --username bob
  aws kms schedule-key-deletion --key-id k
  aws sqs purge-queue --queue-url https://sqs.us-east-1.amazonaws.com/1/q
  aws s3 sync ./dist s3://site --delete
  aws deploy delete-application --application-name x
  aws configservice delete-config-rule --config-rule-name x
  aws cloudformation delete-stack --stack-name dev-stack
  aws --debug s3 rm s3://b/k
  for b in $(aws s3 ls | awk '{print $3}'); do aws s3 rb "s3://$b" --force; done
  aws ec2 describe-snapshots --query 'Snapshots[].SnapshotId' --output text | xargs -n1 aws ec2 delete-snapshot --snapshot-id
  gcloud projects delete my-proj -q
  gcloud -q compute instances delete vm-1 --zone us-central1-a
  gcloud --quiet beta container clusters delete c1
  gcloud run services delete web-staging
  gcloud run jobs delete nightly
  gcloud artifacts docker images delete us-docker.pkg.dev/p/r/i --delete-tags
  gcloud secrets versions destroy 3 --secret=db
  gcloud firestore bulk-delete --collection-ids=users
  gcloud storage rsync -r dist gs://site --delete-unmatched-destination-objects
  gcloud deploy delivery-pipelines delete p
  gcloud dns record-sets delete a.example.com. --type A --zone z
  gcloud tasks queues purge q
  gsutil rb gs://b
  gsutil -m -o "GSUtil:parallel_process_count=1" rm gs://b/**
  gsutil -m rsync -r -d dist gs://site
  bq rm -r -f ds
  az vm delete -g rg -n vm --yes
  az keyvault secret purge --vault-name v -n s
  az storage container delete -n c --account-name a
  az storage remove -c c --recursive
  az search service delete -n s -g g
  az webapp config appsettings delete -n a -g g --setting-names X
  az acr repository delete -n r --image i
  az monitor log-analytics query-pack delete -n x
  az ad app delete --id 1
  az storage blob sync -c c -s . --delete-destination true
  aws-nuke run -c nuke.yml --no-dry-run
  cloud-nuke aws --force
  doctl databases delete abc -f
  doctl k8s cluster rm c
  doctl registry repository delete-manifest r sha256:1
  fly volumes destroy vol_1 -y
  fly machine rm 1234 --force
  flyctl secrets unset DATABASE_URL
  npx wrangler r2 bucket delete assets
  wrangler kv namespace delete --namespace-id 1
  wrangler kv:key delete k --binding B
  wrangler pages project delete site
  supabase projects delete abc
  supabase functions delete hello
  supabase storage rm -r ss:///avatars --experimental
  supabase branches delete x
  vercel env rm DATABASE_URL production -y
  vercel project rm site
  vercel domains rm example.com
  vercel blob del a.png
  netlify env:unset KEY
  heroku apps:destroy -a x --confirm x
  heroku pg:backups:delete b1
  firebase database:remove /users
  firebase firestore:delete users/abc -f
  firebase hosting:sites:delete x
  railway volume delete -v data
  railway delete --yes
  neonctl branches delete dev
  turso group destroy g
  pscale branch delete db br
  hcloud server delete web1
  linode-cli linodes delete 123
  scw instance server terminate 1
  oci os object bulk-delete -bn b
  eksctl delete cluster --name c
  rclone purge remote:photos
  rclone sync ./empty remote:photos
  mc rm --recursive --force s3/bucket
  s3cmd del s3://b/k
  docker run --rm -v ~/.aws:/root/.aws amazon/aws-cli:2 --region eu-west-1 s3 rb s3://b --force
  docker run --entrypoint gsutil acme/tools rm -r gs://b
  python -m awscli s3 rm s3://b --recursive
  aws route53 change-resource-record-sets --change-batch '{"Changes":[{"Action":"DELETE"}]}'
  fly ips release 192.0.2.4
  azd down --force --purge
  clasp delete-script -f
  terraform -chdir=infra state rm 'module.db'
  terraform state push -force old.tfstate
  terraform state mv a.b a.c
  terraform workspace delete old
  pulumi state delete urn:x
  ssh ops 'aws s3 rm s3://b --recursive'
`),
)("asks about %s", (command) => expect(verdict(command)).toBe("ask"));

test.each(
  lines(`
  aws s3 ls s3://b/delete/
  aws s3 cp delete s3://b/rm
  aws s3 sync s3://b ./out --delete
  aws s3 sync dist s3://site
  aws s3 rm help
  aws ec2 delete-volume help
  aws ec2 terminate-instances --instance-ids i-1 --dry-run
  aws ec2 wait instance-terminated --instance-ids i-1
  aws cloudformation wait stack-delete-complete --stack-name s
  aws iam simulate-principal-policy --action-names delete
  aws logs tail delete --follow
  aws ec2 modify-instance-attribute --instance-id i --no-disable-api-termination
  aws rds modify-db-instance --db-instance-identifier x --deletion-protection
  aws --profile delete sts get-caller-identity
  AWS_ENDPOINT_URL=http://127.0.0.1:4566 aws s3 rb s3://t --force
  aws dynamodb delete-table --table-name t --endpoint-url http://localhost:8000
  awslocal s3 rb s3://t
  aws lambda invoke --function-name delete-user out.json
  gcloud functions describe delete-user
  gcloud functions logs read delete-user
  gcloud functions deploy delete-user --project shop-staging
  gcloud run jobs execute purge-old
  gcloud scheduler jobs run purge-cache
  gcloud scheduler jobs pause purge-cache
  gcloud compute instances start delete-me
  gcloud compute instances list --filter="name~delete"
  gcloud compute ssh vm -- rm /tmp/x
  gcloud logging read 'protoPayload.methodName:delete' --limit 5
  gcloud config unset project
  gcloud auth revoke
  gcloud components remove kubectl
  gcloud help compute instances delete
  gcloud compute instances delete --help
  gcloud projects remove-iam-policy-binding p --member m --role r
  gcloud storage rsync -r dist gs://site
  gsutil ls gs://b
  gsutil -m cp -r rm gs://b
  gsutil rsync -n -d -r dist gs://site
  az vm list -o table
  az extension remove -n x
  az vm show --name delete -g rg
  az monitor activity-log list --status delete
  az lock create --name x --lock-type CanNotDelete
  az role assignment create --role delete
  az functionapp function show --function-name delete-user
  az storage blob delete -c c -n n --connection-string UseDevelopmentStorage=true
  az vm delete -h
  aws-nuke run -c nuke.yml
  cloud-nuke aws --dry-run
  doctl auth remove --context x
  fly logs -a delete-me
  fly machine run img --rm
  fly ssh console -C "rm /tmp/x"
  fly status
  wrangler r2 object delete b/k --local
  wrangler tail purge-worker
  supabase functions new delete-account
  supabase functions download delete-account
  supabase migration new remove-old
  supabase stop
  vercel env ls
  vercel logs delete-me
  vercel env pull .env.example
  heroku logs --tail -a x
  heroku run rm tmp/x
  docker run --rm amazon/aws-cli s3 ls
  docker run -e AWS_ENDPOINT_URL=http://localstack:4566 amazon/aws-cli s3 rb s3://b
  docker exec mc rm -r cache
  heroku plugins:remove x
  firebase emulators:exec "npm test"
  firebase functions:log --only delete-user
  netlify functions:invoke delete-user
  netlify dev
  gcloud workflows run purge
  gcloud pubsub topics publish delete-user --message x
  railway run rm -rf node_modules
  railway logs
  modal run purge.py
  rclone copy a remote:b
  rclone sync a remote:b --dry-run
  rclone config delete old
  mc alias rm old
  terraform state show aws_s3_bucket.x
  terraform state list | grep rm
  terraform workspace list
  pulumi stack ls
`),
)("passes %s", (command) => expect(verdict(command)).toBe("pass"));

test("an exception from before this pack still lets its command through, unless the pack is pinned", async () => {
  const exceptions = [
    { rule: "data/reset", command: "wrangler d1 delete db", reason: "r" },
    { rule: "deploy/production", command: "az group delete -n prod", reason: "r" },
    { rule: "deploy/unnamed-target", command: "fly apps destroy shop", reason: "r" },
  ];
  const place = scratch({ ".rulesmith/policy.yaml": JSON.stringify({ exceptions }) });
  const outcome = async (command) => (await judgeIn(place, command)).outcome;
  for (const { command } of exceptions) expect(await outcome(command)).toBe("pass");
  expect(await outcome("az group delete -n staging")).toBe("ask cloud/delete");
  place.write({ "../.config/rulesmith/policy.yaml": "verdicts: { cloud/delete: deny }\n" });
  expect(await outcome("fly apps destroy shop")).toBe("deny cloud/delete");
});
