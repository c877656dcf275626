// diorama view examples/shaders/blob.glsl --ground
#include <noise>
#include <sdf>

float ring(vec3 point) {
    point.xy = sdfTurn(point.xy, 0.5);
    return sdfTorus(point, 0.68, 0.16);
}

float drops(vec3 point) {
    float rise = 0.45 + 0.1 * sin(iTime);
    return sdfSmoothUnion(sdfSphere(point - vec3(0.0, rise, 0.0), 0.36),
                          sdfSphere(point + vec3(0.0, 0.45, 0.0), 0.55), 0.4);
}

float sdfDistance(vec3 point) {
    return sdfSmoothUnion(ring(point), drops(point), 0.15);
}

void sdfSurface(vec3 point, vec3 normal, inout SdfSurface surface) {
    float gold = smoothstep(0.02, -0.02, ring(point) - drops(point));
    vec3 stone = mix(vec3(0.02, 0.15, 0.2), vec3(0.2, 0.6, 0.55), noiseFractal(6.0 * point, 3));
    surface.baseColor = mix(stone, vec3(1.0, 0.77, 0.34), gold);
    surface.metallic = gold;
    surface.roughness = 0.25;
}
