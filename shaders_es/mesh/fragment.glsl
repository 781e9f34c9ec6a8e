// The inputs and textures that the fragment shaders of a mesh share.
uniform sampler2D u_texture;
uniform sampler2D u_second_texture;
uniform samplerCube u_skybox;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;

out vec4 o_colour;

// A picture's first row is its top, so v is flipped. Its colours are stored premultiplied by alpha,
// and the result has that undone.
vec4 sample_picture(sampler2D picture, vec2 uv) {
    uv.y = 1.0 - uv.y;
    vec4 texel = u_mip_level < 0.0 ? texture(picture, uv) : textureLod(picture, uv, u_mip_level);
    return vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
}

vec4 texture_at(vec2 uv) {
    return sample_picture(u_texture, uv);
}

vec4 second_texture_at(vec2 uv) {
    return sample_picture(u_second_texture, uv);
}
