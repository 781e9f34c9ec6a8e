/** The files of parameters other than `src`, as src/host/web/attach_exports.c takes them. */

/** @import { View } from "../../runtime/bindings/view.js" */
/** @import { Wasm } from "../../runtime/bindings/wasm.js" */
/** @typedef {{param: string, name: string}} Named */

/** @param {"attach" | "check_file"} action */
const withFile =
  (action) =>
  (
    /** @type {Wasm} */ wasm,
    /** @type {View} */ view,
    /** @type {Named} */ { param, name },
    /** @type {Uint8Array} */ bytes,
  ) =>
    wasm.lend(wasm.store(bytes), (file) =>
      wasm.withSettings([[param, name]], (names) =>
        wasm.c[`_tl_web_${action}`](view.address, names, file, bytes.length),
      ),
    );

/** Reads the file, which the view keeps until its parameter changes. Throws if it is a bad one. */
export const attach = withFile("attach");

/** Throws if `attach` would. */
export const checkFile = withFile("check_file");

/** @type {(wasm: Wasm, view: View, param: string) => number} */
export const maxBytes = (wasm, view, param) =>
  wasm.withText(param, (name) => wasm.c._tl_web_max_bytes(view.address, name));
