// What all materials share. They draw into a picture whose alpha is not coverage, but the share of
// each pixel that is scene light: the rest is in display values, which the tone map leaves alone.
import * as three from "three";
import type { Blend, Instance, MaterialData } from "../stream/schema.ts";

export const MOST_LAMPS = 16;

/** One set for a whole frame. */
export function frameUniforms() {
    const vectors = () => Array.from({ length: MOST_LAMPS }, () => new three.Vector4());
    return {
        fog: { value: new three.Vector4() }, // Colour and density.
        curve: { value: 0 }, // Which tone map.
        phase: { value: 0 }, // Scene time, as an angle.
        pixelScale: { value: 1 }, // The page's pixels for each of the target's.
        backdropColor: { value: new three.Color() },
        lampCount: { value: 0 },
        lampPlaces: { value: vectors() }, // Position and range, which is negative for a sun.
        lampAxes: { value: vectors() }, // Direction, and the cosine of the outer angle.
        lampColors: { value: vectors() }, // Colour, and the cosine of the inner angle.
    };
}

export type FrameUniforms = ReturnType<typeof frameUniforms>;

export const SRGB = /* glsl */ `
vec3 encoded(vec3 linear) { return sRGBTransferOETF(vec4(max(linear, 0.0), 1.0)).rgb; }
vec3 decoded(vec3 display) { return sRGBTransferEOTF(vec4(max(display, 0.0), 1.0)).rgb; }`;

/** three.js sets the exposure, which is its renderer's. */
export const TONE_MAPS = /* glsl */ `
#include <tonemapping_pars_fragment>
uniform int curve;
vec3 toneMapped(vec3 color) {
    return curve == 0 ? NeutralToneMapping(color)
         : curve == 1 ? ACESFilmicToneMapping(color)
         : curve == 2 ? AgXToneMapping(color) : LinearToneMapping(color);
}`;

/** Fades the fragment to that colour. Needs `fog` and `vViewPosition`. */
export function fogTo(color: string): string {
    return /* glsl */ `
gl_FragColor.rgb = mix(${color}, gl_FragColor.rgb, exp(-fog.a * length(vViewPosition)));`;
}

/** Squeezes the depth of what is in front into the nearest hundredth. */
export const IN_FRONT = /* glsl */ `
#ifdef IN_FRONT
gl_Position.z = gl_Position.z * 0.01 - 0.99 * gl_Position.w;
#endif`;

const { OneFactor, ZeroFactor, SrcAlphaFactor, OneMinusSrcAlphaFactor, DstColorFactor } = three;

export function setBlend(material: three.Material, blend: Blend, isSceneLight: boolean): void {
    const covers = blend === "opaque" || blend === "mask";
    const filters = blend === "multiply" || blend === "smear";
    const adds = blend === "add";
    material.transparent = !covers;
    material.depthWrite = covers;
    material.blending = covers && isSceneLight ? three.NormalBlending : three.CustomBlending;
    material.blendSrc = covers ? OneFactor : filters ? DstColorFactor : SrcAlphaFactor;
    material.blendDst = covers ? ZeroFactor : adds ? OneFactor : OneMinusSrcAlphaFactor;
    material.blendSrcAlpha = isSceneLight ? OneFactor : ZeroFactor;
    material.blendDstAlpha =
        filters || (adds && !isSceneLight)
            ? OneFactor
            : covers
              ? ZeroFactor
              : OneMinusSrcAlphaFactor;
}

export function setCommon(material: three.Material, data: MaterialData, instance: Instance): void {
    material.side = data.two_sided ? three.DoubleSide : three.FrontSide;
    material.depthTest = instance.depth_rule !== "untested";
    const isMasked = data.sky === "none" && (data.blend === "mask" || data.blend === "smear");
    material.alphaTest = isMasked ? data.alpha_cutoff : 0;
}

/** Compiles the material again if its traits, which choose among shaders, have changed. */
export function noteTraits(material: three.Material, traits: unknown[]): void {
    const name = traits.join();
    if (material.userData.traits !== name) {
        material.userData.traits = name;
        material.needsUpdate = true;
    }
}
