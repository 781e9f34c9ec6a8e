#!/bin/sh
# Builds dist/ and bin/ for `npm pack` and for an install from git. It never runs apt or sudo.
set -eu
cd "$(dirname "$0")/.."
exec >&2 # stdout belongs to npm

sh tools/setup.sh --check web
# A fresh clone has no packages yet. The outer npm's settings, such as --dry-run, must not apply to
# this install.
[ -d node_modules/esbuild ] || npm ci --ignore-scripts --dry-run=false --include=dev --no-audit --no-fund
make -j"$(getconf _NPROCESSORS_ONLN)" -f tools/wasm.mk
node tools/bundle.js
node tools/course.js
