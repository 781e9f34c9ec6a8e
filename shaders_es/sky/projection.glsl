// Maps directions in the sky to the picture and back, by stereographic or orthographic projection.
//
// Directions are in the horizon frame, with +Y up. The unit in the picture is half its shorter
// side. src/scenes/sky/camera.c has the same formulas in doubles.
uniform mat3 u_view_from_horizon;
uniform mat3 u_horizon_from_j2000;
uniform vec4 u_placement; // the view's axis in the picture, the scale, and 1 if seen from outside
uniform vec4 u_surroundings; // each is 1 or 0: there is air, there is ground, it is a diagram

bool is_from_outside() {
    return u_placement.w > 0.0;
}

vec2 project(vec3 direction) {
    vec3 v = u_view_from_horizon * direction;
    return u_placement.xy + u_placement.z * v.xy / (is_from_outside() ? 1.0 : max(1.0 - v.z, 1e-6));
}

// Converts a point of the full-screen quad to the projection's plane, where the unit is its scale.
vec2 to_plane(vec2 screen) {
    vec2 picture = screen / vec2(u_projection[0][0], u_projection[1][1]);
    return (picture - u_placement.xy) / u_placement.z;
}

// Seen from outside, the result is on the far side of the sphere.
vec3 unproject(vec2 plane) {
    float square = dot(plane, plane);
    vec3 v = is_from_outside() ? vec3(plane, -sqrt(max(1.0 - square, 0.0)))
                               : vec3(2.0 * plane, square - 1.0) / (square + 1.0);
    return v * u_view_from_horizon;
}
