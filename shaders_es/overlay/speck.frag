// Draws one point of a point cloud as an antialiased dot with a dark outline.
const float EDGE_OPACITY = 0.3; // a dark outline keeps a pale dot visible over desert and snow

flat in vec4 v_colour;
flat in vec3 v_spot;

out vec4 o_colour;

void main() {
    // The distance is measured from the exact centre, so that a point moves smoothly between
    // pixels.
    float away = distance(gl_FragCoord.xy, v_spot.xy);
    float ink = smoothstep(-0.7, 0.7, v_spot.z - away);
    float edge = EDGE_OPACITY * clamp(1.5 * v_spot.z + 0.5 - away, 0.0, 1.0);
    o_colour = vec4(v_colour.rgb * ink, max(ink, edge)) * v_colour.a;
}
