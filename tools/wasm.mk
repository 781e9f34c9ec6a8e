# Builds the wasm modules. Makefile.emscripten runs this file after it has installed the tools.
BUILD ?= build/web

# Debian's Emscripten finds its JavaScript parser only under Debian's own Node.js.
export NODE_PATH := $(NODE_PATH):/usr/share/nodejs

FAMILIES := $(sort $(shell sed -n 's/^TL_.*SCENE([a-z]*, \([a-z_]*\), .*)/\1/p' src/scenes/scenes.def))

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
# SATELLITES and GRAPH use wasm SIMD. Only the modules that need them link them, so that the other
# modules also run in browsers without SIMD.
SATELLITES := $(wildcard src/sim/sgp4/*.c src/formats/catalogue/*.c)
GLASS := $(wildcard src/sim/glass/*.c)
GRAPH := src/scenes/orrery/graph.c
FIGURE := $(wildcard src/formats/figure/*.c src/scenes/figure/*.c src/scenes/figure/*/*.c)
# The loop that evaluates a figure's formulas uses wasm SIMD too.
EVALUATOR := $(wildcard src/formats/figure/execute.c)
CORE := $(filter-out %image.c src/scenes/scene.c $(GRAPH) $(FIGURE),\
          $(wildcard src/base/*.c src/sim/*.c src/formats/*.c src/formats/system/*.c src/formats/terrain/*.c \
                     src/scenes/*.c src/scenes/*/*.c src/scenes/*/*/*.c src/view/*.c)) \
        src/host/web/exports.c src/host/web/state_exports.c src/host/web/loading_exports.c \
        src/host/web/place_host.c
# These files replace parts of the C library with smaller code.
LIBC := $(addprefix src/host/web/libc/,memory.c printf.c text.c)
MATH := src/host/web/libc/math.c
MODELS := $(wildcard src/formats/model/*.c) src/host/web/linked_file_exports.c
FILM := $(wildcard src/formats/film/*.c) $(GLASS)
PBR := $(wildcard src/render/pbr/*.c) src/host/web/model_exports.c
TERRAIN := src/host/web/clipmap_exports.c src/host/web/terrain_exports.c
SURVEY := src/formats/terrain/height_image.c src/formats/stb_image.c src/host/web/survey_exports.c
PLACES := src/host/web/place_exports.c
FAMILY := $(CORE) $(filter-out $(PBR) src/render/passes.c,$(wildcard src/render/*.c src/render/*/*.c)) src/host/web/control_exports.c \
          src/host/web/render_exports.c $(LIBC)

# Every supported browser has these instructions.
FEATURES := -mbulk-memory -mnontrapping-fptoint -msign-ext
FOR_SIZE := -Oz -flto
# emcc turns inlining off under -Os, so -finline-functions turns it on again.
BALANCED := -Os -flto -finline-functions
# Link-time optimisation would optimise for size, so this leaves it out.
FOR_SPEED := -O3 -fno-math-errno
OPTIMISE := $(FOR_SIZE)
COMPILE = -std=c11 $(OPTIMISE) $(FEATURES) -DNDEBUG -ffp-contract=off -Wall -Wextra -Wconversion -Wshadow \
          -Wno-missing-field-initializers -Isrc -isystem $(BUILD)/include -MMD -MP
LINK := $(FOR_SIZE) $(FEATURES) --no-entry -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sTOTAL_STACK=262144 \
        -sINITIAL_MEMORY=2097152 -sMEMORY_GROWTH_GEOMETRIC_STEP=0.02
WITH_GLUE := -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sTEXTDECODER=2 \
             -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile -sDYNAMIC_EXECUTION=0 \
             --js-library src/host/web/place_host.js --js-library src/host/web/libc/library.js
WITH_GL := --js-library src/host/web/label_text.js -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=GL \
           -sENVIRONMENT=web -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 \
           -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0

# Besides the exports of src/host/web/, JavaScript calls these functions directly.
comma := ,
EXPORTED = -sEXPORTED_FUNCTIONS=_malloc,_free$(subst $() ,,$(CALLED:%=$(comma)_%))
$(FAMILIES:%=$(BUILD)/%.mjs): CALLED += tl_view_act tl_view_drag tl_view_pan tl_view_zoom tl_view_click \
  tl_view_select tl_view_grab tl_view_move_held tl_view_release tl_view_jump tl_view_set_pace tl_series_steps \
  tl_view_shown_time tl_view_find_zone tl_picture_rows tl_edits_destroy tl_edits_begin_frame
$(BUILD)/mars.mjs $(BUILD)/film.mjs: CALLED += tl_offscreen_begin tl_offscreen_end tl_picture_look_for_colour

.PHONY: modules
.SECONDARY:
.SUFFIXES:
modules: $(FAMILIES:%=$(BUILD)/%.mjs) $(BUILD)/core.mjs $(BUILD)/survey.wasm $(BUILD)/places.wasm

# Links the headers of cglm and stb into one folder. The system's other headers would clash with
# Emscripten's, so the system's include folder cannot be used.
$(BUILD)/include: tools/wasm.mk
	@mkdir -p $@ && touch $@
	@for folder in /usr/include /usr/local/include /opt/homebrew/include; do \
	  for library in cglm stb; do \
	    if [ -e $$folder/$$library ]; then ln -sfn $$folder/$$library $@/$$library; fi; \
	  done; \
	done

# The inner loops are compiled for speed.
$(call objects,$(SATELLITES) $(GRAPH) $(EVALUATOR)): OPTIMISE := $(FOR_SPEED) -msimd128
$(call objects,src/sim/landscape.c src/sim/noise.c src/formats/terrain/raster.c src/formats/terrain/store.c \
  $(GLASS)): OPTIMISE := $(FOR_SPEED)
# These files do much work in each frame, or for each number of a large file.
BUSY := $(addprefix src/base/,mat4.c polygon.c quat.c scan.c) \
  $(addprefix src/sim/,ball.c moon.c passes.c planets.c spline.c teme.c) $(wildcard src/sim/sound/*.c) \
  $(addprefix src/formats/,model/play.c model/pose.c plain_text.c stb_image.c terrain/chunks.c) \
  $(wildcard src/formats/json_*er.c src/formats/system/*.c) \
  $(filter-out $(GRAPH),$(wildcard $(patsubst %,src/scenes/%/*.c,earth/satellites film mars orrery terrain))) \
  $(addprefix src/scenes/figure/drawing/,geometry.c shapes.c) src/render/pbr/draws.c $(wildcard src/render/terrain/*.c)
$(call objects,$(BUSY)): OPTIMISE := $(BALANCED)
# A module has only one thread, and Clang 14 cannot link a thread-local variable without threads.
$(call objects,src/formats/stb_image.c): FEATURES += -D_Thread_local=
# A function that replaces one of the C library's must not take part in link-time optimisation.
$(call objects,$(LIBC) $(MATH)): OPTIMISE := -Oz -fno-builtin

$(BUILD)/%.o: %.c tools/wasm.mk | $(BUILD)/include
	@mkdir -p $(@D)
	@echo "emcc $<"
	@emcc $(COMPILE) -DTL_WITHOUT_HELP -c $< -o $@

# Only core.wasm holds the help texts, so the files that have any are compiled a second time.
HAS_HELP := $(filter-out $(EVALUATOR),$(FIGURE)) $(shell grep -rl 'const tl_param .*\[\]' src --include=*.c)
with_help = $(call objects,$(filter-out $(HAS_HELP),$(1)) $(addprefix with-help/,$(filter $(HAS_HELP),$(1))))
$(BUILD)/with-help/%.o: %.c tools/wasm.mk | $(BUILD)/include
	@mkdir -p $(@D)
	@echo "emcc $<"
	@emcc $(COMPILE) -c $< -o $@

$(BUILD)/family/%.o: src/scenes/scene.c tools/wasm.mk | $(BUILD)/include
	@mkdir -p $(@D)
	@emcc $(COMPILE) -DTL_FAMILY='"$*"' -c $< -o $@

# A family's table of render passes follows from the parts that its scenes name in scenes.def.
parts = $(shell sed -n 's/^TL_.*SCENE([a-z]*, $(1), \(.*\))/\1 |/p' src/scenes/scenes.def) 0
$(BUILD)/passes/%.o: src/render/passes.c src/scenes/scenes.def tools/wasm.mk | $(BUILD)/include
	@mkdir -p $(@D)
	@emcc $(COMPILE) -DTL_FAMILY_PARTS='$(call parts,$*)' -c $< -o $@

$(BUILD)/shaders.o: shaders_es $(wildcard shaders_es/* shaders_es/*/*) tools/shaders.cmake | $(BUILD)/include
	@cmake -DOUTPUT=$(@:.o=.c) -P tools/shaders.cmake
	@emcc $(COMPILE) -c $(@:.o=.c) -o $@

$(FAMILIES:%=$(BUILD)/%.mjs): $(BUILD)/%.mjs: $(BUILD)/family/%.o $(BUILD)/passes/%.o $(call objects,$(FAMILY)) $(BUILD)/shaders.o
	@echo "emcc -o $@"
	@emcc $(LINK) $(WITH_GLUE) $(EXPORTED) $(WITH_GL) $^ -o $@

modules_of = $(1:%=$(BUILD)/%.mjs)
# These scenes seldom allocate, so they use an allocator that is 3 KB smaller than the default one.
$(call modules_of,earth orrery sky pivot model figure figure_full): LINK += -sMALLOC=emmalloc
# These scenes integrate nothing, so they can use the browser's elementary functions.
$(call modules_of,earth earth_full orrery sky model figure figure_full): $(call objects,$(MATH))
$(BUILD)/earth_full.mjs: $(call objects,$(SATELLITES))
$(BUILD)/orrery.mjs: $(call objects,$(GRAPH))
$(BUILD)/model.mjs: $(call objects,$(MODELS) $(PBR))
$(BUILD)/figure.mjs $(BUILD)/figure_full.mjs: $(call objects,$(FIGURE) $(wildcard src/host/web/figure_*.c))
$(BUILD)/mars.mjs: $(call objects,$(TERRAIN))
$(BUILD)/film.mjs: $(call objects,$(MODELS) $(PBR) $(TERRAIN) $(FILM) $(wildcard src/sim/sound/*.c) \
                     src/host/web/film_exports.c src/host/web/sound_exports.c)

$(BUILD)/core.mjs: $(call with_help,$(CORE) $(LIBC) $(SATELLITES) $(GRAPH) $(SURVEY) $(MODELS) $(FILM) src/scenes/scene.c \
                     src/formats/image.c src/host/web/image_exports.c $(PLACES) \
                     src/host/web/catalogue_exports.c src/host/web/clipmap_exports.c \
                     $(FIGURE) $(wildcard src/host/web/builtins_exports.c))
	@echo "emcc -o $@"
	@emcc $(LINK) $(WITH_GLUE) $(EXPORTED) $^ -o $@

$(BUILD)/survey.wasm: $(call objects,$(SURVEY))
$(BUILD)/places.wasm: $(call objects,$(PLACES))
$(BUILD)/survey.wasm $(BUILD)/places.wasm: $(call objects,src/host/web/exports.c $(filter src/base/% src/sim/% src/formats/%,$(CORE)))
	@echo "emcc -o $@"
	@emcc $(LINK) -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free $^ -o $@

# A module without glue replaces only the functions that need no JavaScript.
$(addprefix $(BUILD)/,survey.wasm places.wasm $(addsuffix -bench.wasm,glass ephemeris figure graph)): \
  $(call objects,src/host/web/libc/memory.c)

# For tests/node/printf.test.js.
$(BUILD)/printf-test.mjs: $(call objects,$(LIBC)) src/host/web/libc/library.js
	@emcc $(LINK) $(WITH_GLUE) -sEXPORTED_FUNCTIONS=_malloc,_free,_vsnprintf,_strstr $(filter %.o,$^) -o $@

# For tests/bench/glass.js.
$(BUILD)/glass-bench.wasm: $(call objects,tests/bench/glass_driver.c $(GLASS) $(wildcard src/base/*.c))
	@emcc $(LINK) -sSTANDALONE_WASM $^ -o $@

# For tests/bench/ephemeris.js.
$(BUILD)/ephemeris-bench.wasm: $(call objects,tests/bench/ephemeris_driver.c src/base/mat4.c \
                                 $(patsubst %,src/sim/%.c,ephemeris magnitude moon planet_rotation planets sun timescale))
	@emcc $(LINK) -sSTANDALONE_WASM $^ -o $@

# For tests/bench/figure.js.
$(BUILD)/figure-bench.wasm: $(call objects,$(filter-out src/scenes/%,$(FIGURE)) \
    tests/bench/figure_driver.c $(wildcard src/base/*.c) src/formats/time_text.c \
    $(patsubst %,src/sim/%.c,calendar kepler timescale))
	@emcc $(LINK) -sSTANDALONE_WASM $^ -o $@

# For tests/bench/graph.js.
$(BUILD)/graph-bench.wasm: $(call objects,tests/bench/graph_driver.c $(GRAPH) src/scenes/orrery/sweep.c \
                             src/scenes/orrery/true_orbit.c $(wildcard src/sim/*.c) \
                             $(wildcard src/base/*.c src/formats/json*.c src/formats/system/*.c) src/formats/plain_text.c)
	@emcc $(LINK) -sSTANDALONE_WASM $^ -o $@

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
