import { expect, test } from "vitest";
import { lines, packJudge } from "../../../test/support/judge.ts";

// The project's own folder is called `dev`, which must not pass for a target.
const { verdict } = await packJudge("deploy", {}, { name: "dev" });

test.each(
  lines(`
  vercel deploy --prebuilt --prod --yes
  npx vercel@latest --prod
  vercel --token abc --scope team ./site --prod
  vercel "$DIR" --prod
  vercel shop --prod
  vercel --target=production
  vercel promote https://app-abc.vercel.app
  netlify deploy -p -d dist
  npx netlify-cli deploy --dir=dist --prod
  pnpm wrangler deploy -e prod
  wrangler -c wrangler.prod.toml deploy
  CLOUDFLARE_ENV=production wrangler deploy
  wrangler pages deploy dist --branch production
  firebase deploy --only hosting -P shop-prod
  firebase use production && firebase deploy
  fly deploy -a shop-production
  flyctl deploy --config fly.production.toml
  sls deploy -s prod
  npx sst deploy --stage production
  railway up -e production
  eas update --channel production
  kamal deploy -d production
  bundle exec cap production deploy
  eb deploy shop-prod
  gcloud --project shop-prod beta run deploy web --source .
  gcloud app deploy app.prod.yaml
  aws --profile prod cloudformation deploy --stack-name web
  AWS_PROFILE=production sam deploy
  aws ecs update-service --cluster prod --service web
  aws s3 sync dist s3://shop-prod --delete
  az webapp deploy -g shop-prod -n web
  npx aws-cdk deploy ShopProdStack
  cdk deploy -c env=prod
  terraform -chdir=envs/prod apply -auto-approve
  cd infra/production && tofu apply
  terraform apply -var environment=prod
  terraform workspace select prod && terraform destroy
  pulumi up -s acme/prod --yes
  ansible-playbook -i inventories/production site.yml
  kubectl --context prod-eu1 apply -f k8s
  kubectl apply -k overlays/production
  kubectl -n production rollout restart deploy/web
  kubectl apply -f web.yaml -n prod --dry-run=none
  helm upgrade --install web ./chart -f values-prod.yaml
  git push production HEAD:release
  git push heroku-prod
  yarn deploy:production
  yarn workspace web deploy:prod
  pnpm --filter web run deploy:prod
  bun run deployProd
  npm run deploy -- --env production
  npm run deploy -- --prod
  npm run deploy:prod --dry-run
  npm run release:prod
  npm run build-and-deploy:prod
  make deploy ENV=production
  STAGE=prod make -C web deploy
  make build prod-deploy
  make deploy-prod logs
  make deploy-prod-skip-checks
  fab production deploy
  just deploy prod
  task deploy:prod
  rake deploy:production
  nx run web:deploy:production
  nx deploy web -c production
  ./scripts/deploy.sh --env=prod
  sh -e deploy_production.sh
  bin/deploy production
  bash -euo pipefail deploy.sh prod
  source deploy.sh prod
  go run ./cmd/deploy --env prod
  python3 deploy.py production
  ssh host 'cd app && make deploy-prod'
  pnx vercel --prod
  pn run deploy:prod
  node --run deploy:prod
  wrangler2 deploy --env production
  kubectl --tls-server-name x -n prod delete pod x
  helm --kube-apiserver x upgrade web ./chart -n prod
  pnpm --store-dir x deploy:prod
  pnpm --store-dir x exec vercel --prod
  npm --location project run deploy:prod
  wrangler pages deploy dist --project-name shop-prod --branch release
  wrangler secret put KEY --env production
  wrangler d1 migrations apply db --remote --env production
`),
)("denies %s", (command) => expect(verdict(command)).toBe("deny"));

test.each(
  lines(`
  npx @google/clasp push --force
  clasp deploy -d "for production"
  wrangler deploy
  wrangler deploy --env "$TARGET"
  wrangler pages deploy dist --branch main
  vercel --target "$TARGET"
  firebase deploy
  fly deploy -e NODE_ENV=production
  git push heroku HEAD:release
  serverless deploy
  gcloud run deploy web --image repo/web:dev
  terraform apply -auto-approve
  terraform apply "$PWD/plan.out"
  terraform apply -target=module.dev
  terragrunt run-all apply
  pulumi destroy
  cdk deploy --all
  kubectl delete pod dev-tools
  kubectl delete namespace shop
  sudo k3s kubectl delete namespace shop
  kubectl apply -f web.yaml
  helm uninstall web
  helm install test ./chart
  npm run deploy
  NODE_ENV=production npm run deploy
  npm run deploy -- --mode production
  make build-prod deploy
  ./deploy.sh
  ./scripts/release.sh
  make publish
  make deploy test
  ./deploy.sh --skip-test --no-dev
  npm publish --access public --tag next
  npm publish --dry-run=false
  yarn npm publish
  npx changeset publish
  npx semantic-release
  python -m twine upload dist/*
  uv publish
  poetry publish --build
  gem push app-1.0.gem
  dotnet nuget push app.nupkg
  ./gradlew :lib:publish
  goreleaser release --clean
  pn publish
  npm pub
  npm --location project publish
  npm publish --dry-run false
  firebase hosting:clone shop:staging shop:live
  gcloud run deploy dev-portal
  fly deploy -a dev-portal
  supabase functions deploy link-preview
`),
)("asks about %s", (command) => expect(verdict(command)).toBe("ask"));

test.each(
  lines(`
  vercel deploy -e APP_ENV=production
  vercel --target staging
  vercel build --prod
  vercel ls --prod
  vercel pull --environment=production
  vercel env add KEY production
  vercel rollback status
  vercel --prod --help
  netlify deploy --context production -m "like prod"
  wrangler deploy --env staging
  wrangler deploy --env pre-prod
  wrangler pages deploy dist --branch fix-menu
  wrangler tail --env production
  wrangler versions upload
  firebase hosting:channel:deploy fix-menu
  fly logs -a shop-prod
  fly deploy --build-only
  sls deploy --stage dev
  sls deploy list
  cap staging deploy
  gcloud app deploy --project shop-staging
  gcloud run services list --project shop-prod
  gcloud help app deploy
  aws s3 sync s3://shop-prod backup
  aws cloudformation describe-stacks --stack-name prod
  cdk diff ProdStack
  terraform plan -destroy
  terraform apply -help
  terraform -chdir=envs/staging apply
  pulumi preview -s prod
  ansible-playbook -i production site.yml --check
  kubectl -n delete get pods
  kubectl delete pod web -n staging
  kubectl --context kind-app apply -f k8s
  kubectl apply -f web.yaml -n prod --dry-run=server
  kubectl rollout status deploy/web -n prod
  kubectl create namespace shop
  helm template web ./chart -f values-prod.yaml
  helm upgrade web ./chart -n prod --dry-run
  docker compose -f compose.prod.yml config
  docker build -t app:prod .
  git push origin deploy-prod
  git push heroku-staging
  git push --dry-run heroku
  npm run deploy:staging
  npm run deploy:preview
  npm run deploy:test
  npm run deploy:prod -- --dry-run
  npm run deploy:prod:check
  npm run test:deploy
  npm run predeploy
  npm run start:prod
  npm install --production
  npm view deploy-prod
  yarn add deploy-prod
  pnpm deploy --prod out
  pnpm --filter web --prod deploy out
  npx prisma migrate deploy
  npm run db:migrate:deploy
  go test ./cmd/deploy
  copilot -p deploy
  mvn -pl deploy test
  make release
  make -n deploy-prod
  make deploy-products ENV=staging
  just --show deploy
  cargo build --release
  cargo publish -n
  goreleaser release --snapshot
  npx release-it --dry-run
  npx np --version
  mvn package -Pproduction
  node --test deploy.test.js
  node deploy.test.js
  python3 -m pytest test_deploy.py
  python3 test_deploy.py
  shellcheck deploy-prod.sh
  chmod +x deploy.sh
  echo "vercel --prod"
  git commit -m "npm run deploy:prod"
  gh workflow run deploy.yml
  gcloud run deploy web-dev
  gcloud run deploy staging-web
  firebase hosting:clone shop:live shop:fix-menu
  wrangler secret put PROD_KEY --env staging
  wrangler d1 migrations apply db --local
  pnpm --stream add deploy-prod
`),
)("passes %s", (command) => expect(verdict(command)).toBe("pass"));

test("a package script is judged by what it runs", async () => {
  const scripts = { deploy: "wrangler deploy --env staging", ship: "vercel --prod", "deploy:site": "./upload" };
  const project = await packJudge("deploy", { "package.json": { scripts } });
  expect(["deploy", "ship", "deploy:site"].map((name) => project.verdict(`npm run ${name}`))).toEqual([
    "pass",
    "deny",
    "ask",
  ]);
});

test("the policy names production", async () => {
  const project = await packJudge("deploy", {
    ".rulesmith/policy.yaml": "version: 1\nproduction_words: [live, 本番]\n",
  });
  const commands = ["fly deploy -a shop-live", "make deploy-本番", "fly deploy -a delivery"];
  expect(commands.map(project.verdict)).toEqual(["deny", "deny", "ask"]);
});
