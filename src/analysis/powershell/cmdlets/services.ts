import { UNKNOWN } from "../../../core/unknown.ts";
import { send } from "../exposure.ts";
import { textOf, type Value } from "../value.ts";
import type { Cmdlet, Cmdlets } from "./index.ts";
import type { Invocation } from "./invocation.ts";

function request(it: Invocation): Value {
  const option = (flag: string, values: string[]): string[] => values.flatMap((value) => [flag, value]);
  const method = it.text("method").toUpperCase();
  const body = it.get("body") ?? it.input;
  const form = [...(it.get("form")?.table ?? [])];
  for (const value of [...it.named.values(), ...(body ? [body] : [])]) send(value);
  return it.run([
    "curl",
    // A body alone does not make a POST: it goes into the query of a GET.
    ...(method === "" || method === "GET" ? (body ? ["-G"] : []) : ["-X", method]),
    it.text("uri") || UNKNOWN,
    ...option("--data-raw", body ? [textOf(body)] : []),
    ...option(
      "-F",
      form.map(([name, value]) => `${name}=${value.kind === "files" ? `@${it.paths(value)}` : textOf(value)}`),
    ),
    ...option("-T", it.paths(it.get("infile"))),
    ...option("-o", it.paths(it.get("outfile"))),
  ]);
}

/** The prefixes by which the commonest AWS cmdlets name their service. */
const AWS_REMOVAL =
  /^remove-(s3|ec2|rds|ddb|lm|iam|ecs|eks|ecr|efs|cfn|sqs|sns|sec|ssm|kms|r53|cwl|elb2?)(?=[a-z]{3})(\w+)$/;
const AZURE_REMOVAL = /^remove-az(?!context|account)(\w+)$/;

/** Azure's and AWS's cmdlets that delete a resource. There are thousands, so they are known by the form of their name. */
export function cloudCmdlet(name: string): Cmdlet | undefined {
  const [, service, noun] = AWS_REMOVAL.exec(name) ?? [];
  const resource = AZURE_REMOVAL.exec(name)?.[1];
  const words = service ? ["aws", service, `delete-${noun}`] : resource ? ["az", resource, "delete"] : undefined;
  return words && { name, parameters: "Force", changes: true, run: (it) => it.run(words) };
}

/** Cmdlets that talk to a server. */
export const SERVICE_CMDLETS: Cmdlets = {
  "Invoke-WebRequest iwr curl wget, Invoke-RestMethod irm": {
    parameters: `Uri=0 Method|CustomMethod= Body= Form= InFile= OutFile= Headers= ContentType= UseBasicParsing PassThru Resume
      UseDefaultCredentials SkipCertificateCheck SkipHttpErrorCheck SkipHeaderValidation DisableKeepAlive NoProxy
      AllowUnencryptedAuthentication FollowRelLink`,
    run: request,
  },
  "Get-AzKeyVaultSecret": {
    parameters: "VaultName=0 Name=1 AsPlainText",
    run: (it) => it.run(["az", "keyvault", "secret", it.get("asplaintext") ? "show" : "list"]),
  },
  "Get-SECSecretValue": {
    parameters: "SecretId=0",
    run: (it) => it.run(["aws", "secretsmanager", "get-secret-value"]),
  },
  "Invoke-Sqlcmd": {
    parameters: "Query=0 InputFile= ServerInstance= Database= TrustServerCertificate",
    run: (it) =>
      it.run([
        "sqlcmd",
        ...(it.get("inputfile") ? ["-i", ...it.paths(it.get("inputfile"))] : ["-Q", it.text("query")]),
      ]),
  },
};
