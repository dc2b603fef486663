import { byName } from "../../lib/table.ts";
import type { Program } from "./program.ts";

const CONTEXT = "-A|--after-context= -B|--before-context= -C|--context= -m|--max-count=";
const SEARCH = `${CONTEXT} -e|--regexp= -f|--file= -q|--silent|--quiet -c|--count -l|--files-with-matches`;
const TARGET = "-t|--target-directory= -T|--no-target-directory -n|--no-clobber -S|--suffix= -f|--force";

/** Programs that read, write or delete the files they are given. */
export const FILE_PROGRAMS = byName<Program>({
  rm: { options: "-r|-R|--recursive -f|--force", abbreviates: true },
  cp: { options: `${TARGET} -r|-R|--recursive -a|--archive --update=?` },
  mv: { options: TARGET },
  ln: { options: `${TARGET} -s|--symbolic` },
  install: { options: `${TARGET} -m|--mode= -o|--owner= -g|--group= -d|--directory` },
  tee: { options: "-a|--append" },
  sponge: { options: "-a|--append" },
  truncate: { options: "-s|--size= -r|--reference=" },
  shred: { options: "-n|--iterations= -s|--size= -u|--remove=?" },
  "mkfifo mknod": { options: "-m|--mode=" },
  touch: { options: "-d|--date= -r|--reference= -t=" },
  mkdir: { options: "-m|--mode= -p|--parents" },
  mktemp: { options: "-d|--directory -p= --tmpdir=? --suffix=" },
  rsync: {
    options: `-n|--dry-run -r|--recursive -a|--archive -e|--rsh= -f|--filter= -T|--temp-dir= -B|--block-size= --exclude=
      --include= --exclude-from= --include-from= --files-from= --rsync-path= --backup-dir= --link-dest= --compare-dest=
      --chmod= --chown= --log-file= --password-file= --port= --timeout= --bwlimit= --max-size= --min-size= --suffix=`,
  },
  scp: { options: "-r|--recursive -c= -D= -F= -i= -J= -l= -o= -P= -S= -X=" },
  "grep egrep fgrep zgrep ggrep ugrep": {
    options: `${SEARCH} -L|--files-without-match -r|-R|--recursive -d|--directories= -D|--devices= -i|--ignore-case
      --include= --exclude= --exclude-dir= --exclude-from= --label=`,
  },
  rg: {
    options: `${SEARCH} --files-without-match --count-matches --files --iglob|-g|--glob= -t|--type= -T|--type-not=
      -r|--replace= -d|--max-depth= -j|--threads= -M|--max-columns= -E|--encoding= --color= --colors= --sort= --sortr=
      --type-add= --ignore-file= --max-filesize= --pre= --engine=`,
  },
  "ag ack": { options: `${CONTEXT} -c|--count -l|--files-with-matches -G= -g= --ignore= --ignore-dir=` },
  "sed gsed": { options: "-e|--expression= -f|--file= -I|-i|--in-place=? -l|--line-length=" },
  "awk gawk mawk nawk": {
    options: "-F|--field-separator= -v|--assign= -f|--file= -e|--source= -i|--include=",
  },
  jq: { options: "-f|--from-file --indent= -L= -n|--null-input" },
  yq: { options: "-i|--inplace -o|--output-format= -p|--input-format= -I|--indent=" },
  "head tail": { options: "-n|--lines= -c|--bytes=" },
  cut: { options: "-d|--delimiter= -f|--fields= -c|--characters= -b|--bytes=" },
  sort: { options: "-o|--output= -k|--key= -t|--field-separator= -S|--buffer-size= -T|--temporary-directory=" },
  diff: { options: "-q|--brief -x|--exclude= -X|--exclude-from= -I|--ignore-matching-lines= -L|--label= -U= -C=" },
  base64: { options: "-w|--wrap= -o|--output= -b=" },
  patch: { options: "-i|--input= -p|--strip= -d|--directory= -o|--output= --dry-run" },
  tar: {
    options: "-f|--file= -C|--directory= -c|--create -x|--extract -T|--files-from= -X|--exclude-from= --exclude=",
  },
  unzip: { options: "-d= -P=" },
  "gzip bzip2 xz": { options: "-c|--stdout -k|--keep -l|--list -t|--test -S|--suffix= -T|--threads=" },
  openssl: { subcommands: {}, singleDash: true, options: "-in= -out= -keyout= -passin= -passout= -inform= -outform=" },
  "gpg gpg2 age": {
    options:
      "-o|--output= -d|--decrypt -r|--recipient= -u|--local-user= --identity= --homedir= --passphrase= --passphrase-file= --cipher-algo=",
  },
  "ssh-keygen": { options: "-a= -b= -C= -f= -m= -N= -P= -t=" },
  "fd fdfind": {
    options: "-e|--extension= -t|--type= -E|--exclude= -d|--max-depth= -g|--glob -S|--size= --search-path=",
  },
});
