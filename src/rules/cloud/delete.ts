import { defineRule } from "../../core/rule.ts";
import { wordsIn } from "../../lib/text.ts";
import { deletionOf } from "./deletions.lazy.ts";

/** Command lines of providers. Each names a kind of resource and then a verb, so no service needs listing. */
const PROVIDERS = wordsIn(`aws gcloud gsutil bq cbt az azcopy azd doctl fly flyctl wrangler supabase firebase vercel vc
  netlify ntl heroku railway render neon neonctl turso pscale atlas upstash hcloud linode-cli linode vultr-cli scw civo
  exo oci ibmcloud aliyun yc openstack ovhcloud eksctl kops koyeb modal databricks confluent runpodctl vastai clasp
  s3cmd s5cmd rclone mc b2 aws-nuke cloud-nuke`);

export const deleteResource = defineRule({
  id: "cloud/delete",
  summary: "A deleted cloud resource, with the data in it, is often gone for good.",
  instead: "Tell the user what would be deleted, and in which account, and let them approve it or run it themselves.",
  programs: PROVIDERS,
  remote: true,
  overlaps: ["data/reset", "deploy/production", "deploy/unnamed-target"],
  examples: {
    asks: [
      "aws ec2 terminate-instances --instance-ids i-0abc",
      "aws s3 rm s3://shop-assets/old --recursive",
      "gcloud pubsub topics delete orders",
      "az storage blob delete-batch --source uploads",
      "heroku addons:destroy heroku-redis",
    ],
    passes: [
      "aws ec2 describe-instances",
      "aws s3 rm s3://shop-assets/old --recursive --dryrun",
      "aws --endpoint-url http://localhost:4566 sqs delete-queue --queue-url jobs",
      "gcloud config configurations delete old",
      "wrangler kv key delete greeting --binding CACHE --local",
    ],
  },
  check(call) {
    const deletion = deletionOf(call);
    return deletion ? { verdict: "ask", reason: `\`${deletion}\` would delete a resource or stored data` } : "pass";
  },
});
