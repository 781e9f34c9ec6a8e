// Computes the corners of a quad from gl_VertexID, so that it needs no vertex buffer.
//
// Vertices 0 to 3 of a triangle strip become the corners of the square from -1 to 1.
vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}
