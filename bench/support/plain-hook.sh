#!/usr/bin/env bash
# The hook that people write by hand: jq takes the command out, and grep tries one pattern after another.
command=$(jq -r '.tool_input.command // ""') || exit 1

refuse() {
  if printf '%s\n' "$command" | grep -Eq -e "$1"; then
    printf 'Refused: %s\n' "$2" >&2
    exit 2
  fi
}

refuse 'git +reset.* --hard' 'a hard reset'
refuse 'git +clean.* -[a-z]*f' 'cleaning the tree'
refuse 'git +push.* (-f|--force)( |$)' 'a forced push'
refuse 'git +push.*[ :](main|master)( |$)' 'a push to the main branch'
refuse ' --no-verify' 'skipping git hooks'
refuse 'rm +-[a-z]*r[a-z]* +(/|~)' 'deleting outside the project'
refuse '(cat|head|tail|git +add) .*(\.env|\.pem|id_rsa)( |$)' 'touching a secret'
refuse '(vercel|netlify|deploy).*prod' 'a production deploy'
refuse '(DROP|TRUNCATE) +(TABLE|DATABASE)' 'wiping data'
refuse 'curl .*(-X *(POST|PUT|PATCH|DELETE)| -d | --data)' 'writing to an API'
