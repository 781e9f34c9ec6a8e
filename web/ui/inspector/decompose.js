/** Decomposes an affine matrix into translation, rotation and scale. Matrices are column-major. */

/** @typedef {number[]} Vector */

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

/** @type {(v: Vector) => Vector | null} */
function unit(v) {
  const length = Math.hypot(...v);
  return length > 1e-200 ? v.map((x) => x / length) : null;
}

/**
 * Converts a rotation matrix, given as its three columns, to an axis and an angle. The angle is in
 * degrees, from 0 to 180.
 * @param {Vector[]} r
 */
function axisAndAngle(r) {
  const skew = [r[1][2] - r[2][1], r[2][0] - r[0][2], r[0][1] - r[1][0]];
  const cosine = (r[0][0] + r[1][1] + r[2][2] - 1) / 2;
  const angle = (Math.atan2(Math.hypot(...skew) / 2, cosine) * 180) / Math.PI;
  if (angle < 179) return { axis: unit(skew) ?? [0, 1, 0], angle };
  // Near 180° the antisymmetric part of the matrix approaches zero, so take the axis from the
  // symmetric part instead.
  const k = [0, 1, 2].reduce((best, i) => (r[i][i] > r[best][best] ? i : best));
  const column = [0, 1, 2].map((i) => (r[k][i] + r[i][k]) / 2 - (i === k ? cosine : 0));
  return { axis: unit(column.map((x) => (dot(column, skew) < 0 ? -x : x))) ?? [0, 1, 0], angle };
}

/**
 * Factors a matrix as translation × rotation × scale, by Gram–Schmidt orthonormalisation. A
 * reflection makes the z scale negative. A shear appears above the diagonal of the scale matrix.
 * @param {ArrayLike<number>} matrix
 */
export function decompose(matrix) {
  const [a, b, c, position] = [0, 4, 8, 12].map((at) => Array.from(matrix).slice(at, at + 3));
  const x = unit(a) ?? [1, 0, 0];
  const z = unit(cross(x, b)) ?? unit(cross(x, [0, 1, 0])) ?? [0, 0, 1];
  const axes = [x, cross(z, x), z];
  const stretch = [a, b, c].map((column) => axes.map((axis) => dot(axis, column)));
  const scale = stretch.map((column, i) => column[i]);
  const shear = Math.hypot(stretch[1][0], stretch[2][0], stretch[2][1]);
  return {
    position,
    scale,
    ...axisAndAngle(axes),
    isSheared: shear > 1e-9 * Math.hypot(...scale),
    factors: [
      [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...position, 1],
      [...axes.flatMap((axis) => [...axis, 0]), 0, 0, 0, 1],
      [...stretch.flatMap((column) => [...column, 0]), 0, 0, 0, 1],
    ],
  };
}
