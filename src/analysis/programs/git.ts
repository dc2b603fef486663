import type { Program, Programs } from "./program.ts";

const command = (...options: string[]): Program => ({
  options: ["-h|--help", ...options].join(" "),
  abbreviates: true,
});

const PATHSPECS = "--pathspec-from-file= --pathspec-file-nul";
const VERIFY = "--no-verify --verify";
const MERGING = "-s|--strategy= -X|--strategy-option= -S|--gpg-sign=?";
const SWITCHING = "-f|--force -d|--detach -t|--track=? --no-track --orphan= -m|--merge --conflict= -q|--quiet";
const RESTORING = "-p|--patch -2|--ours -3|--theirs -U|--unified= --inter-hunk-context= --recurse-submodules=?";

/** The commands that print history or differences take no abbreviations. */
const SHOWING: Program = {
  options: `-u|-p|--patch -s|--no-patch -U|--unified=? -n|--max-count= -S= -G= -L= -O= -I= -M=? -C=? -B=? --stat=?
    --author= --committer= --grep= --since= --until= --after= --before= --skip= --diff-filter= --output= --date=`,
};
const ADD = command(
  "-n|--dry-run -f|--force -A|--all -u|--update -p|--patch -i|--interactive -N|--intent-to-add",
  "--chmod= --refresh --renormalize",
  PATHSPECS,
);
const BLAME = command("-L= -S= -M=? -C=? --contents= --ignore-rev= --ignore-revs-file= --date= --since=");

export const GIT_PROGRAMS: Programs = {
  git: {
    options: "-C= -c= --config-env= --git-dir= --work-tree= --namespace= --attr-source= --exec-path=?",
    chdir: "-C",
    subcommands: {
      add: ADD,
      am: command(`-n|${VERIFY}`),
      annotate: BLAME,
      blame: BLAME,
      branch: command(
        "-d|--delete -D -f|--force -m|--move -M -c|-C|--copy -r|--remotes -a|--all -l|--list -t|--track=? --no-track",
        "-u|--set-upstream-to= --unset-upstream --show-current --contains= --no-contains= --merged= --no-merged=",
        "--points-at= --sort= --format= --edit-description",
      ),
      checkout: command("-b= -B=", SWITCHING, RESTORING, PATHSPECS),
      clean: command("-f|--force -n|--dry-run -i|--interactive -e|--exclude="),
      clone: command(
        "-b|--branch= -o|--origin= -c|--config= -j|--jobs= -u|--upload-pack= --depth= --filter= --reference=",
        "--template= --separate-git-dir= --shallow-since= --shallow-exclude= --bare --mirror",
      ),
      commit: command(
        `-n|${VERIFY} -a|--all -i|--include -o|--only -m|--message= -F|--file= -C|--reuse-message=`,
        "-c|--reedit-message= -t|--template= -S|--gpg-sign=? -u|--untracked-files=? --author= --date= --cleanup=",
        "--fixup= --squash= --trailer= --dry-run --short --porcelain --long --amend --allow-empty -v|--verbose",
        PATHSPECS,
      ),
      config: command("-f|--file= -t|--type= --default= --global --system --add --unset --unset-all --get --get-all"),
      diff: SHOWING,
      "filter-branch": command(),
      "filter-repo": command("--dry-run --analyze --version"),
      gc: command("--prune=?"),
      grep: command(
        "-e= -f= -A|--after-context= -B|--before-context= -C|--context= -m|--max-count= --max-depth= --threads=",
        "-h -q|--quiet -c|--count -l|--name-only|--files-with-matches -L|--files-without-match",
      ),
      init: command("-b|--initial-branch= --template= --separate-git-dir= --object-format= --ref-format= --bare"),
      log: SHOWING,
      merge: command("-m|--message= -F|--file=", VERIFY, MERGING),
      mv: command("-f|--force -n|--dry-run"),
      pull: command(VERIFY, MERGING),
      push: command(
        "-f|--force --force-with-lease=? --force-if-includes -n|--dry-run -d|--delete --branches|--all --mirror",
        "--tags --follow-tags --prune -u|--set-upstream -o|--push-option= --repo= --exec|--receive-pack=",
        "--recurse-submodules= --signed=? --porcelain --progress --atomic --thin -v|--verbose",
        VERIFY,
      ),
      rebase: command("--onto= -x|--exec= --continue --abort --skip --root", VERIFY, MERGING),
      reflog: command("-n|--dry-run --expire= --expire-unreachable="),
      remote: command("-t|--track= -m|--master= --mirror=? --push"),
      reset: command("--hard --soft --mixed --merge --keep", PATHSPECS),
      restore: command("-s|--source= -S|--staged -W|--worktree -m|--merge --conflict=", RESTORING, PATHSPECS),
      "rev-parse": { options: "--abbrev-ref=? --short=?" },
      rm: command("-f|--force -n|--dry-run -r --cached", PATHSPECS),
      show: SHOWING,
      stage: ADD,
      stash: command("-m|--message= -u|--include-untracked -a|--all -p|--patch", PATHSPECS),
      subtree: command("-P|--prefix= -m|--message= -b|--branch= --annotate= --onto="),
      switch: command("-c|--create= -C|--force-create= --discard-changes", SWITCHING),
      "symbolic-ref": command("-q|--quiet --short -d|--delete -m="),
      tag: command("-m|--message= -F|--file= -u|--local-user= -d|--delete -l|--list -v|--verify"),
      worktree: command("-f|--force -b= -B= -d|--detach --reason= --expire="),
    },
  },
};
