// Pictures as three.js textures. Those of one picture share its upload wherever they sample it alike.
import * as three from "three";
import type { Image, Picture } from "../scene/picture.ts";
import type { Store } from "../scene/store.ts";
import { wrap } from "../scene/transform.ts";
import { defaults } from "../stream/decode.ts";
import { type Filter, MAP, type Map as TextureMap } from "../stream/schema.ts";
import { Cache } from "./cache.ts";

const WRAPS = {
    repeat: three.RepeatWrapping,
    clamp: three.ClampToEdgeWrapping,
    mirror: three.MirroredRepeatWrapping,
};

const FILTERS = {
    smooth: [three.LinearFilter, three.LinearMipmapLinearFilter],
    nearest: [three.NearestFilter, three.NearestMipmapLinearFilter],
    smooth_unmipped: [three.LinearFilter, three.LinearFilter],
    nearest_unmipped: [three.NearestFilter, three.NearestFilter],
} as const;

const PLAIN_MAP = defaults(MAP);

export function tableMap(texture: bigint, filter: Filter): TextureMap {
    return { ...PLAIN_MAP, texture, filter, wrap_u: "clamp", wrap_v: "clamp" };
}

/** `scrolled` is added to the offset. */
export function mapMatrix(map: TextureMap, scrolled: number[], matrix: three.Matrix3): void {
    const [cosine, sine] = [Math.cos(map.rotation), Math.sin(map.rotation)];
    const [u, v] = [map.wrap_u, map.wrap_v].map(
        (edge, axis) =>
            map.offset[axis] + (edge === "clamp" ? scrolled[axis] : wrap(scrolled[axis], 2)),
    );
    const [across, down] = map.scale;
    matrix.set(cosine * across, sine * down, u, -sine * across, cosine * down, v, 0, 0, 1);
}

export function textureOf(image: Image): three.Texture {
    if (!("data" in image)) {
        return new three.Texture(image);
    }
    const type = image.data instanceof Float32Array ? three.FloatType : three.UnsignedByteType;
    return new three.DataTexture(image.data, image.width, image.height, three.RGBAFormat, type);
}

class Upload {
    readonly variants = new Map<string, three.Texture>();
    readonly original: three.Texture;
    readonly image: Image;
    revision = -1;

    constructor(image: Image) {
        this.image = image;
        this.original = textureOf(image);
    }

    variant(map: TextureMap, isColor: boolean, anisotropy: number): three.Texture {
        const texture = textureOf(this.image);
        texture.source = this.original.source;
        [texture.wrapS, texture.wrapT] = [WRAPS[map.wrap_u], WRAPS[map.wrap_v]];
        [texture.magFilter, texture.minFilter] = FILTERS[map.filter];
        texture.generateMipmaps = !map.filter.endsWith("unmipped");
        texture.anisotropy = map.filter === "smooth" ? anisotropy : 1;
        texture.flipY = false;
        texture.matrixAutoUpdate = false;
        texture.channel = map.uv_set;
        if (isColor && texture.type === three.UnsignedByteType) {
            texture.colorSpace = three.SRGBColorSpace;
        }
        return texture;
    }

    dispose(): void {
        for (const texture of this.variants.values()) {
            texture.dispose();
        }
    }
}

export class Textures {
    private readonly uploads = new Cache<Picture, Upload>();
    private readonly store: Store;

    constructor(store: Store) {
        this.store = store;
    }

    /** With `isColor`, sRGB is made linear. An `owner` gets a texture whose matrix is its own. */
    get(map: TextureMap, isColor = false, owner = ""): three.Texture | null {
        const picture = this.store.textures.get(map.texture);
        const image = picture?.shown;
        if (!picture || !image) {
            return null;
        }
        const make = () => new Upload(image);
        if (this.uploads.get(picture, make).image !== image) {
            this.uploads.drop(picture);
        }
        const upload = this.uploads.get(picture, make);
        if (upload.revision !== picture.revision) {
            upload.revision = picture.revision;
            upload.original.source.needsUpdate = true;
        }
        const name = `${owner} ${map.wrap_u} ${map.wrap_v} ${map.filter} ${map.uv_set} ${isColor}`;
        const texture =
            upload.variants.get(name) ??
            upload.variant(map, isColor, this.store.effects.anisotropy);
        upload.variants.set(name, texture);
        Object.assign(texture, { version: upload.original.source.version });
        return texture;
    }

    sweep(): void {
        this.uploads.sweep(this.store.textures.values());
    }
}
