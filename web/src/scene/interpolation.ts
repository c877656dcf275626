// Shows the scene between its last two ticks, by the rules under "Between ticks" in docs/live.md.
import { mix, slerp } from "./transform.ts";

/** In seconds. A tick after a longer silence ends a rest or a stall, and is shown at once. */
const LONGEST_GAP = 0.55;
/** Ticks that are closer came together, and say nothing of the program's rhythm. */
const SHORTEST_GAP = 0.001;
const NUMBERS = ["blend", "fov", "height", "time", "weight"];
const VECTORS = ["position", "scale", "direction"];

/** The id that stands for the camera, in animation channels and elsewhere. */
export const CAMERA = 0n;

type Fields = Record<string, unknown>;

/** The stored record may be newer than `to`, if it came without a tick. */
interface Tween {
    /** What was shown when the last tick came, and what was stored then. */
    from: Fields;
    to: Fields;
}

/** The fields that pass smoothly, and no others. */
function between({ from, to }: Tween, share: number): Fields {
    const result: Fields = {};
    for (const name of NUMBERS) {
        if (name in to) {
            result[name] = Number(from[name]) * (1 - share) + Number(to[name]) * share;
        }
    }
    for (const name of VECTORS) {
        if (name in to) {
            result[name] = mix(from[name] as number[], to[name] as number[], share);
        }
    }
    if (to.rotation) {
        result.rotation = slerp(from.rotation as number[], to.rotation as number[], share);
    }
    return result;
}

/** A clip that starts again must not be seen to rewind. */
function carriesOver(before: Fields, after: Fields): boolean {
    const rewinds = Number(after.time) < Number(before.time);
    return (
        !rewinds &&
        ["parent", "projection", "speed", "start"].every((name) => before[name] === after[name])
    );
}

export class Interpolation {
    private readonly tweens = new Map<bigint, Tween>();
    private times = [0, 0];
    private gaps: number[] = [];
    private tickedAt = -Infinity;
    private duration = 0;

    /** Of the batch that is being applied: what it replaced, or null for what is not to move. */
    private readonly replaced = new Map<bigint, object | null>();
    private newTime: number | null = null;
    private wasCleared = false;

    clear(): void {
        this.tweens.clear();
        this.replaced.clear();
        this.times = [0, 0];
        this.newTime = null;
        this.wasCleared = true;
    }

    noteChange(id: bigint, before: object | null | undefined): void {
        if (!this.replaced.has(id)) {
            this.replaced.set(id, before ?? null);
        }
    }

    snap(id: bigint): void {
        this.replaced.set(id, null);
    }

    tick(time: number): void {
        this.newTime = time;
    }

    /** A batch counts as one change, whatever the order of its operations. */
    finishBatch(now: number, stored: (id: bigint) => object | null | undefined): void {
        if (!this.isMoving(now)) {
            this.tweens.clear();
        }
        for (const [id, before] of this.replaced) {
            this.takeChange(id, before as Fields | null, stored(id) as Fields | undefined);
        }
        if (this.newTime !== null) {
            this.startStep(this.newTime, now, (id) => stored(id) as Fields);
        }
        this.replaced.clear();
        this.newTime = null;
        this.wasCleared = false;
    }

    /** Until the next tick is overdue, changes since the last one wait for it. */
    isMoving(now: number): boolean {
        return now < this.tickedAt + 2 * this.duration;
    }

    timeAt(now: number): number {
        return this.times[1] - (this.times[1] - this.times[0]) * (1 - this.progress(now));
    }

    recordAt<Entry extends object>(id: bigint, newest: Entry, now: number): Entry {
        const tween = this.isMoving(now) && this.tweens.get(id);
        return tween ? { ...newest, ...between(tween, this.progress(now)) } : newest;
    }

    private takeChange(id: bigint, before: Fields | null, after: Fields | undefined): void {
        if (!before || !after || !carriesOver(before, after)) {
            this.tweens.delete(id);
            return;
        }
        const tween = this.tweens.get(id) ?? { from: before, to: before };
        if (before.mesh !== after.mesh || before.blend_mesh !== after.blend_mesh) {
            tween.from = { ...tween.from, blend: after.blend };
            tween.to = { ...tween.to, blend: after.blend };
        }
        this.tweens.set(id, tween);
    }

    /** It starts from what is shown, so a tick that comes early causes no jump. */
    private startStep(time: number, now: number, stored: (id: bigint) => Fields): void {
        const reached = this.progress(now);
        for (const [id, tween] of this.tweens) {
            if (reached === 1 && tween.to === stored(id)) {
                this.tweens.delete(id);
            }
            tween.from = reached === 1 ? tween.to : between(tween, reached);
            tween.to = stored(id);
        }
        this.times = [this.wasCleared || time < this.times[1] ? time : this.timeAt(now), time];

        const gap = now - this.tickedAt;
        if (gap >= SHORTEST_GAP && gap <= LONGEST_GAP) {
            this.gaps = [gap, ...this.gaps.slice(0, 2)];
        }
        const median = this.gaps.toSorted((a, b) => a - b)[(this.gaps.length - 1) >> 1] ?? 0;
        this.duration = gap <= LONGEST_GAP ? median : 0;
        this.tickedAt = now;
    }

    private progress(now: number): number {
        const share = this.duration > 0 ? (now - this.tickedAt) / this.duration : 1;
        return Math.min(Math.max(share, 0), 1);
    }
}
