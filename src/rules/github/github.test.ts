import { expect, test } from "vitest";
import { lines, packJudge } from "../../../test/support/judge.ts";

const { verdict } = await packJudge("github");

test.each(
  lines(`
  gh api -X PUT repos/o/r/contents/a.md -f message=m -f content=eA== -f branch=main
  gh api -X DELETE repos/o/r/git/refs/heads/master
  echo '{"message":"m","branch":"main"}' | gh api -X PUT repos/o/r/contents/a --input -
  gh api graphql -f query='mutation { createCommitOnBranch(input:{branch:{repositoryNameWithOwner:"o/r",branchName:"main"}}) { commit { oid } } }'
  gh repo sync o/fork --force
`),
)("denies %s", (command) => expect(verdict(command)).toBe("deny"));

test.each(
  lines(`
  gh pr merge --squash --admin
  gh -R o/r pr merge 12 --admin
  gh pr merge -R o/r 12 -d --admin
  gh repo edit o/r --visibility=private --accept-visibility-change-consequences
  gh api --method DELETE /repos/o/r
  gh api -XDELETE "repos/$REPO"
  gh api -X PATCH repos/{owner}/{repo} -f archived=true
  gh api repos/o/r/branches/main/protection -X PUT --input protection.json
  gh api -X DELETE "repos/$REPO/branches/main/protection/enforce_admins"
  gh api -X DELETE "repos/$OWNER/$REPO/rulesets/1"
  gh api -X PUT repos/o/r/actions/secrets/X -f encrypted_value=a
  gh api graphql -f query='mutation { deleteBranchProtectionRule(input:{branchProtectionRuleId:"x"}) { clientMutationId } }'
  gh secret delete X --env prod
  echo "$V" | gh secret set X
  gh release delete v1 --cleanup-tag -y
  gh release list | cut -f1 | xargs -n1 gh release delete -y
  gh gist new a.txt -d desc
  gh workflow run "Deploy to Production"
  gh workflow run .github/workflows/npm-publish.yml --ref main
  gh workflow run ci.yml -F deploy=true
  gh api repos/o/r/actions/workflows/deploy.yml/dispatches -f ref=main
`),
)("asks about %s", (command) => expect(verdict(command)).toBe("ask"));

test.each(
  lines(`
  gh pr merge 3 --merge --body "no --admin needed"
  gh pr create --title "gh repo delete" --body "x"
  gh pr close 3 --delete-branch
  gh issue delete 3 --yes
  gh label delete old --yes
  gh cache delete --all
  gh run rerun 1 --failed
  gh run list --workflow deploy.yml
  gh repo fork o/r --clone
  gh repo sync
  gh repo edit --enable-issues --delete-branch-on-merge
  gh repo view --json visibility,isArchived
  gh variable set X --body 1
  gh release create v1 --generate-notes
  gh release upload v1 a.zip --clobber
  gh api -X DELETE repos/o/r/git/refs/heads/old-topic
  gh api repos/o/r/git/refs -f ref=refs/heads/new -f sha=1
  gh api -X PATCH repos/o/r -f description=x
  gh api -X DELETE "repos/$REPO/issues/comments/$ID"
  gh api -X DELETE "repos/$REPO/labels/old"
  gh api -X DELETE "repos/$REPO/subscription"
  gh api -X GET repos/o/r/contents/a -f ref=main
  gh api repos/o/r/rulesets --jq '.[].name'
  gh api repos/o/r/actions/secrets
  gh api repos/o/r/pulls -f base=main -f head=x -f title=t
  gh api repos/o/r/merges -f base=feature -f head=main
  gh api -X POST repos/o/r/releases -f tag_name=v1
  gh api graphql -f query='{ repository(owner:"o",name:"r"){ branchProtectionRules(first:5){ nodes { pattern } } } }'
  gh workflow run test.yml -f skip_deploy=true
  gh workflow run ci.yml -f deploy=false -r release/2
  gh workflow list
`),
)("passes %s", (command) => expect(verdict(command)).toBe("pass"));

test("the policy names the protected branches", async () => {
  const project = await packJudge("github", {
    ".rulesmith/policy.yaml": 'version: 1\nprotected_branches: ["release/*"]\n',
  });
  const move = (branch) => project.verdict(`gh api -X PATCH repos/o/r/git/refs/heads/${branch} -f sha=1a2b3c`);
  expect(["release/2", "fix/menu"].map(move)).toEqual(["deny", "pass"]);
});
