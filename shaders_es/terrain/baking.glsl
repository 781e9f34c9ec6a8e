// Helpers for shaders that bake (precompute) one clipmap level of a terrain texture.
uniform int u_layer;
uniform float u_map_side;

// Returns the terrain position of this texel, which is the inverse of in_map. The textures wrap
// around, so many positions share a texel; this is the one that the level holds now.
vec2 baked_place() {
    float spacing = step_of(u_layer);
    // The unused part of the overview's texture is split into a margin on both sides, for texture
    // filtering to read.
    vec2 corner =
        u_layer > 0 ? u_windows[u_layer].xy / spacing : ceil(0.5 * (u_size / spacing - u_side));
    return (corner + mod(gl_FragCoord.xy * u_side / u_map_side - corner, u_side) - 0.5) * spacing;
}
