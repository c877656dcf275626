// The light around the scene, and what shows where nothing is drawn.
import * as three from "three";
import type { Assets } from "../scene/assets.ts";
import { type Texels, texelsOf } from "../scene/picture.ts";
import type { Store } from "../scene/store.ts";
import { mix } from "../scene/transform.ts";
import type { Environment } from "../stream/schema.ts";
import { Cache } from "./cache.ts";
import { ScreenPass, setUniforms } from "./screen.ts";
import { SRGB } from "./shading.ts";

const LARGEST_HALF = 65504;

const BACKDROP = /* glsl */ `
#include <common>
${SRGB}
uniform sampler2D panorama, under;
uniform mat4 toDirection;
uniform vec4 viewport;
uniform vec3 color;
uniform float intensity;
uniform int mode;

void main() {
    gl_FragColor = vec4(color, 0.0);
    if (mode == 1) {
        vec3 direction = normalize((toDirection * vec4(vAt * 2.0 - 1.0, 0.0, 1.0)).xyz);
        gl_FragColor = vec4(textureLod(panorama, equirectUv(direction), 0.0).rgb * intensity, 1.0);
    } else if (mode == 2) {
        gl_FragColor.rgb = decoded(texture(under, viewport.xy + vec2(vAt.x, 1.0 - vAt.y) * viewport.zw).rgb);
    }
}`;

function gradient({ zenith_color, horizon_color, ground_color }: Environment): Texels {
    const [width, height] = [128, 64];
    const data = new Float32Array(4 * width * height);
    for (let texel = 0; texel < width * height; texel++) {
        const up = Math.cos((Math.PI * (Math.floor(texel / width) + 0.5)) / height);
        const color =
            up < 0
                ? mix(horizon_color, ground_color, three.MathUtils.smoothstep(-up, 0, 0.1))
                : mix(zenith_color, horizon_color, (1 - up) ** 4);
        data.set(color, 4 * texel);
    }
    return { width, height, data };
}

/** Linear half floats, bottom row first. */
function panoramaTexture({ width, height, data }: Texels): three.Texture {
    const color = new three.Color();
    const halves = new Uint16Array(4 * width * height);
    const stride = data.length / (width * height);
    for (let texel = 0; texel < width * height; texel++) {
        color.fromArray(data, stride * texel);
        if (data instanceof Uint8Array) {
            color.multiplyScalar(1 / 255).convertSRGBToLinear();
        }
        color.toArray().forEach((value, channel) => {
            halves[4 * texel + channel] = three.DataUtils.toHalfFloat(
                Math.min(value, LARGEST_HALF),
            );
        });
    }
    const texture = new three.DataTexture(
        halves,
        width,
        height,
        three.RGBAFormat,
        three.HalfFloatType,
    );
    texture.mapping = three.EquirectangularReflectionMapping;
    texture.magFilter = texture.minFilter = three.LinearFilter;
    texture.wrapS = three.RepeatWrapping;
    texture.flipY = true;
    texture.needsUpdate = true;
    return texture;
}

export class Surroundings {
    readonly backdrop = new ScreenPass(BACKDROP);
    private readonly panoramas = new Cache<string, three.Texture>();
    private readonly assets: Assets;

    constructor(assets: Assets) {
        this.assets = assets;
        this.backdrop.renderOrder = -2;
    }

    /** `under` holds the layers that take the backdrop's place, if there are any. */
    update(store: Store, scene: three.Scene, camera: three.Camera, under: three.Texture | null) {
        const { backdrop, background_color, intensity, rotation } = store.environment;
        scene.environment = this.panorama(store);
        scene.environmentIntensity = intensity;
        scene.environmentRotation.y = rotation;
        const toDirection = new three.Matrix4()
            .makeRotationY(-rotation)
            .multiply(new three.Matrix4().extractRotation(camera.matrixWorld))
            .multiply(camera.projectionMatrixInverse);
        const color = new three.Color().fromArray(background_color).convertSRGBToLinear();
        setUniforms(this.backdrop.material, {
            mode: under ? 2 : Number(backdrop === "surroundings" && scene.environment !== null),
            viewport: store.camera?.viewport,
            panorama: scene.environment,
            ...{ under, toDirection, intensity, color },
        });
        this.panoramas.sweep();
        return color;
    }

    private panorama({ environment, textures }: Store): three.Texture | null {
        const { surroundings, zenith_color, horizon_color, ground_color } = environment;
        const kept = (name: string, texels: () => Texels) =>
            this.panoramas.get(name, () => panoramaTexture(texels()));
        if (surroundings === "gradient") {
            return kept(`${[zenith_color, horizon_color, ground_color]}`, () =>
                gradient(environment),
            );
        }
        if (surroundings === "texture") {
            const picture = textures.get(environment.texture);
            const image = picture?.shown;
            return image ? kept(`${picture.revision}`, () => texelsOf(image)) : null;
        }
        const file =
            surroundings !== "none" && this.assets.get(surroundings === "sky" ? "DAYS" : "ROOM");
        if (!file) {
            return null;
        }
        const data = new Float32Array(file.buffer);
        const height = Math.sqrt(data.length / 6);
        return kept(surroundings, () => ({ width: 2 * height, height, data }));
    }
}
