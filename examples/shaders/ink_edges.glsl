// 1 where the scene's depth or its normals break.
void mainImage(out vec4 edge, in vec2 place) {
    ivec2 pixel = ivec2(place);
    float depth = texelFetch(iChannel0, pixel, 0).x;
    vec3 normal = texelFetch(iChannel1, pixel, 0).xyz;
    edge = vec4(0.0);
    for (int axis = 0; axis < 2; axis++) {
        ivec2 along = ivec2(axis, 1 - axis);
        float bend = texelFetch(iChannel0, pixel + along, 0).x +
                     texelFetch(iChannel0, pixel - along, 0).x - 2.0 * depth;
        float turn = distance(normal, texelFetch(iChannel1, pixel + along, 0).xyz);
        edge.x = max(edge.x, float(abs(bend) > 0.05 * depth || turn > 0.5));
    }
}
