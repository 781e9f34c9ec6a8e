// Helpers for shaders that bake (precompute) one clipmap level of a terrain texture.
uniform int u_layer;
uniform float u_map_side;

// Returns the terrain position of the current texel; this is the inverse of in_map. The textures
// wrap around, so many positions map to the same texel. The result is the position that lies inside
// the level's current window.
vec2 baked_place() {
    float spacing = step_of(u_layer);
    // Layer 0 may not fill its texture. The unused part is split into a margin on each side, which
    // texture filtering can read.
    vec2 corner =
        u_layer > 0 ? u_windows[u_layer].xy / spacing : ceil(0.5 * (u_size / spacing - u_side));
    return (corner + mod(gl_FragCoord.xy * u_side / u_map_side - corner, u_side) - 0.5) * spacing;
}
