// What leaves the scene, by the rules under "Lifetimes" in docs/stream.md.
import { Matrix4, Quaternion, Vector3 } from "three";
import { CAMERA } from "./interpolation.ts";
import { Picture } from "./picture.ts";
import type { Store } from "./store.ts";
import { matrixOf } from "./transform.ts";

function leaveCameraBehind(store: Store, removed: Set<bigint>): void {
    const { camera, instances } = store;
    if (!camera || !removed.has(camera.parent)) {
        return;
    }
    const world = matrixOf(camera, new Matrix4());
    for (let up = instances.get(camera.parent); up; up = instances.get(up.parent)) {
        world.premultiply(matrixOf(up, new Matrix4()));
    }
    const [position, rotation] = [new Vector3(), new Quaternion()];
    world.decompose(position, rotation, new Vector3());
    const { x, y, z, w } = rotation;
    store.interpolation.snap(CAMERA);
    store.camera = { ...camera, parent: 0n, position: position.toArray(), rotation: [x, y, z, w] };
}

export function removeEntry(store: Store, key: bigint): void {
    const removed = new Set([key]);
    for (const parent of removed) {
        for (const child of store.children.get(parent) ?? []) {
            removed.add(child);
        }
        store.children.delete(parent);
    }
    const parent = (store.instances.get(key) ?? store.lights.get(key))?.parent ?? 0n;
    store.children.get(parent)?.delete(key);
    leaveCameraBehind(store, removed);
    for (const [id, clip] of store.clips) {
        if (removed.has(clip.root)) {
            store.clips.delete(id);
        }
    }
    for (const [id, playback] of store.playbacks) {
        if (!store.clips.has(playback.clip)) {
            removed.add(id);
        }
    }
    for (const id of removed) {
        store.interpolation.snap(id);
        for (const table of store.entries) {
            table.delete(id);
        }
    }
}

function gatherIds(value: unknown, named: Set<bigint>): void {
    if (typeof value === "bigint") {
        named.add(value);
    } else if (value && typeof value === "object" && !ArrayBuffer.isView(value)) {
        // A channel does not keep its target alive.
        const isLeaf = value instanceof Picture || "channels" in value;
        for (const inner of isLeaf ? [] : Object.values(value)) {
            gatherIds(inner, named);
        }
    }
}

/** Drops the released resources that nothing names. */
export function collect(store: Store): void {
    const { resources, released } = store;
    const named = new Set<bigint>();
    gatherIds(store.environment, named);
    for (const table of [...store.entries, ...resources]) {
        for (const [id, record] of table) {
            gatherIds(released.has(id) ? null : record, named);
        }
    }
    for (const id of named) {
        for (const table of released.has(id) ? resources : []) {
            gatherIds(table.get(id), named);
        }
    }
    for (const id of released) {
        if (!named.has(id)) {
            released.delete(id);
            resources.some((table) => table.delete(id));
        }
    }
}
