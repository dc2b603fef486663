import { byName } from "../../lib/table.ts";
import { forEachName } from "./program.ts";
import { COMPOSE_OPTIONS } from "./tools.ts";

/** A program that runs the rest of its line. */
export interface Wrapper {
  /** As in `Program`. Without them, the program's own description is used. */
  options?: string;
  /** It wraps only behind one of these subcommands. */
  under?: Record<string, Wrapper>;
  /** How many operands stand before the command: a duration, a host, a container. */
  skip?: number;
  /** The command starts only after one of these words, where there is one. */
  after?: string[];
  /** With one of these options it runs nothing. */
  unless?: string[];
  /** The option whose value is a script for a shell. */
  script?: string;
  /** It joins its words and hands them to a shell. */
  joins?: boolean;
  /** The command's name is a package's, perhaps with a scope and a version. */
  packaged?: boolean;
  /** The skipped operand is an image or a service, whose entrypoint may be handed the words. */
  startsImage?: boolean;
  chdir?: string;
  /** It runs the command in folders under this one, which it picks itself. */
  inSubfolders?: boolean;
  remote?: boolean;
  /** It is another name of this program. */
  alias?: string;
}

/** For a wrapper that takes its command from an option alone. */
const ALL = 16;
const DASHES = ["--"];

const NPX: Wrapper = {
  options: "-p|--package= -c|--call= -w|--workspace= --prefix= --registry= --cache=",
  script: "--call",
  packaged: true,
};
const UV: Wrapper = {
  options: `--from= -w|--with= --with-requirements= -p|--python= --project= --directory= --env-file= --extra= --group=
    --package= --index= --spec=`,
  chdir: "--directory",
  packaged: true,
};
const CONTAINER_OPTIONS = `-e|--env= --env-file= -u|--user= -w|--workdir= -v|--volume= -p|--publish= -l|--label=
  -m|--memory= -h|--hostname= --name= --net|--network= --entrypoint= --platform= --mount= --add-host= --cpus= --gpus=
  --restart= --pull= --cap-add= --cap-drop= --device= --index= --volumes-from= --link= --shm-size= --security-opt=`;
const EXEC: Wrapper = { options: CONTAINER_OPTIONS, skip: 1, remote: true };
const IN_CONTAINER = { exec: EXEC, run: { ...EXEC, startsImage: true } };
const COMPOSE: Wrapper = { options: COMPOSE_OPTIONS, under: IN_CONTAINER };
const SHELL_MODE: Wrapper = { options: "--package= -c|--shell-mode", packaged: true };
const runs = (subcommands: string, wrapper: Wrapper = {}): Wrapper => ({
  under: forEachName({ [subcommands]: wrapper }),
});

export const WRAPPERS = byName<Wrapper>({
  "nohup builtin setsid unbuffer chronic busybox shx cross-env corepack winpty proxychains torsocks noglob nocorrect rtk":
    {},
  pn: { alias: "pnpm" },
  awscli: { alias: "aws" },
  yarnpkg: { alias: "yarn" },
  wrangler2: { alias: "wrangler" },
  kubecolor: { alias: "kubectl" },
  repeat: { skip: 1 },
  arch: { options: "-arm64 -arm64e -x86_64 -arch= -e= -d=" },
  xcrun: { options: "-sdk|--sdk= --toolchain= -f|--find", unless: ["--find"] },
  sudo: {
    options: `-u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir= -R|--chroot= -r|--role=
      -t|--type= -T|--command-timeout= -U|--other-user= -l|--list -e|--edit`,
    unless: ["--list", "--edit"],
    chdir: "--chdir",
  },
  doas: { options: "-u= -C=" },
  su: { options: "-c|--command= -s|--shell= -g|--group=", script: "--command", skip: ALL },
  runuser: { options: "-c|--command= -u|--user= -g|--group=", script: "--command" },
  env: {
    options: "-u|--unset= -C|--chdir= -S|--split-string= -P= -a|--argv0=",
    chdir: "--chdir",
    script: "--split-string",
  },
  command: { unless: ["-v", "-V"] },
  exec: { options: "-a=" },
  time: { options: "-f|--format= -o|--output=" },
  "timeout gtimeout": { options: "-s|--signal= -k|--kill-after=", skip: 1 },
  nice: { options: "-n|--adjustment=" },
  ionice: { options: "-c|--class= -n|--classdata=" },
  "chrt taskset": { skip: 1 },
  stdbuf: { options: "-i|--input= -o|--output= -e|--error=" },
  caffeinate: { options: "-t= -w=" },
  flock: { options: "-w|--wait|--timeout= -E|--conflict-exit-code= -c|--command=", script: "--command", skip: 1 },
  script: { options: "-c|--command=", script: "--command", skip: 1 },
  watch: { options: "-n|--interval= -d|--differences=? -x|--exec", joins: true },
  "strace ltrace": { options: "-o= -e= -p= -s= -u= -E= -P=" },
  "xvfb-run": { options: "-s|--server-args= -n|--server-num= -e|--error-file= -f|--auth-file=" },
  sshpass: { options: "-p= -f= -d= -P=" },
  tmux: {
    options: "-L= -S= -f=",
    under: forEachName({
      "new new-session neww new-window splitw split-window send send-keys": {
        options: "-s= -n= -t= -c= -e= -x= -y= -l= -p=",
        joins: true,
      },
    }),
  },
  screen: { options: "-S= -t= -c= -p=", unless: ["-r", "-X", "-x"] },
  git: {
    under: {
      submodule: runs("foreach", { joins: true, inSubfolders: true }),
      bisect: runs("run"),
      rebase: { options: "-x|--exec= --onto= -s|--strategy= -X|--strategy-option=", script: "--exec", skip: ALL },
    },
  },
  "npx bunx pnpx pnx": NPX,
  uvx: UV,
  npm: runs("exec x", NPX),
  pnpm: runs("exec dlx", SHELL_MODE),
  yarn: runs("exec dlx", NPX),
  bun: runs("x", NPX),
  uv: { options: UV.options, chdir: UV.chdir, under: { run: UV, tool: runs("run", UV) } },
  "poetry pipenv pdm hatch rye pipx pixi": runs("run", UV),
  "conda mamba micromamba": runs("run", { options: "-n|--name= -p|--prefix= --cwd=" }),
  "bundle rbenv pyenv asdf": runs("exec"),
  volta: runs("run", { options: "--node= --npm= --yarn= --pnpm=" }),
  direnv: runs("exec", { skip: 1 }),
  "mise fnm": runs("exec x", { after: DASHES }),
  "aws-vault": runs("exec", { after: DASHES, skip: 1 }),
  "doppler op infisical dotenvx devbox": runs("run", { options: "--command=", script: "--command", after: DASHES }),
  railway: runs("run", { options: "-s|--service= -e|--environment=" }),
  dotenv: { options: "-e= -v= -f=", after: DASHES },
  "env-cmd": { options: "-f|--file= -e|--environments= -r|--rc-file=" },
  lerna: runs("exec", { options: "--scope= --ignore= --concurrency=", joins: true }),
  nix: runs("develop shell", { after: ["-c", "--command"] }),
  "nix-shell": { options: "--command|--run=", script: "--run", skip: ALL },
  wsl: {
    options: "-d|--distribution= -u|--user= --cd= -e|--exec -l|--list --shell-type=",
    chdir: "--cd",
    joins: true,
    unless: ["--list", "--status", "--install", "--update", "--shutdown", "--export", "--import"],
  },
  ssh: {
    options: "-B= -b= -c= -D= -E= -e= -F= -I= -i= -J= -L= -l= -m= -O= -o= -P= -p= -Q= -R= -S= -W= -w=",
    skip: 1,
    joins: true,
    remote: true,
  },
  "docker podman nerdctl": {
    under: { ...IN_CONTAINER, container: { under: IN_CONTAINER }, compose: COMPOSE },
  },
  "docker-compose podman-compose": COMPOSE,
  "ddev lando": { remote: true },
  "k0s k3s microk8s": {},
  "kubectl oc": runs("exec run", { options: "-c|--container= -n|--namespace=", after: DASHES, skip: 1, remote: true }),
  heroku: runs("run", { options: "-a|--app= -r|--remote= -s|--size= -e|--env=", joins: true, remote: true }),
  "fly flyctl": {
    under: { ssh: runs("console", { options: "-a|--app= -C|--command=", script: "--command", remote: true }) },
  },
  gcloud: { under: { compute: runs("ssh", { options: "--command=", script: "--command", skip: ALL, remote: true }) } },
  vagrant: runs("ssh", { options: "-c|--command=", script: "--command", skip: 1, remote: true }),
});
