// A texture's texels: decoded if they came as a file, and with every update applied.
import { FloatType } from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { TGALoader } from "three/addons/loaders/TGALoader.js";
import type { Bytes } from "../stream/messages.ts";
import type { TextureData, TextureUpdate } from "../stream/schema.ts";

/** Four values a texel, from the top row, with straight alpha. */
export interface Texels {
    width: number;
    height: number;
    data: Bytes | Float32Array;
}

export type Image = Texels | ImageBitmap;

export function texelsOf(image: Image): Texels {
    if ("data" in image) {
        return image;
    }
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(image, 0, 0);
    const data = new Uint8Array(width * height * 4);
    data.set(context?.getImageData(0, 0, width, height).data ?? []);
    return { width, height, data };
}

function decodeExr(file: Bytes): Texels {
    const decoded = new EXRLoader().setDataType(FloatType).parse(file.buffer);
    const { width, height, data: bottomUp } = decoded as unknown as Texels;
    const data = new Float32Array(bottomUp.length);
    for (let row = 0; row < height; row++) {
        const start = (height - 1 - row) * width * 4;
        data.set(bottomUp.subarray(start, start + width * 4), row * width * 4);
    }
    return { width, height, data };
}

/** Many programs write a fourth channel of zeros, and mean no alpha by it. */
function decodeTga(file: Bytes): Texels {
    const { width, height, data } = new TGALoader().parse(file.buffer) as unknown as Texels;
    if (data.every((value, index) => index % 4 < 3 || value === 0)) {
        for (let alpha = 3; alpha < data.length; alpha += 4) {
            data[alpha] = 255;
        }
    }
    return { width, height, data };
}

async function decodeFile(file: Bytes): Promise<Image> {
    const signature = String.fromCharCode(file[0], file[1]);
    if (signature === "#?") {
        return new HDRLoader().setDataType(FloatType).parse(file.buffer) as unknown as Texels;
    }
    if (signature === "v/") {
        return decodeExr(file);
    }
    // TGA has no signature, but no other format has a second byte this low.
    if (file[1] <= 1) {
        return decodeTga(file);
    }
    const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
    return createImageBitmap(new Blob([file]), options);
}

export class Picture {
    private static revisions = 0;
    /** Null for a file that is broken. While one is being decoded, it is the one before. */
    image: Image | null;
    /** What is shown in its place while layers draw into it. */
    painted: Texels | null = null;
    /** These change with `image`, and with what is shown. No two pictures share one. */
    ownRevision = Picture.revisions++;
    revision = Picture.revisions++;
    decoding: Promise<void> | null = null;

    constructor(texture: TextureData, replaced: Picture | undefined) {
        const { format, width, height } = texture;
        const bytes = texture.bytes ?? new Uint8Array();
        if (format === "file") {
            this.image = replaced?.image ?? null;
            this.decoding = this.decode(bytes);
        } else if (format === "rgba32f") {
            this.image = { width, height, data: new Float32Array(bytes.buffer) };
        } else {
            const data = format === "canvas" ? new Uint8Array(width * height * 4) : bytes;
            this.image = { width, height, data };
        }
    }

    get shown(): Image | null {
        return this.painted ?? this.image;
    }

    paint(texels: Texels | null): void {
        this.painted = texels;
        this.revision = Picture.revisions++;
    }

    update(patch: TextureUpdate): void {
        if (this.decoding) {
            this.decoding.then(() => this.update(patch));
        } else if (this.image && patch.bytes) {
            const texels = texelsOf(this.image);
            const { bytes } = patch;
            const values =
                texels.data instanceof Float32Array ? new Float32Array(bytes.buffer) : bytes;
            const length = values.length / patch.height;
            for (let row = 0; row < patch.height; row++) {
                const start = ((patch.y + row) * texels.width + patch.x) * 4;
                texels.data.set(values.subarray(row * length, (row + 1) * length), start);
            }
            this.replace(texels);
        }
    }

    private async decode(file: Bytes): Promise<void> {
        this.replace(await decodeFile(file).catch(() => null));
        this.decoding = null;
    }

    private replace(image: Image | null): void {
        this.image = image;
        this.ownRevision = this.revision = Picture.revisions++;
    }
}
