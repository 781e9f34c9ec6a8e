// For a shader that fills a layer of one of the relief's maps.
uniform int u_layer;
uniform float u_map_side;

// The inverse of in_map: of all places that share this texel, the one that the layer holds.
vec2 baked_place() {
    float spacing = step_of(u_layer);
    vec2 corner = u_windows[u_layer].xy / spacing;
    return (corner + mod(gl_FragCoord.xy * u_side / u_map_side - corner, u_side) - 0.5) * spacing;
}
