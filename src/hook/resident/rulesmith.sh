# shellcheck shell=sh
# Runs one hook call. It asks the resident process, and on any doubt starts a fresh one.
#
# A hook entry reads this file with `.`, with its path in $r and the hook's arguments in "$@". It exits with the
# answer. It returns only when Node could not answer, and the entry then blocks the call.

# Of the variables that this file sets, none must be exported.
unset runtime folder server slot number input reader timer writer late first out err last

# Node starts three times slower when it has extra certificates to load, and a little when it resolves links.
run_fresh() {
  [ -s "$runtime/rulesmith.cjs" ] || return 1
  NODE_EXTRA_CA_CERTS='' node --preserve-symlinks-main "$runtime/rulesmith.cjs" hook "$@"
}

# Whether this user's resident process is running, on this machine and in this sandbox.
find_server() {
  [ -O "$folder" ] && read -r server <"$folder/pid" && kill -0 "$server" || return
  [ -e /proc/self/ns/mnt ] || return 0
  [ "/proc/$server/cwd" -ef "$folder/$server" ] && [ "/proc/$server/ns/mnt" -ef /proc/self/ns/mnt ]
}

# Takes a free pair of pipes. `set -C` lets only one call create the claim. The server frees it afterwards.
claim_slot() {
  number=0
  while slot=$folder/$server/$number && [ -p "$slot.reply" ]; do
    set -C
    echo $$ >"$slot.claim" && set +C && return
    set +C
    number=$((number + 1))
  done
  return 1
}

# Every five seconds, ends the reading of stdin and interrupts the wait for a reply.
watch_time() {
  trap 'kill -9 $!; wait; exit' TERM
  while :; do
    sleep 5 &
    wait $!
    { read -r reader && read -r reader && read -r last || kill "$reader"; } <"$slot.claim"
    kill -ALRM $$ || exit
  done
}

# The payload and the environment go through a pipe, so neither is ever on disk.
send_request() {
  [ -p "$slot.request" ] || return
  printf '\0%s' "RULESMITH_BEGIN=$$" "$PWD" "$*" "$input" ''
  exec env -0 "RULESMITH_END=$$"
}

# Reads the reply. Only a whole one that names this call counts. Opening a pipe for writing too keeps the opening
# from blocking, and closing that end again makes the server's death an end of file.
ask_server() {
  command exec 4<>"$slot.reply" 5<"$slot.reply" 4<&- || return
  send_request "$@" 4<>"$slot.request" >"$slot.request" 3<&- 4<&- 5<&- &
  writer=$!
  # Outside its POSIX mode, bash goes on reading after a signal.
  set -- ${BASH_VERSION:+-t5} -r
  IFS='' read "$@" first <&5 && [ "$first" = $$ ] &&
    IFS='' read "$@" out <&5 && IFS='' read "$@" err <&5 && IFS='' read "$@" last <&5 &&
    { [ "$last" = "$$ 0" ] || [ "$last" = "$$ 2" ]; } && return
  # The next call replaces a server that has stopped answering.
  [ -z "$late" ] || true >"$folder/pid"
  kill -9 "$writer"
  return 1
}

# Sets $input, and succeeds if the server answered.
try_server() {
  trap late=1 ALRM
  watch_time </dev/null >/dev/null &
  timer=$!
  # A variable cannot hold a NUL. Its stand-in is as invalid in JSON, so such a payload is still refused.
  input=$(
    LC_ALL=C tr '\0' '\1' <&3 &
    echo $! >>"$slot.claim"
    wait $! && echo read >>"$slot.claim"
  ) || input=
  [ -n "$input" ] && [ ${#input} -le 65536 ] && ask_server "$@" || last=
  kill "$timer"
  wait
  [ -n "$last" ]
}

case $r in
  /* | ?:*) runtime=${r%/*} ;;
  *) runtime=$PWD/${r%/*} ;;
esac
folder=${XDG_CACHE_HOME:-$HOME/.cache}/rulesmith/resident-1$runtime

if [ "$RULESMITH_RESIDENT" = 0 ] || [ -n "$ZSH_VERSION" ] || [ -t 0 ] || ! command -v node >/dev/null; then
  run_fresh "$@"
elif ! find_server 2>/dev/null; then
  RULESMITH_RESIDENT=start run_fresh "$@"
elif ! { cd -P . && claim_slot && command exec 3<&0; } 2>/dev/null; then
  run_fresh "$@"
elif try_server "$@" 2>/dev/null; then
  printf %b "$out"
  printf %b "$err" >&2
  exit "${last#* }"
else
  # The server may have logged this call already. The log knows a second entry for it by this name.
  printf %s "$input" | RULESMITH_REQUEST=$server-$$ run_fresh "$@" 3<&- 5<&-
fi
case $? in
  0) exit 0 ;;
  2) exit 2 ;;
esac
