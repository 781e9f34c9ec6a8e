// The attributes of a mesh, and the transform of a vertex from model space to clip space.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_colour;
out float v_divisor;
out vec2 v_cell;
flat out vec3 v_corner;
out mat2x3 v_front_light;
out mat2x3 v_back_light;

void transform_vertex() {
    vec4 world = u_model * vec4(a_position, 1.0);
    v_corner = v_position = world.xyz / world.w;
    // The inverse transpose transforms the whole tangent plane, so the model matrix may even be
    // projective. For an affine matrix this is the usual normal matrix times the normal.
    v_normal = normalize((u_normal_transform * vec4(a_normal, -dot(a_normal, a_position))).xyz);
    gl_Position = u_projection * u_view * world;
    if (u_depth_bias > 0.0)
        gl_Position = nearer(gl_Position, u_depth_bias * u_pixel);

    // The GPU interpolates with perspective correction. For `affine: true`, multiplying by w here
    // and dividing by the interpolated w for each pixel undoes that correction.
    v_divisor = u_is_affine ? gl_Position.w : 1.0;
    v_uv = a_uv * u_tiles * v_divisor;
    v_colour = a_colour * v_divisor;

    // For the wireframe: a triangle's edges lie where x, y or x + y of v_cell is a whole number.
    int index = gl_VertexID - u_first_vertex;
    v_cell = u_row_length > 0 ? vec2(index % u_row_length, index / u_row_length)
                              : vec2(index % 3 == 1, index % 3 == 2);

    // Gouraud shading lights the vertices, and interpolates the result.
    v_front_light = v_back_light = mat2x3(0.0);
    if (u_shading == PER_VERTEX) {
        v_front_light = light_at(v_position, v_normal);
        v_back_light = light_at(v_position, -v_normal);
    }
}
