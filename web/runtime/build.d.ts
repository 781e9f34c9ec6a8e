// Type declarations for the virtual modules that tools/bundle.js generates.

declare module "tellurion:glue/*" {
  const factory: import("./bindings/wasm.js").Factory;
  export default factory;
}

declare module "tellurion:exports" {
  /** All that the scripts which load on demand import from the modules of the main script. */
  const exported: unknown[];
  export default exported;
}

declare module "tellurion:manifest" {
  /** An ID that changes whenever the code of the build changes. */
  export const build: string;
  /** For each scene, its title. */
  export const titles: Record<string, string>;
  /** The wasm module that holds each scene. The first scene is the default. */
  export const families: Record<string, string>;
  /** For each scene that has a light version, the smaller wasm module that contains it. */
  export const lightFamilies: Record<string, string>;
  /** For each scene, the parameters that need the full module instead of the light module. */
  export const fullParams: Record<string, string[]>;
  /** For each scene, the panels that load on first use. */
  export const lazyPanels: Record<string, string[]>;
  /** For each scene, the files that its first frame needs by default. */
  export const firstFiles: Record<string, string[]>;
  /** For each scene, the assets, workers and small scripts in dist/ that its single-file page holds. */
  export const sceneFiles: Record<string, string[]>;
  /** The scenes whose tables come from a file, by the extension of such a file. */
  export const sceneOfExtension: Record<string, string>;
  /** The languages that ship besides English. */
  export const languages: string[];
  /** The English texts that the script shows, by their identifiers. */
  export const englishTexts: Record<string, string>;
  /** The size in bytes of each wasm module and asset. */
  export const sizes: Record<string, number>;
  /** All that a figure file can name; see tl_figure_describe in src/formats/figure.h. */
  export const figureBuiltins: {
    name: string;
    kind: "keyword" | "constant" | "colour" | "function" | "input" | "command";
    section: string;
    help: string;
    example: string;
    signature?: string;
    block?: boolean;
    parameters?: {
      name: string;
      type: string;
      named: boolean;
      optional: boolean;
      default?: string;
      words?: string[];
    }[];
  }[];
}

declare module "*.css" {
  const sheet: CSSStyleSheet;
  export default sheet;
}

// These libraries come without type declarations.
declare module "assimpjs";
declare module "draco3dgltf/*";
declare module "gifenc";
