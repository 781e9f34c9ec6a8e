// Packs and unpacks the velocity buffer, which motion blur and depth of field read.
//
// A texel holds how far the pixel moved while the shutter was open, in units of the picture's
// shorter side, and the pixel's distance. They fit in four bytes, so no float render target is
// needed.
const float LONGEST_SMEAR = 0.125;
const float NEAREST_LOG = -10.0;
const float LOG_RANGE = 20.0;

uniform highp sampler2D u_motion;

// Storing the square root gives slow motion more precision.
vec2 pack_velocity(vec2 velocity) {
    vec2 share = velocity / max(length(velocity), LONGEST_SMEAR);
    return (127.0 + 127.0 * sign(share) * sqrt(abs(share))) / 255.0;
}

vec2 velocity_of(vec4 texel) {
    vec2 root = (255.0 * texel.xy - 127.0) / 127.0;
    return LONGEST_SMEAR * root * abs(root);
}

vec4 pack_motion(vec4 now, vec4 before, float distance) {
    vec2 velocity = 0.5 * u_shape * (now.xy / now.w - before.xy / max(before.w, 1e-4));
    float steps = 255.0 * clamp((log2(distance) - NEAREST_LOG) / LOG_RANGE, 0.0, 1.0);
    return vec4(pack_velocity(velocity), floor(steps) / 255.0, fract(steps));
}

float distance_of(vec4 texel) {
    return exp2(NEAREST_LOG + LOG_RANGE * (texel.z + texel.w / 255.0));
}

// Packed values cannot be filtered, so this reads the nearest texel.
vec4 motion_at(vec2 uv) {
    ivec2 size = textureSize(u_motion, 0);
    return texelFetch(u_motion, clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1), 0);
}
