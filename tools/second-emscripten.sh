#!/bin/sh
# Builds the site with Emscripten 4.0.9 from conda-forge, and runs the browser tests on it.
set -eu

if ! command -v micromamba >/dev/null; then
    echo "Emscripten 4.0.9 is installed by micromamba (mamba.readthedocs.io). Put that on PATH." >&2
    exit 1
fi

folder="$PWD/build/emscripten-4"
if [ ! -d "$folder/binaryen" ]; then
    echo "Installing Emscripten 4.0.9 and Binaryen 123 in $folder"
    micromamba create -q -y -p "$folder/env" --override-channels -c conda-forge emscripten=4.0.9
    # The wasm-opt in the Emscripten package is too old for Emscripten 4.0.9.
    npm install --silent --ignore-scripts --prefix "$folder/binaryen" binaryen@123
fi

export FULL=1 BUILD="$folder/web" DIST="$folder/dist"
EM_BINARYEN_ROOT="$folder/binaryen/node_modules/binaryen" \
    micromamba run -p "$folder/env" sh -ec 'emcc --version | grep -F 4.0.9; make -j2 -f tools/wasm.mk'
node tools/bundle.js
node tools/course.js
# Only the main build runs the tests of the course and of markup, and the files whose tests are all
# slow, which check hosts, other browsers and long runs.
files=$(grep -L "slowTest as test" tests/browser/*.test.js | grep -v '/course\|/markup')
node --test --test-concurrency=2 --test-reporter=spec $files
