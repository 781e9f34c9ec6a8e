// Bakes the terrain's albedo texture.
//
// The texture holds the square root of the albedo, so that 8 bits are precise enough for dark
// ground.
#include "relief.glsl"

#include "baking.glsl"
#include "colour.glsl"
#include "noise.glsl"

#include "mars_colour.glsl"

uniform highp sampler2DArray u_slopes;

out vec4 o_colour;

void main() {
    vec2 place = baked_place();
    float size = step_of(u_layer) * u_side / u_map_side;
    o_colour = vec4(SOIL, 0.0);
    if (is_in_model(place, 32.0 * step_of(u_layer)))
        o_colour = mars_colour(place, height_at(u_layer, place),
                               90.0 * textureLod(u_slopes, in_map(u_layer, place), 0.0).z, size);
    o_colour.rgb = sqrt(o_colour.rgb);
}
