// Shows a cube map as the far surroundings, by the direction of each pixel's ray.
#include "frame.glsl"

#include "world.glsl"

uniform samplerCube u_skybox;

in vec2 v_screen;

out vec4 o_colour;

void main() {
    // The camera matrix's rows for x, y and w map a direction to the screen, so their inverse maps
    // it back. A parallel projection sees only one direction, and is given a narrow perspective
    // instead.
    mat4 rows = transpose(u_projection * u_view);
    mat3 to_screen = u_eye_place.w > 0.0
                         ? mat3(rows[0].xyz, rows[1].xyz, rows[3].xyz)
                         : mat3(mat2x3(rows[0].xyz, rows[1].xyz) * 3.0 / length(rows[1].xyz));
    if (u_eye_place.w == 0.0)
        to_screen[2] = -u_eye_place.xyz;
    o_colour = vec4(texture(u_skybox, vec3(v_screen, 1.0) * inverse(to_screen)).rgb, 1.0);
}
