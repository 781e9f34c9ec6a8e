/** Writes the small glTF files of the lessons, with their data embedded. */

/** @typedef {(rows: number[][], isWhole?: boolean) => number} AddAccessor */

/**
 * The text of a .gltf file.
 * @param {(accessor: AddAccessor) => object} describe gives all but the data, which it adds by rows
 */
export function gltf(describe) {
  /** @type {Record<"buffers" | "bufferViews" | "accessors", object[]>} */
  const data = { buffers: [], bufferViews: [], accessors: [] };
  const described = describe((rows, isWhole) => {
    const bytes = Buffer.from(new (isWhole ? Uint16Array : Float32Array)(rows.flat()).buffer);
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    const index = data.buffers.push({ byteLength: bytes.length, uri }) - 1;
    const columns = rows[0].map((_, i) => rows.map((row) => Math.fround(row[i])));
    data.bufferViews.push({ buffer: index, byteLength: bytes.length });
    data.accessors.push({
      bufferView: index,
      componentType: isWhole ? 5123 : 5126,
      count: rows.length,
      type: { 1: "SCALAR", 16: "MAT4" }[columns.length] ?? `VEC${columns.length}`,
      min: columns.map((column) => Math.min(...column)),
      max: columns.map((column) => Math.max(...column)),
    });
    return index;
  });
  return JSON.stringify({ asset: { version: "2.0" }, ...described, ...data });
}

/**
 * Makes a surface of revolution about +Y. Each face has vertices of its own, so that it can have
 * its own colour.
 * @param {{radius: number, y: number, slope: number}[]} outline upward; the slope is the normal's
 * @param {number} sides
 */
export function lathe(outline, sides) {
  const corners = outline.flatMap(({ radius, y, slope }) =>
    Array.from({ length: 2 * sides }, (_, corner) => {
      const angle = (Math.ceil(corner / 2) * 2 * Math.PI) / sides;
      const [x, z] = [Math.sin(angle), Math.cos(angle)];
      return {
        side: corner >> 1,
        position: [radius * x, y, radius * z],
        normal: [Math.cos(slope) * x, Math.sin(slope), Math.cos(slope) * z],
      };
    }),
  );
  const indices = corners.flatMap((_, here) => {
    const below = here - 2 * sides;
    return below > 0 && here % 2 ? [below - 1, below, here, below - 1, here, here - 1] : [];
  });
  return { corners, indices: indices.map((index) => [index]) };
}
