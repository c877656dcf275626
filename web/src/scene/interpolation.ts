// Shows the scene between its last two ticks, at the pace at which ticks arrive.
import { mix, slerp } from "./transform.ts";

/** In seconds. A tick after a longer silence ends a rest or a stall, and is shown at once. */
const LONGEST_GAP = 0.55;

/** Ticks that are closer came together, and say nothing of the program's rhythm. */
const SHORTEST_GAP = 0.001;

const NUMBERS = ["blend", "fov", "height", "intensity"];
const VECTORS = ["position", "scale", "direction", "morph_weights"];

type Fields = Record<string, unknown>;

function between(from: Fields, to: Fields, share: number): Fields {
    const result = { ...to };
    const samePoses = from.mesh === to.mesh && from.blend_mesh === to.blend_mesh;
    for (const name of NUMBERS) {
        if (name in to && samePoses) {
            result[name] = Number(from[name]) * (1 - share) + Number(to[name]) * share;
        }
    }
    for (const name of VECTORS) {
        if (from[name] && to[name]) {
            result[name] = mix(from[name] as number[], to[name] as number[], share);
        }
    }
    if (to.rotation) {
        result.rotation = slerp(from.rotation as number[], to.rotation as number[], share);
    }
    return result;
}

export class Interpolation {
    /** Records as they were at the tick before the last, and at the last, if they have changed. */
    private atEarlierTick = new Map<bigint, object>();
    private atLastTick = new Map<bigint, object>();
    private times = [0, 0];
    private gaps: number[] = [];
    private tickedAt = -Infinity;
    private duration = 0;

    clear(): void {
        this.atEarlierTick.clear();
        this.atLastTick.clear();
        this.times = [0, 0];
        this.tickedAt = -Infinity;
        this.duration = 0;
    }

    noteChange(id: bigint, before: object | null | undefined): void {
        if (before && !this.atLastTick.has(id)) {
            this.atLastTick.set(id, before);
        }
    }

    snap(id: bigint): void {
        this.atEarlierTick.delete(id);
        this.atLastTick.delete(id);
    }

    tick(time: number, now: number): void {
        const gap = now - this.tickedAt;
        const continues = gap <= LONGEST_GAP && time >= this.times[1];
        if (continues && gap >= SHORTEST_GAP) {
            this.gaps = [gap, ...this.gaps.slice(0, 2)];
        }
        const median = this.gaps.toSorted((a, b) => a - b)[this.gaps.length >> 1] ?? 0;
        this.duration = continues ? median : 0;
        this.tickedAt = now;
        this.times = [this.times[1], time];
        this.atEarlierTick = this.atLastTick;
        this.atLastTick = new Map();
    }

    /** Until the next tick is overdue, changes since the last one wait for it. */
    isMoving(now: number): boolean {
        return now < this.tickedAt + 2 * this.duration;
    }

    timeAt(now: number): number {
        return this.times[1] - (this.times[1] - this.times[0]) * (1 - this.progress(now));
    }

    recordAt<Entry extends { parent: bigint }>(id: bigint, newest: Entry, now: number): Entry {
        if (!this.isMoving(now)) {
            return newest;
        }
        const to = (this.atLastTick.get(id) as Entry | undefined) ?? newest;
        const from = this.atEarlierTick.get(id) as Entry | undefined;
        if (to.parent !== newest.parent) {
            return newest;
        }
        return from?.parent === to.parent ? (between(from, to, this.progress(now)) as Entry) : to;
    }

    private progress(now: number): number {
        const share = this.duration > 0 ? (now - this.tickedAt) / this.duration : 1;
        return Math.min(Math.max(share, 0), 1);
    }
}
