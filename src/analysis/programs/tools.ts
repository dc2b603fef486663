import { byName } from "../../lib/table.ts";
import type { Program } from "./program.ts";

export const COMPOSE_OPTIONS = `-f|--file= -p|--project-name= --env-file= --profile= --project-directory= --ansi=
  --progress= --parallel=`;

const REMOVING: Program = { options: "-v|--volumes" };

/** Package managers, container tools and interpreters: the programs through which others are run. */
export const TOOL_PROGRAMS = byName<Program>({
  npm: {
    subcommands: {},
    chdir: "--prefix",
    options: `-C|--prefix= -w|--workspace= -ws|--workspaces -g|--global -D|--save-dev -E|--save-exact -f|--force
      -y|--yes -s|--silent --registry= --loglevel= --tag= --access= --otp= --userconfig= --cache= --omit= --include=`,
  },
  pnpm: {
    subcommands: {},
    chdir: "--dir",
    options: `-C|--prefix|--dir= -F|--filter= -r|--recursive -w|--workspace-root -g|--global -D|--save-dev
      --reporter= --loglevel= --registry= --tag= --access= --otp= --workspace-concurrency=`,
  },
  yarn: { subcommands: {}, chdir: "--cwd", options: "--cwd= -D|--dev --registry= --tag= --access= --otp=" },
  bun: {
    subcommands: {},
    chdir: "--cwd",
    options: "--cwd= -F|--filter= -e|--eval= -p|--print= -g|--global --env-file=",
  },
  "make gmake": {
    chdir: "--directory",
    options:
      "-C|--directory= -f|--makefile|--file= -I|--include-dir= -o= -W= -j|--jobs=? -n|--just-print|--recon|--dry-run",
  },
  "docker podman nerdctl": {
    subcommands: { rm: REMOVING },
    options: "-H|--host= -c|--context= --config= -l|--log-level= --tlscacert= --tlscert= --tlskey=",
  },
  "docker-compose podman-compose": { subcommands: { down: REMOVING, rm: REMOVING }, options: COMPOSE_OPTIONS },
  "kubectl oc": {
    subcommands: {},
    options: `-n|--namespace= --context= --cluster= --kubeconfig= --user= -s|--server= --token= --as= --as-group=
      --request-timeout= --cache-dir= --certificate-authority= --client-certificate= --client-key= -v|--v=`,
  },
  gh: {
    subcommands: {
      api: {
        options: `-X|--method= -f|--raw-field= -F|--field= -H|--header= -q|--jq= -t|--template= -p|--preview= --cache=
          --hostname=`,
      },
      pr: { options: "-d|--delete-branch" },
      workflow: { options: "-f|--raw-field= -F|--field= -r|--ref=" },
      repo: { options: "-b|--branch= -s|--source= --visibility=" },
    },
    options: "-R|--repo= -b|--body= -t|--title= -F|--body-file= --input= --notes-file= -d|--desc=",
  },
  python: { stopsAtOperand: true, options: "-c= -m= -W= -X=" },
  node: {
    stopsAtOperand: true,
    options: "-pe|-e|--eval= -p|--print= -r|--require= --import= --loader= --input-type= --env-file= --run=",
  },
  tsx: { stopsAtOperand: true, options: "-e|--eval= -p|--print= --env-file= --tsconfig=" },
  ruby: { stopsAtOperand: true, options: "-e= -r= -I= -i=?" },
  perl: { stopsAtOperand: true, options: "-E|-e= -I= -M=? -m=? -F=? -i=?" },
  php: { stopsAtOperand: true, options: "-r= -d= -c=" },
});
