// Computes the built-in textures, and the faces of a cube map.
//
// The numbers of the patterns are those of tl_pattern in src/scenes/meshes.h.
const float PI = 3.14159265;
const int CHECKER = 1, BRICKS = 2, UV_CHART = 3, LETTER = 4, LEVEL_COLOURS = 5;
const int LANDSCAPE = 6, CUBE_FACES = 7;

uniform sampler2D u_texture; // the picture that a cube map is made from, if it has no pattern
uniform int u_pattern;
uniform int u_level;
uniform int u_face; // in OpenGL's order: +X, -X, +Y, -Y, +Z, -Z; negative for a flat texture

in vec2 v_screen;

out vec4 o_colour;

vec3 hue(float turns) {
    return clamp(abs(fract(turns + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
}

float checker(vec2 p) {
    return mod(floor(p.x) + floor(p.y), 2.0);
}

vec3 bricks(vec2 uv) {
    vec2 p = vec2(4.0 * uv.x + 0.5 * floor(8.0 * uv.y), 8.0 * uv.y);
    vec2 to_edge = abs(p - round(p)) * vec2(2.0, 1.0);
    float shade = fract(7.3 * sin(dot(mod(floor(p), vec2(4.0, 8.0)), vec2(12.9, 4.1))));
    vec3 brick = mix(vec3(0.6, 0.22, 0.15), vec3(0.8, 0.42, 0.26), shade);
    return min(to_edge.x, to_edge.y) < 0.07 ? vec3(0.84, 0.81, 0.75) : brick;
}

// Draws an F, which has no symmetry and so shows any rotation or reflection. The coloured border
// shows how the edges wrap. Each number in ROWS is the bit mask of one row of texels.
vec3 letter(vec2 uv) {
    const int ROWS[8] = int[](0, 4, 4, 4, 28, 4, 60, 0);
    ivec2 texel = ivec2(8.0 * uv);
    if ((ROWS[texel.y] >> texel.x & 1) == 1)
        return vec3(0.13, 0.16, 0.25);
    bool is_border = texel.x % 7 == 0 || texel.y % 7 == 0;
    vec2 outward = uv - 0.5;
    return is_border ? 0.3 + 0.65 * hue(atan(outward.y, outward.x) / (2.0 * PI))
                     : vec3(0.96, 0.94, 0.88);
}

vec3 landscape(vec3 direction) {
    float around = atan(direction.x, direction.z);
    float ridge = 0.075 + 0.035 * sin(3.0 * around) + 0.03 * abs(sin(4.0 * around + 1.0)) +
                  0.008 * sin(23.0 * around);
    vec3 haze = vec3(0.8, 0.87, 0.94);
    float sun = distance(direction, normalize(vec3(-0.5, 0.55, 0.67)));
    vec3 sky = mix(haze, vec3(0.18, 0.42, 0.85), sqrt(max(direction.y, 0.0))) +
               vec3(1.0, 0.9, 0.6) * (smoothstep(0.08, 0.07, sun) + 0.4 * exp(-5.0 * sun));
    vec3 hills = mix(vec3(0.52, 0.62, 0.7), vec3(0.28, 0.38, 0.52), direction.y / ridge);
    vec2 ground = direction.xz / min(direction.y, -1e-3);
    vec2 waves = clamp(sin(PI * ground) / (PI * fwidth(ground)), -1.0, 1.0);
    vec3 fields = mix(vec3(0.3, 0.5, 0.24), vec3(0.72, 0.7, 0.36), 0.5 + 0.5 * waves.x * waves.y);
    fields = mix(vec3(0.56, 0.66, 0.66), fields, smoothstep(0.0, 0.3, -direction.y));
    return mix(direction.y < 0.0 ? fields : hills, sky,
               smoothstep(-0.002, 0.002, direction.y - ridge));
}

// Returns a picture's colour in the direction d. A picture of about 4:3 is a cross of six faces
// whose middle one is toward -Z, and any other is an equirectangular panorama.
vec3 picture(vec3 d) {
    vec2 size = vec2(textureSize(u_texture, 0));
    vec2 uv = vec2(0.5 + atan(d.x, -d.z) / (2.0 * PI), acos(normalize(d).y) / PI);
    if (3.0 * size.x < 4.5 * size.y && 3.0 * size.x > 3.5 * size.y) {
        vec2 places[6] =
            vec2[](vec2(2.0 + d.z, -d.y), vec2(-2.0 - d.z, -d.y), vec2(d.x, -2.0 - d.z),
                   vec2(d.x, 2.0 + d.z), vec2(4.0 - d.x, -d.y), vec2(d.x, -d.y));
        uv = (places[u_face] + 3.0) / vec2(8.0, 6.0);
    }
    return textureLod(u_texture, uv, 0.0).rgb;
}

// The point on the cube that a texel of the face stands for (OpenGL ES 3.0, table 3.21).
vec3 on_cube(float s, float t) {
    vec3 faces[6] = vec3[](vec3(1.0, -t, -s), vec3(-1.0, -t, s), vec3(s, 1.0, t), vec3(s, -1.0, -t),
                           vec3(s, -t, 1.0), vec3(-s, -t, -1.0));
    return faces[max(u_face, 0)];
}

void main() {
    vec2 uv = vec2(0.5 + 0.5 * v_screen.x, 0.5 - 0.5 * v_screen.y); // The first row is the top.
    vec3 point = on_cube(v_screen.x, v_screen.y);
    vec3 colour;
    if (u_pattern == CHECKER)
        colour = mix(vec3(0.16, 0.18, 0.24), vec3(0.94), checker(8.0 * uv));
    else if (u_pattern == BRICKS)
        colour = bricks(uv);
    else if (u_pattern == UV_CHART)
        colour = vec3(0.15 + 0.85 * uv, 0.45) * (1.0 - 0.22 * checker(8.0 * uv));
    else if (u_pattern == LETTER)
        colour = letter(uv);
    else if (u_pattern == LEVEL_COLOURS)
        colour = 0.2 + 0.8 * hue(float(u_level) / 9.0);
    else if (u_pattern == LANDSCAPE)
        colour = landscape(normalize(point));
    else if (u_pattern == CUBE_FACES)
        colour = (0.25 + 0.65 * hue(float(u_face / 2) / 3.0 + 0.5 * float(u_face % 2))) *
                 (1.0 - 0.15 * checker(4.0 * v_screen));
    else
        colour = picture(point);
    o_colour = vec4(colour, 1.0);
}
