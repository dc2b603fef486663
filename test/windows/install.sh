#!/bin/sh
# Installs what `npm run test:windows` needs on Debian: PowerShell, Node for Windows, and wine to run that.
set -eu
tools=$(cd "$(dirname "$0")" && pwd)/node_modules

micromamba create --yes --quiet --prefix "$tools/pwsh" --channel conda-forge powershell
CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$tools/w64" --platform win-64 --channel conda-forge nodejs=20
if ! command -v wine >/dev/null; then
  [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
  $sudo apt-get update --quiet
  $sudo apt-get install --yes --quiet --no-install-recommends wine wine64
fi
