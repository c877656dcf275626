// Draws rectangles of textures, in runs, by the arithmetic of docs/2d.md.
import * as three from "three";
import { setUniforms } from "../draw/screen.ts";
import type { Sampling, SpriteBlend } from "../stream/schema.ts";

const CAPACITY = 1 << 14;
const FLOATS = 16;

const VARYINGS = "varying vec2 vTexel; flat varying vec4 vSource, vTint;";

const VERTEX = /* glsl */ `
${VARYINGS}
attribute vec4 source, corner, axes, tint;
uniform vec4 toClip;

void main() {
    vec2 at = corner.xy + axes.xy * uv.x + axes.zw * uv.y;
    vTexel = source.xy + mix(uv, 1.0 - uv, corner.zw) * source.zw;
    vSource = vec4(floor(source.xy), ceil(source.xy + source.zw) - 1.0);
    vTint = vec4(tint.rgb * tint.a, tint.a);
    gl_Position = vec4(at * toClip.xy + toClip.zw, 0.0, 1.0);
}`;

const FRAGMENT = /* glsl */ `
${VARYINGS}
uniform sampler2D sheet;
uniform bool hasSheet, isNearest, isPremultiplied;

vec4 fetch(vec2 at) {
    vec4 texel = texelFetch(sheet, ivec2(clamp(at, vSource.xy, vSource.zw)), 0);
    return isPremultiplied ? texel : vec4(texel.rgb * texel.a, texel.a);
}

vec4 bilinear(vec2 at) {
    vec2 first = floor(at - 0.5), share = at - 0.5 - first;
    return mix(mix(fetch(first), fetch(first + vec2(1.0, 0.0)), share.x),
               mix(fetch(first + vec2(0.0, 1.0)), fetch(first + 1.0), share.x), share.y);
}

void main() {
    gl_FragColor = vTint * (!hasSheet ? vec4(1.0) : isNearest ? fetch(vTexel) : bilinear(vTexel));
}`;

/** The factors of the source and the destination, for colour and then for alpha. */
const BLENDS = {
    over: [three.OneFactor, three.OneMinusSrcAlphaFactor, three.OneMinusSrcAlphaFactor],
    add: [three.OneFactor, three.OneFactor, three.OneFactor],
    subtract: [three.ZeroFactor, three.OneMinusSrcColorFactor, three.OneFactor],
    replace: [three.OneFactor, three.ZeroFactor, three.ZeroFactor],
} as const;

/** x, y, width and height. */
export type Rectangle = readonly number[];

export interface Ink {
    /** Null for plain white. */
    sheet: three.Texture | null;
    blend: SpriteBlend | "replace";
    sampling?: Sampling;
    premultiplied?: boolean;
}

export interface Stamp {
    source: Rectangle;
    /** Where the top left corner lands, and where the top and left sides lead from there. */
    corner: readonly number[];
    axes: readonly number[];
    mirrors: number;
    tint: readonly number[];
}

export class Stamps {
    private readonly buffer = new three.InstancedInterleavedBuffer(
        new Float32Array(CAPACITY * FLOATS),
        FLOATS,
    );
    private readonly geometry = new three.InstancedBufferGeometry();
    private readonly material = new three.ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        blending: three.CustomBlending,
        side: three.DoubleSide,
        depthTest: false,
    });
    private readonly mesh = new three.Mesh(this.geometry, this.material);
    private readonly camera = new three.OrthographicCamera();
    private readonly renderer: three.WebGLRenderer;
    private ink: Ink = { sheet: null, blend: "over" };
    private count = 0;

    constructor(renderer: three.WebGLRenderer) {
        const square = new three.PlaneGeometry();
        this.renderer = renderer;
        this.mesh.frustumCulled = false;
        this.buffer.setUsage(three.DynamicDrawUsage);
        this.geometry.setIndex(square.index);
        Object.assign(this.geometry.attributes, square.attributes);
        ["source", "corner", "axes", "tint"].forEach((name, index) => {
            this.geometry.setAttribute(
                name,
                new three.InterleavedBufferAttribute(this.buffer, 4, 4 * index),
            );
        });
    }

    /**
     * Stamps then go into a port, given in the target's pixels, and are placed by the view's units.
     * A texture has its top row first, and the screen its last.
     */
    aim(target: three.WebGLRenderTarget | null, port: Rectangle, view: Rectangle): void {
        this.flush();
        const { renderer } = this;
        const [x, y, width, height] = port;
        if (target) {
            target.viewport.fromArray(port);
        } else {
            renderer.setViewport(x, renderer.domElement.height - y - height, width, height);
        }
        renderer.setRenderTarget(target);
        const down = target ? 1 : -1;
        const scale = [2 / view[2], (2 * down) / view[3]];
        setUniforms(this.material, {
            toClip: [...scale, -1 - view[0] * scale[0], -down - view[1] * scale[1]],
        });
    }

    add(ink: Ink, { source, corner, axes, mirrors, tint }: Stamp): void {
        const last = this.ink;
        const isSame =
            ink.sheet === last.sheet &&
            ink.blend === last.blend &&
            ink.sampling === last.sampling &&
            ink.premultiplied === last.premultiplied;
        if (!isSame || this.count === CAPACITY) {
            this.flush();
            this.ink = ink;
        }
        const at = this.count++ * FLOATS;
        const floats = this.buffer.array;
        floats.set(source, at);
        floats.set([corner[0], corner[1], mirrors & 1, mirrors >> 1], at + 4);
        floats.set(axes, at + 8);
        floats.set(tint, at + 12);
    }

    /** Stretches the whole sheet over a rectangle. */
    cover(ink: Ink, [x, y, width, height]: Rectangle, tint: readonly number[]): void {
        const source = [0, 0, ink.sheet?.width ?? 1, ink.sheet?.height ?? 1];
        this.add(ink, { source, corner: [x, y], axes: [width, 0, 0, height], mirrors: 0, tint });
    }

    /** Draws what is left, and gives the screen back its whole viewport. */
    finish(): void {
        this.flush();
        const { width, height } = this.renderer.domElement;
        this.renderer.setViewport(0, 0, width, height);
    }

    private flush(): void {
        const { material, ink, count } = this;
        if (count === 0) {
            return;
        }
        [material.blendSrc, material.blendDst, material.blendDstAlpha] = BLENDS[ink.blend];
        setUniforms(material, {
            sheet: ink.sheet,
            hasSheet: ink.sheet !== null,
            isNearest: ink.sampling === "nearest",
            isPremultiplied: ink.premultiplied ?? false,
        });
        this.buffer.addUpdateRange(0, count * FLOATS);
        this.buffer.needsUpdate = true;
        this.geometry.instanceCount = count;
        this.renderer.render(this.mesh, this.camera);
        this.count = 0;
    }
}
