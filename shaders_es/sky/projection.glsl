// Maps directions in the sky to the picture and back, by stereographic or orthographic projection.
//
// Directions are in the horizon frame, with +Y up. The unit in the picture is half its shorter
// side. src/scenes/sky/camera.c has the same formulas in doubles.
uniform mat3 u_view_from_horizon;
uniform mat3 u_horizon_from_j2000;
// xy: where the view's axis is in the picture; z: the scale; w: 1 if seen from outside, else 0.
uniform vec4 u_placement;
// x: there is air; y: the ground hides stars; z: the picture is a diagram. Each is 1 or 0.
// w: the ground's opacity.
uniform vec4 u_surroundings;

bool is_from_outside() {
    return u_placement.w > 0.0;
}

vec2 project(vec3 direction) {
    vec3 v = u_view_from_horizon * direction;
    return u_placement.xy + u_placement.z * v.xy / (is_from_outside() ? 1.0 : max(1.0 - v.z, 1e-6));
}

// Converts a point of the full-screen quad to the projection's plane. There, the view's axis is at
// the origin, and the directions 90 degrees from it are on the unit circle.
vec2 to_plane(vec2 screen) {
    vec2 picture = screen / vec2(u_projection[0][0], u_projection[1][1]);
    return (picture - u_placement.xy) / u_placement.z;
}

// Returns the direction for a point of that plane. If the sphere is seen from outside, this is the
// direction on its far side.
vec3 unproject(vec2 plane) {
    float square = dot(plane, plane);
    vec3 v = is_from_outside() ? vec3(plane, -sqrt(max(1.0 - square, 0.0)))
                               : vec3(2.0 * plane, square - 1.0) / (square + 1.0);
    return v * u_view_from_horizon;
}
