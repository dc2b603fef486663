import fc from "fast-check";
import { expect, test } from "vitest";
import { redactCommand, redactSentence } from "./redact.ts";

const SECRET = "hunter2";
const LEAKS = [
  "curl -H 'Authorization: Bearer §' -X POST https://api.example.com/x",
  "curl -HX-Key:§ https://api.example.com/x",
  "curl -u me:§ -d § --data-raw § --json=§ https://api.example.com/x",
  "curl -sSd§ -F file=§ -b § --oauth2-bearer § example.com",
  "curl -X POST 'https://me:§@api.example.com/x?key=§&b=§#§'",
  "curl -X POST me:§@api.example.com/x?§",
  "curl -X POST https://hooks.slack.com/services/T1/B1/§",
  "curl -d a https://discord.com/api/webhooks/1/§",
  "curl -d a https://api.telegram.org/bot1:§/sendMessage",
  "curl -X POST https://api.vercel.com/v1/integrations/deploy/prj_1/§",
  "curl -X POST https://api.netlify.com/build_hooks/§",
  "curl -d done https://ntfy.sh/§",
  "wget --post-data=§ --password § --header=X:§ https://example.com",
  "http -a me:§ POST example.com/x name=§ X-Key:§ n:=§ q==§",
  "API_KEY=§ OTHER='a §' vercel --prod --token § -t § -e A=§ --build-env=A=§",
  "export PGPASSWORD=§",
  "mysql -uroot -p§ -e 'DROP TABLE §'",
  "sudo mysql --password=§ app",
  "redis-cli -a § flushall",
  "./deploy.sh production admin §",
  "npm run deploy:prod -- §",
  "sqlcmd -P § -Q x",
  "psql postgres://me:§@db/app -c \"ALTER ROLE me PASSWORD '§'\"",
  "psql 'host=db password=§'",
  "psql postgres://me:a/b#§@db/app",
  "git push https://me:§@example.com/a.git main",
  "git -c http.extraHeader='Authorization: §' push",
  "cat > .env <<EOF\nKEY=§\n§\nEOF",
  "cat <<'EOF' > .env\n`§` \"§\n§ `x` §\nEOF",
  "tee .env <<< §",
  "echo § > .env",
  "printf '%s\\n' § >> .env",
  "sed -i s/old/§/ .env",
  "grep § .env",
  "npm publish --otp § --//registry.example.com/:_authToken=§",
  "twine upload -u me -p § dist/x",
  "netlify deploy --prod --auth §",
  "helm upgrade app . --set db.pw=§",
  "terraform apply -var db=§ -var=db=§",
  "heroku config:set STRIPE_KEY §",
  'python3 -c \'open(".env","w").write("§")\'',
  "git commit -n -m 'unclosed §",
  'git commit -n -m "a `b` § `c` §"',
].map((command) => command.replaceAll("§", SECRET));

test.each(LEAKS)("masks the secret in %j", (command) => {
  expect(redactCommand(command)).not.toContain(SECRET);
  expect(redactSentence(`\`${command}\` would do harm`)).not.toContain(SECRET);
});

test.each([
  `ghp_${"a1".repeat(18)}`,
  `sk-ant-${"x".repeat(12)}`,
  `AKIA${"Q".repeat(16)}`,
  `xoxb-${"1".repeat(10)}-abc`,
  "0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f",
  "Zq7".repeat(8),
  "zq".repeat(16),
])("masks the token %s wherever it stands", (token) => {
  expect(redactCommand(`deploy ${token} https://example.com/hooks/${token}`)).not.toContain(token.slice(-8));
  expect(redactSentence(`It sends ${token} away`)).toBe("It sends *** away");
  expect(redactSentence(`It reaches api.${token}:443`)).toBe("It reaches api.***:443");
});

test.each([
  "git push --force origin HEAD:main",
  "git branch -D fix-1234",
  "aws s3 sync dist s3://site",
  "HUSKY=0 git commit --no-verify",
  "rm -rf ~/notes ../資料/*",
  "wrangler deploy --env=production",
  "curl -sS -X POST https://api.example.com/v1/items",
  "cat .env.local > /tmp/out 2>&1",
  "kubectl delete pod web -n prod",
  "rm -r '/home/me/My Notes' 'app/(shop)/[id]'",
])("keeps %j, which holds nothing to hide", (command) => {
  expect(redactCommand(command)).toBe(command);
  expect(redactSentence(`\`${command}\` isn't allowed`)).toBe(`\`${command}\` isn't allowed`);
});

test("any text comes out short", () => {
  const piece = fc.constantFrom("a", " ", "'", '"', "\\", "`", "=", "://", "@", "-", "\n", "1", "curl ");
  fc.assert(
    fc.property(fc.array(piece), fc.nat(3000), (pieces, times) => {
      const text = pieces.join("").repeat(times);
      expect(Math.max(redactCommand(text).length, redactSentence(text).length)).toBeLessThanOrEqual(301);
    }),
    { seed: 1 },
  );
});

test.each([
  String.raw`Remove-Item -Recurse C:\Users\dev\Documents`,
  String.raw`gc $env:APPDATA\gcloud\credentials.db`,
  String.raw`rd /s /q ..\other`,
])("a Windows path is kept: %s", (command) => {
  expect(redactCommand(command)).toBe(command);
});
