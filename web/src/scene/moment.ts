// The scene as it is to be drawn at one moment, with interpolation, clips and parents applied.
import { Color, Matrix4, Quaternion, Vector3 } from "three";
import { defaults } from "../stream/decode.ts";
import * as stream from "../stream/schema.ts";
import { animated, type Drives, playClips } from "./animation.ts";
import { CAMERA } from "./interpolation.ts";
import type { Store } from "./store.ts";
import { matrixOf, wrap } from "./transform.ts";

export interface Posed {
    instance: stream.Instance;
    world: Matrix4;
    visible: boolean;
}

/** In world space. */
export interface Lamp {
    light: stream.Light;
    position: Vector3;
    direction: Vector3;
}

export interface Eye {
    camera: stream.Camera;
    position: Vector3;
    rotation: Quaternion;
}

const DEFAULT_MATERIAL = defaults(stream.MATERIAL_DATA);
const IDENTITY = new Matrix4();

export function followsTime(material: stream.MaterialData): boolean {
    const { frames, styles, scroll, warp } = material;
    return frames.length > 0 || styles !== 0n || [...scroll, ...warp].some(Boolean);
}

function withFrame(material: stream.MaterialData, time: number): stream.MaterialData {
    const length = material.frames.reduce((sum, frame) => sum + frame.duration, 0);
    let left = wrap(time + 1e-6, length);
    const frame = material.frames.find(({ duration }) => {
        left -= duration;
        return left < 0;
    });
    if (!frame) {
        return material;
    }
    return {
        ...material,
        base_color_map: { ...material.base_color_map, texture: frame.base_color },
        emissive_map: { ...material.emissive_map, texture: frame.emissive },
    };
}

export class Moment {
    readonly store: Store;
    readonly time: number;
    readonly poses = new Map<bigint, Posed>();
    readonly lamps: Lamp[] = [];
    readonly eye: Eye | null;
    private readonly drives: Drives;
    private readonly now: number;

    /** `played` is added to the scene's time. */
    constructor(store: Store, now: number, played: number) {
        this.store = store;
        this.now = now;
        this.time = store.interpolation.timeAt(now) + played;
        this.drives = playClips(store, this.time, now);
        const parents = [0n];
        for (const parent of parents) {
            for (const key of store.children.get(parent) ?? []) {
                this.place(key, this.poses.get(parent));
                parents.push(key);
            }
        }
        this.eye = store.camera && this.eyeOf(this.shown(CAMERA, store.camera));
    }

    material(id: bigint): stream.MaterialData {
        const stored = this.store.materials.get(id);
        return stored ? withFrame(animated(this.drives, id, stored), this.time) : DEFAULT_MATERIAL;
    }

    /** In display space. */
    styleColor(table: bigint, index: number, color: Color = new Color()): Color {
        const style = this.store.styles.get(table)?.styles[index];
        if (!style?.pattern) {
            return color.fromArray(style?.color ?? [1, 1, 1]);
        }
        const step = wrap(Math.floor(this.time * style.rate), style.pattern.length);
        const letter = style.pattern.charCodeAt(step) - "a".charCodeAt(0);
        return color.fromArray(style.color).multiplyScalar(Math.min(Math.max(letter, 0), 25) / 12);
    }

    private shown<Entry extends object>(id: bigint, stored: Entry): Entry {
        return animated(this.drives, id, this.store.interpolation.recordAt(id, stored, this.now));
    }

    private place(key: bigint, parent: Posed | undefined): void {
        const above = parent?.world ?? IDENTITY;
        const visible = parent?.visible ?? true;
        const storedInstance = this.store.instances.get(key);
        const storedLight = this.store.lights.get(key);
        if (storedInstance) {
            const instance = this.shown(key, storedInstance);
            const world = matrixOf(instance, new Matrix4()).premultiply(above);
            this.poses.set(key, { instance, world, visible: visible && !instance.hidden });
        } else if (storedLight && visible) {
            const light = this.shown(key, storedLight);
            const position = new Vector3(...light.position).applyMatrix4(above);
            const direction = new Vector3(...light.direction).transformDirection(above);
            this.lamps.push({ light, position, direction });
        }
    }

    private eyeOf(camera: stream.Camera): Eye {
        const above = this.poses.get(camera.parent)?.world ?? IDENTITY;
        const rotation = new Quaternion();
        above.decompose(new Vector3(), rotation, new Vector3());
        rotation.multiply(new Quaternion(...camera.rotation)).normalize();
        return { camera, rotation, position: new Vector3(...camera.position).applyMatrix4(above) };
    }
}
