// Plays clips: samples their channels, mixes them by weight, and puts the results into records.
import type { Channel, ClipData, Playback } from "../stream/schema.ts";
import type { Store } from "./store.ts";
import { mix, slerp, wrap } from "./transform.ts";

interface Mixture {
    values: number[];
    weight: number;
}

/** For each target, its animated fields. */
export type Drives = Map<bigint, Map<string, Mixture>>;

/** The last keyframe that is not after that time, or else the first. */
function keyframeAt(times: Float32Array, time: number): number {
    let [low, high] = [0, times.length - 1];
    while (low < high) {
        const middle = (low + high + 1) >> 1;
        [low, high] = times[middle] <= time ? [middle, high] : [low, middle - 1];
    }
    return low;
}

function blend(field: string, from: ArrayLike<number>, to: ArrayLike<number>, share: number) {
    return field === "rotation" ? slerp(from, to, share) : mix(from, to, share);
}

function sample({ times, values, curve, field }: Channel, time: number): number[] {
    if (!times || !values) {
        return [];
    }
    const rows = curve === "cubic" ? 3 : 1;
    const width = values.length / times.length / rows;
    const row = (index: number) => values.subarray(index * width, (index + 1) * width);
    const key = keyframeAt(times, time);
    const start = row(key * rows + (rows >> 1));
    if (curve === "step" || key + 1 === times.length || time <= times[key]) {
        return [...start];
    }
    const span = times[key + 1] - times[key];
    const share = (time - times[key]) / span;
    if (curve === "linear") {
        return blend(field, start, row(key + 1), share);
    }
    const [leaving, arriving, end] = [2, 3, 4].map((offset) => row(3 * key + offset));
    const rest = 1 - share;
    return mix(start, end, share * share * (3 - 2 * share)).map(
        (eased, i) => eased + span * share * rest * (leaving[i] * rest - arriving[i] * share),
    );
}

function clipTime(playback: Playback, clip: ClipData, sceneTime: number): number {
    const time = playback.time + playback.speed * (sceneTime - playback.start);
    const duration = clip.channels.reduce(
        (most, { times }) => Math.max(most, times?.at(-1) ?? 0),
        0,
    );
    return playback.loop && duration > 0 && time !== duration ? wrap(time, duration) : time;
}

function weightOf({ weight, fade_from, fade_time, start }: Playback, time: number): number {
    const share = fade_time > 0 ? Math.min(Math.max((time - start) / fade_time, 0), 1) : 1;
    return fade_from + (weight - fade_from) * share;
}

function addChannel(drives: Drives, channel: Channel, time: number, weight: number): void {
    const fields = drives.get(channel.target) ?? new Map<string, Mixture>();
    const earlier = fields.get(channel.field);
    const total = weight + (earlier?.weight ?? 0);
    const own = sample(channel, time);
    const values = earlier ? blend(channel.field, earlier.values, own, weight / total) : own;
    drives.set(channel.target, fields.set(channel.field, { values, weight: total }));
}

export function playClips(store: Store, sceneTime: number, now: number): Drives {
    const drives: Drives = new Map();
    for (const [key, stored] of store.playbacks) {
        const playback = store.interpolation.recordAt(key, stored, now);
        const clip = store.clips.get(playback.clip);
        const weight = weightOf(playback, sceneTime);
        if (!clip || weight <= 0) {
            continue;
        }
        const time = clipTime(playback, clip, sceneTime);
        for (const channel of clip.channels) {
            if (!channel.camera_parent || channel.camera_parent === store.camera?.parent) {
                addChannel(drives, channel, time, weight);
            }
        }
    }
    return drives;
}

function driven(own: unknown, field: string, { values, weight }: Mixture): unknown {
    const isScalar = typeof own === "number" || typeof own === "boolean";
    const base = isScalar ? [Number(own)] : ((own as number[] | null) ?? []);
    const mixed = weight < 1 ? blend(field, base, values, weight) : values;
    if (isScalar) {
        return typeof own === "boolean" ? mixed[0] >= 0.5 : mixed[0];
    }
    return [...mixed, ...base.slice(mixed.length)];
}

/** A copy of the record with its animated fields, or the record itself if it has none. */
export function animated<Shape extends object>(drives: Drives, id: bigint, record: Shape): Shape {
    const fields = drives.get(id);
    if (!fields) {
        return record;
    }
    const result = { ...record } as Record<string, unknown>;
    for (const [field, mixture] of fields) {
        const [name, inner] = field.split(".");
        if (!Object.hasOwn(result, name)) {
            continue;
        }
        const own = result[name] as Record<string, unknown>;
        result[name] = inner
            ? { ...own, [inner]: driven(own[inner], field, mixture) }
            : driven(own, field, mixture);
    }
    return result as Shape;
}
