#!/bin/sh
# The slow checks. `make -f Makefile.emscripten test-full` runs them after the others.
set -eu

echo "The Sun against ERFA at 200,000 times in each range"
SUN_SAMPLES=200000 build/core-test/tests/unit/test_sun

echo "The model readers on 40,000 damaged files each"
for name in gltf pose obj; do MODEL_MUTATIONS=40000 build/core-test/tests/unit/test_$name; done

echo "400 shards falling"
GLASS_SHARDS=400 GLASS_SEEDS=1 build/core-test/tests/unit/test_shards

echo "Each reader fuzzed for 30 s"
make -f Makefile.emscripten fuzz SECONDS=30

if command -v micromamba >/dev/null; then
    sh tools/second-emscripten.sh
else
    echo "Skipped the build with Emscripten 4.0.9: it needs micromamba."
fi
