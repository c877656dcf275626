// `dot` and `mad` with fused multiply-adds, which lavapipe makes only where fma is written out.
// They halve the length of the chains that a CPU waits on, and a card's compiler does the same
// anyway.
#ifndef FUSED_GLSL
#define FUSED_GLSL

float fused_dot(vec2 a, vec2 b) {
    return fma(a.x, b.x, a.y * b.y);
}

float fused_dot(vec3 a, vec3 b) {
    return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z));
}

float fused_dot(vec4 a, vec4 b) {
    return fused_dot(a.xy, b.xy) + fused_dot(a.zw, b.zw);
}

#define dot fused_dot

// a * b + c, where b is a scalar.
#define DEFINE_MAD(vector)                                                                         \
    vector mad(vector a, float b, vector c) {                                                      \
        return fma(a, vector(b), c);                                                               \
    }
DEFINE_MAD(float)
DEFINE_MAD(vec2)
DEFINE_MAD(vec3)
DEFINE_MAD(vec4)

#endif
