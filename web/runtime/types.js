/**
 * JSDoc types for the JSON that the C code writes, and for the objects that the runtime passes
 * around.
 */

/** @typedef {number | string | boolean | null | number[] | string[]} Value */
/** @typedef {Record<string, Value>} Values */
/**
 * A value that a page may give for a parameter. `null` selects the default value.
 * @typedef {Value | Date | undefined} Input
 */
/**
 * A parameter's name, and its text or `null` for the default.
 * @typedef {[string, string | null]} Setting
 */

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {string} label
 * @property {"number" | "vector" | "colour" | "switch" | "choice" | "list" | "time" | "language" | "picture" | "file" | "text" | "node" | "zone"} type
 * @property {string | null} unit
 * @property {string | null} default
 * @property {string} help
 * @property {string | null} group
 * @property {string | null} panel
 * @property {string | null} when
 * @property {string | null} [ifRefused]
 * @property {number} maxBytes the size limit for the parameter's file
 * @property {boolean} [isSurveyed] whether its file is terrain data that is read in patches
 * @property {boolean} [isAttached] whether the C code reads its file in addition to `src`
 * @property {boolean} [takesSeveral] whether its value may name several files
 * @property {number} min
 * @property {number} max
 * @property {boolean} isWhole
 * @property {boolean} [followsChoice] whether its control shows only after a particular choice
 * @property {boolean} [isPlace] whether it also takes the name of a town
 * @property {boolean} [hasSliders]
 * @property {boolean} [implies]
 * @property {boolean} [needsData]
 * @property {boolean} [listsNames] whether its text lists parameters or read-outs of the scene
 * @property {boolean} [mayBeImplied]
 * @property {number} [sliderReach]
 * @property {number} [step] the step of a slider that a file declares
 * @property {boolean} logarithmic
 * @property {string | null} [format] how the slider of a figure writes its value
 * @property {{name: string, min: number, max: number}[]} parts
 * @property {{name: string, label: string, file?: string, value?: number}[]} options
 */

/** @typedef {{name: string, label: string, when: string | null, panel: string | null, unit: string | null, style: "number" | "time-of-day" | "time-with-seconds" | "hours-minutes" | "percent" | "distance", decimals: number, isVector?: boolean, isMatrix?: boolean, partCount?: number, isOccasional?: boolean}} Readout */
/** @typedef {{name: string, label: string, unit: string, when: string | null, min: number, max: number, tick: number}} Plot */

/**
 * @typedef {object} Curve
 * @property {number} start
 * @property {number} end
 * @property {{values: Float64Array, colour?: string, isDashed?: boolean}[]} lines the lines to
 *   plot, whose values are evenly spaced in time
 * @property {{min: number, max: number, tick: number}} [range] the vertical range, which is cached
 *   when the curve is first drawn
 */

/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string} label
 * @property {Param[]} params
 * @property {string | null} momentsLabel
 * @property {string | null} observerHint what the read-outs say while there is no observer
 * @property {number} cycle the seconds that the time slider spans, in a scene without dates
 * @property {string[]} assetFiles all files in assets/ that the scene may need
 * @property {boolean} [hasLinkedFiles] whether the `src` file may link to other files
 * @property {string | null} defaultFile the file in assets/ that is loaded when `src` has no value
 * @property {number} [firstInput] if the `src` file declares further parameters, the index of the
 *   first of them
 * @property {boolean} [isTimeless] whether no frame depends on the time
 * @property {boolean} [canPan]
 * @property {string | null} scriptedCameraWhen the condition under which the camera follows a
 *   script
 * @property {Readout[]} readouts
 * @property {Plot[]} plots
 * @property {{speed: number, label: string}[]} paces
 * @property {{name: string, label: string, key: string, param: string | null}[]} actions an
 *   action is not available while its `param` is locked
 */

/**
 * @typedef {object} State
 * @property {string} scene
 * @property {number} time
 * @property {Values} params
 * @property {Record<string, {parent: string | null, local: number[], world: number[]}>} nodes
 * @property {Record<string, number | number[] | null>} readouts
 */

/**
 * @typedef {object} Asset
 * @property {number} address
 * @property {string | null} file
 * @property {string | null} preview
 * @property {string | null} param
 * @property {string | null} linked
 * @property {boolean} isEssential
 * @property {boolean} isDrape
 * @property {number} channels
 */

/** @typedef {{width: number, height: number, channels: number, pixels: Uint8Array<ArrayBuffer>}} Pixels */
/** @typedef {Pixels | ImageBitmap} Picture */

/**
 * How a request's files are fetched.
 * @typedef {object} Transfer
 * @property {AbortSignal} signal aborts when the files are no longer wanted
 * @property {RequestCache} cache
 * @property {boolean} isFirst whether these are the first files that the player loads
 */

/**
 * The picture or data file that a parameter names.
 * @typedef {object} UserFile
 * @property {string} param
 * @property {string} name
 * @property {string | null} url the URL by which a shared link can refer to the file, or null if it
 *   has none
 * @property {Blob} [blob] the contents; absent if the file is read from a server in slices
 * @property {Picture} [picture]
 * @property {boolean} [isUnsaved] whether the file holds edits that the user has not saved
 * @property {boolean} [isEdit] whether it is a new version of the file before it, and so has the
 *   same pictures
 * @property {boolean} [isDerived] whether it was unpacked from the `src` file, which thus holds it
 * @property {Uint8Array} [contents] the bytes that are still to be attached to the view
 * @property {UserFile[]} [linkedFiles] the files that it links to; a missing one has no blob
 * @property {() => Promise<[string, Blob][]>} [pack] returns the file and its linked files, to be
 *   packed into a single-file page
 * @property {import("./terrain/client.js").SurveyClient} [client]
 */

/**
 * A file that has been fetched but not yet applied, or the error with which fetching it failed.
 * @typedef {object} Arrival
 * @property {string} param
 * @property {UserFile} [file]
 * @property {Uint8Array} [bytes] the contents, if it is a data file
 * @property {Error} [error]
 */

/**
 * Adds scene-specific behaviour to a player. A family's script may export such a class as
 * `SceneExtension`. Its constructor takes the player, a function that shows an error, and the
 * player's listener.
 * @typedef {PlayerHooks & Partial<FileTableHooks>} SceneExtension
 */

/**
 * The optional `prepare` may rewrite each of the widget's calls before it is validated.
 * @typedef {(new (...parts: any[]) => SceneExtension) & {prepare?: (call: import("../element/calls.js").Call, listener: import("./player.js").Listener, scene: Description) => void}} ExtensionClass
 */

/**
 * The further members of an extension whose scene gets its tables from its file.
 * @typedef {object} FileTableHooks
 * @property {(arrival: Arrival) => Promise<Arrival>} inspect prepares a file that has been fetched
 * @property {(file: any, settings: Setting[]) => void} load gives the view a prepared file
 * @property {(view: import("./bindings/view.js").View, settings: Setting[]) => void} loadInto gives
 *   the file that is shown to another view
 * @property {() => Setting[]} savedSettings returns the settings that restore the player
 * @property {(isShownOnly?: boolean) => void} markSaved records that the text has been saved
 * @property {string | null} sharedText the file's text, if a link should hold it
 * @property {Values} paramsToShare values that replace the player's own in whatever is shared
 * @property {string | null} nameToSave a file name for the text, if no file holds the text yet
 * @property {object | null} problem the mistake in the text that is being edited
 * @property {boolean} needsConsent whether the file has GLSL that the reader has not agreed to run
 * @property {(hasSpace: boolean) => Record<string, boolean>} panelsToOpen
 * @property {(context: import("../ui/controls.js").Context, timeBar: unknown) => unknown} bars
 *   renders what stands under the picture
 * @property {(context: import("../ui/controls.js").Context) => unknown} readouts renders the panel
 * @property {(context: import("../ui/controls.js").Context) => unknown} description renders the
 *   text for screen readers
 */

/**
 * @typedef {object} PlayerHooks
 * @property {import("./terrain/clipmap-feed.js").ClipmapFeed} [terrain] opens files that are read
 *   in patches
 * @property {import("./loading/page-converter.js").PageConverter} [converter] every scene with
 *   linked files has one
 * @property {(bytes: Uint8Array) => Promise<Pixels>} [decode] decodes the picture of a parameter
 *   that has a reader of its own
 * @property {(chosen: Map<string, {name: string}>) => Setting[]} [settingsForDrop] returns extra
 *   settings to apply with dropped files; `chosen` holds the files by parameter
 * @property {() => void} [prefetch] starts other work while the first files download
 * @property {() => void} [reload] uploads its GPU resources again after they were released
 * @property {() => void} [beginFrame] runs before drawing, when `stats.resolution` is up to date
 * @property {() => void} follow runs after every change and every frame
 * @property {(inFull?: boolean) => Promise<void>} settled resolves when enough has loaded to draw
 *   and measure or, with `inFull`, when everything has loaded
 * @property {(context: import("../ui/controls.js").Context) => unknown} [overlay] renders controls
 *   over the picture
 * @property {(panel: string) => boolean} [withholds] whether a panel is left out, because what it
 *   edits is locked
 * @property {CSSStyleSheet | CSSStyleSheet[]} [sheet]
 * @property {import("./terrain/offscreen.js").Offscreen} [offscreen] if set, frames are drawn
 *   offscreen and then copied to the canvas
 * @property {(start: number, speed: number, seconds: number) => Promise<AudioBuffer | null>} [recordSound]
 *   returns the sound from a time on, or null if there is none at that speed
 * @property {number} [duration] the length in seconds of a scene that has an end
 * @property {number} [memoryBytes] the memory of any further wasm module that it runs
 * @property {() => void} [destroy]
 */

export {};
