// The shaders of surfaces that are shown in display values: unlit, baked and sky.
import { fogTo, IN_FRONT, MOST_LAMPS, SRGB, TONE_MAPS } from "./shading.ts";

const VARYINGS = /* glsl */ `
varying vec3 vViewPosition;
varying vec3 vOffset; // From the camera, in the world's axes.
varying vec3 vViewNormal;
varying vec4 vUvs;
varying vec4 vTint;`;

export const VERTEX = /* glsl */ `
${VARYINGS}
#include <common>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#ifndef USE_UV1
attribute vec2 uv1;
#endif
uniform float swell, pixelWidth, pixelScale;
uniform vec2 room; // The heights of the floor and the ceiling.

void main() {
    #include <beginnormal_vertex>
    #include <morphnormal_vertex>
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <begin_vertex>
    #include <morphtarget_vertex>
    #include <skinning_vertex>
    transformed += swell * objectNormal;
    #include <project_vertex>
    vViewPosition = -mvPosition.xyz;
    vOffset = mvPosition.xyz * mat3(viewMatrix);
    vViewNormal = normalMatrix * objectNormal;
    vUvs = vec4(uv, uv1);
    vTint = vec4(1.0);
    #ifdef USE_COLOR_ALPHA
    vTint = color;
    #endif
    gl_PointSize = pixelWidth * pixelScale;
    ${IN_FRONT}
    #ifdef STANDING
    // What is past the floor or the ceiling takes the depth at which the view crosses them.
    vec2 limits = room - cameraPosition.y;
    if (limits.x < 0.0 && limits.y > 0.0 && vOffset.y != 0.0) {
        float share = max(clamp(vOffset.y, limits.x, limits.y) / vOffset.y, 0.5);
        vec4 crossing = projectionMatrix * vec4(mvPosition.xyz * share * 0.998, 1.0);
        gl_Position.z = crossing.z / crossing.w * gl_Position.w;
    }
    #endif
}`;

const SKY = /* glsl */ `
vec2 boxCoordinates(vec3 direction) {
    vec3 size = abs(direction);
    float largest = max3(size);
    int axis = size.x == largest ? 0 : size.y == largest ? 1 : 2;
    float side = sign(direction[axis]);
    vec2 across = axis == 0 ? vec2(direction.z * side, -direction.y)
                : axis == 1 ? vec2(direction.x, -direction.z * side)
                            : vec2(-direction.x * side, -direction.y);
    float margin = 0.5 / float(textureSize(baseMap, 0).x);
    vec2 at = clamp(0.5 + 0.5 * across / largest, margin, 1.0 - margin);
    return vec2(at.x, (at.y + float(2 * axis) + float(side < 0.0)) / 6.0);
}

vec2 panoramaCoordinates(vec3 direction) {
    vec3 forward = vec3(0.0, 0.0, -1.0) * mat3(viewMatrix);
    float run = length(direction.xz);
    run = mix(max(dot(direction.xz, forward.xz), 0.3 * run), run, saturate(2.0 * abs(forward.y)));
    return vec2(fract(atan(-direction.z, direction.x + 1e-20) / PI2), -direction.y / max(run, 1e-20));
}

vec3 skyColor(vec3 direction) {
    #if defined(SKY_BOX)
    vec2 at = boxCoordinates(direction);
    #elif defined(SKY_PANORAMA)
    vec2 at = panoramaCoordinates(direction);
    #else
    vec2 at = normalize(direction * vec3(1.0, 3.0, 1.0)).xz;
    #endif
    vec3 color = textureLod(baseMap, (baseMatrix * vec3(at, 1.0)).xy, 0.0).rgb;
    #if defined(SKY_LAYERS) && defined(HAS_GLOW_MAP)
    vec4 front = textureLod(glowMap, (glowMatrix * vec3(at, 1.0)).xy, 0.0);
    color = mix(color, front.rgb, front.a);
    #endif
    return color;
}`;

const BAKED = /* glsl */ `
uniform sampler2D lightmap, lightTable, palette, styles;
uniform int lightmapLayers, lampCount;
uniform float lightmapScale, lightOffset, tableDepth;
uniform vec3 fixedLight, fixedSun, fixedToward;
uniform vec4 lampPlaces[${MOST_LAMPS}], lampAxes[${MOST_LAMPS}], lampColors[${MOST_LAMPS}];

vec3 lightmapLight() {
    vec3 sum = vec3(0.0);
    vec2 at = saturate(vUvs.zw);
    for (int layer = 0; layer < lightmapLayers; layer++) {
        vec4 texel = textureLod(lightmap, vec2(at.x, (at.y + float(layer)) / float(lightmapLayers)), 0.0);
        sum += texel.rgb * texelFetch(styles, ivec2(texel.a * 255.0 + 0.5, 0), 0).rgb;
    }
    return sum * lightmapScale;
}

vec3 lampLight(int index, vec3 normal) {
    vec4 place = lampPlaces[index], axis = lampAxes[index], color = lampColors[index];
    if (place.w < 0.0) {
        return color.rgb * max(dot(normal, -axis.xyz), 0.0);
    }
    vec3 toward = place.xyz - cameraPosition - vOffset;
    float reach = place.w > 0.0 ? max(1.0 - dot(toward, toward) / pow2(place.w), 0.0) : 1.0;
    toward = normalize(toward);
    float cone = saturate((dot(-toward, axis.xyz) - axis.w) / max(color.w - axis.w, 1e-4));
    return color.rgb * max(dot(normal, toward), 0.0) * reach * cone * cone;
}

vec3 bakedColor(vec3 color, vec3 viewNormal) {
    vec3 normal = viewNormal * mat3(viewMatrix);
    vec3 light = fixedLight + fixedSun * max(dot(normal, fixedToward), 0.0);
    #ifdef HAS_LIGHTMAP
    light *= lightmapLight();
    #endif
    light += lightOffset;
    for (int index = 0; index < lampCount; index++) {
        light += lampLight(index, normal);
    }
    float row = 1.0 - average(light);
    #ifdef HAS_LIGHT_TABLE
    light = texture(lightTable, vec2(average(light) + 1e-4, vViewPosition.z / tableDepth)).rgb;
    row = (light.r * 255.0 + 0.5) / float(textureSize(palette, 0).y);
    #endif
    #ifdef HAS_PALETTE
    return texture(palette, vec2((color.r * 255.0 + 0.5) / float(textureSize(palette, 0).x), row)).rgb;
    #else
    return color * light;
    #endif
}`;

export const FRAGMENT = /* glsl */ `
${VARYINGS}
#include <common>
uniform sampler2D baseMap, glowMap;
uniform mat3 baseMatrix, glowMatrix;
uniform vec4 baseColor, fog, warp;
uniform vec3 glowColor, backdropColor;
uniform float cutoff, phase;
const float SHARPENING = -0.6; // In mip levels. Square texels get no anisotropic filter.
${SRGB}
${TONE_MAPS}
${SKY}
${BAKED}

vec2 movedCoordinates(vec3 viewNormal) {
    vec2 at = vUvs.xy;
    #ifdef CHROME
    vec3 toward = normalize(-vViewPosition);
    vec3 down = normalize(cross(toward, vec3(1.0, 0.0, 0.0)));
    at = 0.5 + 0.5 * vec2(dot(viewNormal, cross(down, toward)), dot(viewNormal, down));
    #endif
    return at + warp.xy * sin((at * warp.zw).yx + phase);
}

// Linear.
vec4 surfaceColor() {
    vec3 flatNormal = cross(dFdx(vViewPosition), dFdy(vViewPosition));
    vec3 normal = dot(vViewNormal, vViewNormal) > 0.0 ? vViewNormal * (gl_FrontFacing ? 1.0 : -1.0)
                                                      : flatNormal;
    normal = dot(normal, normal) > 0.0 ? normalize(normal) : vec3(0.0, 0.0, 1.0);
    vec4 uvs = vec4(movedCoordinates(normal), vUvs.zw);
    vec4 factor = baseColor * vTint;
    vec4 texel = vec4(1.0);
    vec3 glow = vec3(1.0);
    #ifdef HAS_BASE_MAP
    texel = texture(baseMap, (baseMatrix * vec3(uvs.BASE_UV, 1.0)).xy, SHARPENING);
    #endif
    #ifdef HAS_GLOW_MAP
    glow = texture(glowMap, (glowMatrix * vec3(uvs.GLOW_UV, 1.0)).xy, SHARPENING).rgb;
    #endif
    #ifdef BAKED
    vec3 color = bakedColor(texel.rgb * encoded(factor.rgb), normal) + glow * encoded(glowColor);
    return vec4(decoded(min(color, 1.0)), texel.a * factor.a);
    #else
    return vec4(min(texel.rgb * factor.rgb + glow * glowColor, 1.0), texel.a * factor.a);
    #endif
}

void main() {
    #if defined(SKY_NONE)
    gl_FragColor = surfaceColor();
    if (gl_FragColor.a < cutoff) {
        discard;
    }
    // Fog is scene light, though the surface is not.
    ${fogTo("toneMapped(fog.rgb)")}
    #elif defined(HAS_BASE_MAP) && !defined(SKY_BACKDROP)
    vec3 direction = isOrthographic ? vec3(0.0, 0.0, -1.0) * mat3(viewMatrix) : vOffset;
    gl_FragColor = vec4(decoded(skyColor(direction) * encoded(baseColor.rgb)), 1.0);
    #else
    gl_FragColor = vec4(backdropColor, 1.0);
    #endif
    #if defined(BLEND_MULTIPLY)
    gl_FragColor.rgb *= gl_FragColor.a;
    #elif defined(BLEND_SMEAR)
    gl_FragColor = vec4(vec3(rand(floor(gl_FragCoord.xy / 4.0) / 97.0 + phase) < 0.25 ? 0.4 : 0.63), 1.0);
    #endif
}`;
