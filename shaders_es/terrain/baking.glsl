// For a shader that fills a layer of one of the relief's maps.
uniform int u_layer;
uniform float u_map_side;

// The inverse of in_map: of all places that share this texel, the one that the layer holds.
vec2 baked_place() {
    float spacing = step_of(u_layer);
    // What the overview does not fill is a margin on both sides of it, for filters to reach into.
    vec2 corner =
        u_layer > 0 ? u_windows[u_layer].xy / spacing : ceil(0.5 * (u_size / spacing - u_side));
    return (corner + mod(gl_FragCoord.xy * u_side / u_map_side - corner, u_side) - 0.5) * spacing;
}
