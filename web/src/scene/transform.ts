import { type Matrix4, Quaternion, Vector3 } from "three";

export interface Placed {
    position: number[];
    rotation: number[];
    scale?: number[];
}

const UNSCALED = [1, 1, 1];
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
const goal = new Quaternion();

export function matrixOf(placed: Placed, matrix: Matrix4): Matrix4 {
    return matrix.compose(
        position.fromArray(placed.position),
        rotation.fromArray(placed.rotation).normalize(),
        scale.fromArray(placed.scale ?? UNSCALED),
    );
}

/** Along the shorter arc. The quaternions may have any length. */
export function slerp(from: ArrayLike<number>, to: ArrayLike<number>, share: number): number[] {
    rotation.set(from[0], from[1], from[2], from[3]).normalize();
    const { x, y, z, w } = rotation.slerp(goal.set(to[0], to[1], to[2], to[3]).normalize(), share);
    return [x, y, z, w];
}

export function mix(from: ArrayLike<number>, to: ArrayLike<number>, share: number): number[] {
    return Array.from(to, (end, index) => (from[index] ?? 0) * (1 - share) + end * share);
}

/** The remainder, with the sign of the period. */
export function wrap(value: number, period: number): number {
    return value - Math.floor(value / period) * period;
}
