/* The built-in matrices and quaternions. As in GLSL, a matrix lists its components column by
 * column. The projections are those of the OpenGL 2.1 specification, section 2.11.2. */
#include "formats/figure/builtins.h"

static int element(const value *m, int column, int row) {
    return m->at[column * m->rows + row];
}

int tell_gather(compiler *c, const value *parts, int out[16]) {
    int count = 0;
    for (int i = 0; i < parts->list.capacity; i++) {
        value part = tell_convert(c, &parts->list.items[i], TYPE_ANY, NULL, "a component");
        for (int k = 0; k < size_of(&part); k++, count++)
            out[tl_min(count, 15)] = part.at[k];
    }
    return count;
}

void tell_fail_size(compiler *c, const value *parts, int expected, int found) {
    span at = parts->list.items[0].source->at;
    span last = parts->list.items[parts->list.capacity - 1].source->at;
    if (at.line > 0 && last.line > 0)
        at.length = (int)(last.start - at.start) + last.length;
    tl_error *error = tell_fail(c, at, "expected %d numbers, but found %d.", expected, found);
    if (found > expected)
        tell_hint_decimal_comma(at, error);
}

/* A single number fills the diagonal. A single matrix is cut, or extended with the identity. */
static value matrix(compiler *c, const value *parts, int size) {
    const value *first = parts->list.items;
    value result = tell_shaped(size, size);
    int count = tell_gather(c, parts, result.at);
    if (!c->has_failed && parts->list.capacity == 1 && first->rows == first->columns) {
        for (int i = 0; i < size * size; i++) {
            int column = i / size;
            int row = i % size;
            int diagonal = count == 1 ? first->at[0] : R_ONE;
            result.at[i] = column < first->rows && row < first->rows ? element(first, column, row)
                           : column == row                           ? diagonal
                                                                     : R_ZERO;
        }
    } else if (count != size * size) {
        tell_fail_size(c, parts, size * size, count);
    }
    return result;
}

/* A vector counts as a column on the right of a matrix, and as a row on its left. Transforms are
 * mostly zeros and ones, so terms with a constant 0 are left out to save instructions. */
value tell_matrix_product(compiler *c, const value *a, const value *b) {
    int size = a->rows;
    int rows = a->columns > 1 ? size : 1;
    value result = tell_shaped(size, tl_min(a->columns, b->columns));
    bool drops_zeros = c->drops_zeros;
    c->drops_zeros = true;
    for (int i = 0; i < size_of(&result); i++) {
        for (int k = 0; k < size; k++) {
            int term =
                tell_emit(c, OP_MULTIPLY, a->at[k * rows + i % rows], element(b, i / rows, k));
            result.at[i] = tell_emit(c, OP_ADD, result.at[i], term);
        }
    }
    c->drops_zeros = drops_zeros;
    return result;
}

static value transpose(compiler *c, const value *m, int variant) {
    (void)c, (void)variant;
    value result = *m;
    for (int i = 0; i < size_of(m); i++)
        result.at[i] = element(m, i % m->rows, i / m->rows);
    return result;
}

static value outer_product(compiler *c, const value *arguments, int variant) {
    (void)variant;
    int size = arguments[0].rows;
    value result = tell_shaped(size, size);
    if (size != arguments[1].rows)
        tell_fail_in_builtin(c);
    for (int i = 0; i < size * size && !c->has_failed; i++)
        result.at[i] =
            tell_emit(c, OP_MULTIPLY, arguments[0].at[i % size], arguments[1].at[i / size]);
    return result;
}

static value componentwise_product(compiler *c, const value *arguments, int variant) {
    (void)variant;
    return tell_map(c, OP_MULTIPLY, &arguments[0], &arguments[1]);
}

/* A number scales all three axes, and a vec2 leaves z as it is. */
static value scale_factors(compiler *c, const value *v, int variant) {
    (void)c, (void)variant;
    int x = v->at[0];
    return v->rows > 2
               ? *v
               : (value){NUMBERS, 3, 1, .at = {x, v->at[v->rows - 1], v->rows == 1 ? x : R_ONE}};
}

/* ---- Determinant and inverse, by Laplace expansion ---- */

// NOLINTBEGIN(misc-no-recursion): each level has one row less.
static value determinant(compiler *c, const value *m, int variant);

/* Returns the signed determinant of the matrix without one column and one row. */
static int cofactor(compiler *c, const value *m, int column, int row) {
    value minor = tell_shaped(m->rows - 1, m->rows - 1);
    for (int i = 0, count = 0; i < size_of(m); i++)
        if (i / m->rows != column && i % m->rows != row)
            minor.at[count++] = m->at[i];
    int r = determinant(c, &minor, 0).at[0];
    return (column + row) % 2 ? tell_emit(c, OP_SUBTRACT, R_ZERO, r) : r;
}

static value determinant(compiler *c, const value *m, int variant) {
    (void)variant;
    int sum = m->rows == 1 ? m->at[0] : R_ZERO;
    for (int row = 0; row < m->rows && m->rows > 1; row++)
        sum = tell_emit(c, OP_ADD, sum,
                        tell_emit(c, OP_MULTIPLY, m->at[row], cofactor(c, m, 0, row)));
    return tell_scalar(NUMBERS, sum);
}
// NOLINTEND(misc-no-recursion)

static value adjugate(compiler *c, const value *m, int variant) {
    (void)variant;
    value result = *m;
    for (int i = 0; i < size_of(m); i++)
        result.at[i] = cofactor(c, m, i % m->rows, i / m->rows);
    return result;
}

#define SAMPLE "mat2(1, 2, 3, 4)"
#define MOVED(matrix) "transform(" matrix ", vec3(1, 1, -2))"

/* clang-format off */
const builtin tell_matrices[] = {
#define SECTION "Matrices"
    IN_C("mat2", "parts: any...", matrix, 2, "A 2 × 2 matrix, column by column", SAMPLE "[1]"),
    IN_C("mat3", "parts: any...", matrix, 3,
         "A 3 × 3 matrix, column by column, or the upper left of a mat4", "mat3(scale(2))[0]"),
    IN_C("mat4", "parts: any...", matrix, 4,
         "A 4 × 4 matrix, column by column; mat4(1) is the identity", "mat4(1)[3]"),
    IN_C("transpose", "m: matrix", transpose, 0, "Swaps rows and columns",
         "transpose(" SAMPLE ")[0]"),
    IN_C("determinant", "m: matrix", determinant, 0, "The determinant", "determinant(" SAMPLE ")"),
    {"inverse", "m: matrix", HELP("The inverse matrix", "inverse(" SAMPLE ")[0]"),
     "_adjugate(m) / determinant(m)", .variant = DROPS_ZEROS},
    IN_C("outerProduct", "column: numbers, row: numbers", outer_product, 0,
         "The matrix of a column times a row", "outerProduct(vec2(1, 2), vec2(3, 4))[0]"),
    IN_C("matrixCompMult", "a: matrix, b: matrix", componentwise_product, 0,
         "Multiplies two matrices component by component",
         "matrixCompMult(" SAMPLE ", mat2(2))[1]"),
    {"_adjugate", "m", .compile = adjugate},
#undef SECTION

#define SECTION "Transforms"
    FORMULA("translate", "v: point", "mat4(1,0,0,0, 0,1,0,0, 0,0,1,0, v,1)",
            "The mat4 that moves by a vector", MOVED("translate(vec3(2, 0, 0))")),
    {"rotate", "angle: number, axis: vec3 = vec3(0, 0, 1)",
     HELP("The mat4 that turns anticlockwise about an axis that points at the viewer",
          MOVED("rotate(90 * deg, vec3(0, 1, 0))")),
     "_rodrigues(normalize(axis), cos(angle), sin(angle))", .variant = DROPS_ZEROS},
    FORMULA("scale", "v: numbers", "_diagonal(_three(v))",
            "The mat4 that scales by a number, or by a vector along the axes",
            MOVED("scale(vec3(2, 1, 1))")),
    FORMULA("look_at", "eye: vec3, target: vec3, up: vec3 = vec3(0, 1, 0)",
            "_view(normalize(cross(target - eye, up)), normalize(eye - target)) * translate(-eye)",
            "The view matrix of a camera at the eye",
            MOVED("look_at(vec3(0, 0, 5), vec3(0), vec3(0, 1, 0))")),
    {"perspective", "fovy: number, aspect: number, near: number, far: number",
     HELP("The perspective projection with a vertical field of view in radians",
          MOVED("perspective(60 * deg, 1.5, 1, 10)")),
     "_symmetric(near * tan(fovy / 2) * vec2(aspect, 1), near, far)", .variant = ANGLE_OF_VIEW},
    FORMULA("frustum", "l: number, r: number, b: number, t: number, n: number, f: number",
            "mat4(2*n/(r-l),0,0,0, 0,2*n/(t-b),0,0, (r+l)/(r-l),(t+b)/(t-b),(f+n)/(n-f),-1, "
            "0,0,2*f*n/(n-f),0)",
            "The perspective projection from left, right, bottom, top, near and far",
            MOVED("frustum(-1, 1, -1, 1, 1, 10)")),
    FORMULA("ortho", "l: number, r: number, b: number, t: number, n: number, f: number",
            "mat4(2/(r-l),0,0,0, 0,2/(t-b),0,0, 0,0,2/(n-f),0, "
            "(r+l)/(l-r),(t+b)/(b-t),(f+n)/(n-f),1)",
            "The orthographic projection from left, right, bottom, top, near and far",
            MOVED("ortho(-2, 2, -2, 2, 1, 10)")),
    FORMULA("transform", "m: mat4, p: point", "_divided(m * vec4(p, 1))",
            "Applies a mat4 to a point, and divides by w", MOVED("scale(2)")),
    {"_rodrigues", "k, c, s", NULL,
     "mat4(mat3(c) + s * mat3(0,k.z,-k.y, -k.z,0,k.x, k.y,-k.x,0) + (1 - c) * outerProduct(k, k))"},
    {"_three", "v", .compile = scale_factors},
    {"_diagonal", "v: vec3", NULL, "mat4(mat3(v.x,0,0, 0,v.y,0, 0,0,v.z))"},
    {"_view", "right, back", NULL, "mat4(transpose(mat3(right, cross(back, right), back)))"},
    {"_symmetric", "h, n, f", NULL, "frustum(-h.x, h.x, -h.y, h.y, n, f)"},
    {"_divided", "p", NULL, "p.xyz / p.w"},
#undef SECTION

#define SECTION "Quaternions"
#define QUARTER "quaternion(90 * deg, vec3(0, 1, 0))"
    FORMULA("quaternion", "angle: number, axis: vec3",
            "vec4(normalize(axis) * sin(angle / 2), cos(angle / 2))",
            "The unit quaternion of a rotation, as a vec4 with the real part in w", QUARTER),
    FORMULA("quaternion_product", "a: vec4, b: vec4",
            "vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz))",
            "The rotation b followed by a", "quaternion_product(" QUARTER ", " QUARTER ")"),
    FORMULA("quaternion_matrix", "q: vec4", "_from_unit(normalize(q).xyz, normalize(q).w)",
            "The mat4 of a quaternion's rotation", MOVED("quaternion_matrix(" QUARTER ")")),
    FORMULA("slerp", "a: numbers, b: numbers, s: number",
            "_slerp(a, b, s, 2 * atan(distance(a, b), length(a + b)))",
            "Turns at a steady rate from one unit vector or quaternion to another; negate b if "
            "that is the long way round", "slerp(vec4(0, 0, 0, 1), " QUARTER ", 0.5)"),
    {"_from_unit", "v, w", NULL, "mat4(mat3(2*w*w - 1) + 2*w * mat3(0,v.z,-v.y, -v.z,0,v.x, "
                                 "v.y,-v.x,0) + 2 * outerProduct(v, v))"},
    {"_slerp", "a, b, s, angle", NULL,
     "angle == 0 ? a : (a * sin((1 - s) * angle) + b * sin(s * angle)) / sin(angle)"},
    {0},
};
/* clang-format on */
