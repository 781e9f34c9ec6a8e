// The uniform block that all PBR draws share: matrices, lights, shadows and exposure.
//
// Shading happens in "PBR space". It has the world's axes, its origin at the camera, and the radius
// of the scene's bounding sphere as its unit. The layout matches src/render/pbr/pbr_pass.h.
precision highp int;
precision highp sampler2D;
precision highp samplerCube;

layout(std140) uniform Shot {
    mat4 u_to_clip;
    mat4 u_to_clip_before; // u_to_clip at the moment when the shutter opened
    mat4 u_to_direction;   // maps (x, y, 1) on the screen to a view direction
    mat4 u_to_shadow[6];
    vec4 u_lights[4];        // a point light's position and 1, or the direction to a light and 0
    vec4 u_light_colours[4]; // rgb is the colour, and w the light's radius
    vec3 u_eye;              // the origin, except in a mirror's reflection
    float u_gain;            // exposure: scales light to the stored value
    vec3 u_sun;              // the Sun's direction, in the sky's own axes
    float u_ground;          // the height of the sky's ground plane
    vec3 u_centre;           // the centre of the scene's bounding sphere
    float u_sun_disc;        // 1 to draw the Sun's disc, or 0 while the sky is baked
    vec2 u_sky_turn;         // the cosine and sine of the sky's rotation about the vertical
    float u_sky_gain;
    float u_headroom; // the light that a stored value of 1 represents
    float u_shadow_near;
    float u_shadow_far;
    float u_shadow_texel; // a shadow texel's width; for a point light, at a distance of 1
    float u_sky_shadow;   // the fraction of the sky's light that a shadow removes from a floor
    float u_diffuse_share;
    float u_specular_share;
    vec2 u_shape; // the picture's width and height, divided by its shorter side
    int u_light_count;
    int u_shadow_views;
    int u_stage;
    bool u_has_horizon; // terrain reaches the horizon, so the sky draws no ground
};

const float PI = 3.14159265;
// Samples are clamped to this value. With multisampling, a single very bright sample would dominate
// its pixel and make edges jagged.
const float BRIGHTEST = 48.0;

vec3 in_sky_axes(vec3 v) {
    return vec3(u_sky_turn.x * v.x - u_sky_turn.y * v.z, v.y,
                u_sky_turn.y * v.x + u_sky_turn.x * v.z);
}
