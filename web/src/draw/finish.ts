// From the light picture to the screen: bloom, the tone map, and the display's adjustments.
import * as three from "three";
import { type Camera, type Effects, TONE_MAP } from "../stream/schema.ts";
import { ScreenPass } from "./screen.ts";
import { SRGB, TONE_MAPS } from "./shading.ts";

/** Bloom's last level has about this many texels on its shorter side. */
const SMALLEST_SIDE = 12;

/** Four bilinear taps make a tent, at half the size or at twice. The first level takes scene light. */
const RESAMPLE = /* glsl */ `
uniform sampler2D source;
uniform float spread, share;
uniform bool isFirst;

void main() {
    vec2 step = spread / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec4 texel = texture(source, vAt + step * (vec2(corner & 1, corner >> 1) * 2.0 - 1.0));
        sum += isFirst ? min(texel.rgb * texel.a, 1e3) : texel.rgb;
    }
    gl_FragColor = vec4(0.25 * sum, share);
}`;

const RESOLVE = /* glsl */ `
${TONE_MAPS}
${SRGB}
uniform sampler2D light, glow;
uniform vec4 viewport;
uniform vec3 adjustment; // Gamma, contrast and brightness.
uniform vec2 blocks;
uniform float bloom;

void main() {
    vec2 at = (vec2(vAt.x, 1.0 - vAt.y) - viewport.xy) / viewport.zw;
    if (at != saturate(at)) {
        gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    at = blocks.x * blocks.y > 0.0 ? (floor(at * blocks) + 0.5) / blocks : at;
    at.y = 1.0 - at.y;
    vec4 pixel = texelFetch(light, ivec2(at * vec2(textureSize(light, 0))), 0);
    vec3 spread = bloom * texture(glow, at).rgb;
    vec3 asGiven = pixel.rgb + (bloom > 0.0 ? saturate(toneMapped(spread)) : vec3(0.0));
    vec3 color = mix(saturate(asGiven), toneMapped(pixel.rgb * (1.0 - bloom) + spread), saturate(pixel.a));
    color = pow(encoded(saturate(color)), vec3(1.0 / adjustment.x)) * adjustment.y + adjustment.z;
    gl_FragColor = vec4(color, 1.0);
}`;

export class Finish {
    private readonly resample = new ScreenPass(RESAMPLE);
    private readonly resolve = new ScreenPass(RESOLVE);
    private readonly levels: three.WebGLRenderTarget[] = [];

    constructor() {
        this.resample.material.blending = three.CustomBlending;
    }

    draw(
        renderer: three.WebGLRenderer,
        light: three.WebGLRenderTarget,
        camera: Camera,
        effects: Effects,
    ) {
        const bloom = effects.bloom ? effects.bloom_strength : 0;
        this.resolve.run(renderer, null, {
            light: light.texture,
            glow: bloom > 0 ? this.spread(renderer, light) : null,
            bloom,
            curve: TONE_MAP.indexOf(effects.tone_map),
            adjustment: [effects.gamma, effects.contrast, effects.brightness],
            viewport: camera.viewport,
            blocks: camera.blocks,
        });
    }

    /** Every level of the pyramid ends up with an equal share. */
    private spread(renderer: three.WebGLRenderer, light: three.WebGLRenderTarget): three.Texture {
        const { levels, resample } = this;
        let count = 0;
        for (let from = light; count === 0 || Math.min(from.width, from.height) > SMALLEST_SIDE; ) {
            levels[count] ??= new three.WebGLRenderTarget(1, 1, {
                type: three.HalfFloatType,
                depthBuffer: false,
            });
            levels[count].setSize(Math.ceil(from.width / 2), Math.ceil(from.height / 2));
            const values = { source: from.texture, spread: 0.75, share: 1, isFirst: count === 0 };
            from = levels[count++];
            resample.run(renderer, from, values);
        }
        for (let level = count - 1; level > 0; level--) {
            const share = (count - level) / (count - level + 1);
            const values = { source: levels[level].texture, spread: 0.25, share, isFirst: false };
            resample.run(renderer, levels[level - 1], values);
        }
        return levels[0].texture;
    }
}
