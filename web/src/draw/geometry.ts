// A mesh as three.js geometries: one for each part, all on the same vertices.
import { Box3, BufferAttribute, BufferGeometry, Sphere } from "three";
import type { MeshData, Part, Topology } from "../stream/schema.ts";

export type Primitive = "triangles" | "lines" | "points";

export interface Piece {
    geometry: BufferGeometry;
    primitive: Primitive;
    material: bigint;
    hasNormals: boolean;
}

/** Turns strips, fans and loops into separate triangles and lines. */
function separated(topology: Topology, run: Uint32Array): Uint32Array {
    const list = (count: number, width: number, pick: (index: number, corner: number) => number) =>
        new Uint32Array(Math.max(count, 0) * width).map(
            (_, at) => run[pick(Math.floor(at / width), at % width)],
        );
    switch (topology) {
        case "triangle_strip":
            return list(run.length - 2, 3, (i, corner) => i + (i % 2 ? (3 - corner) % 3 : corner));
        case "triangle_fan":
            return list(run.length - 2, 3, (i, corner) => (corner ? i + corner : 0));
        case "line_strip":
            return list(run.length - 1, 2, (i, corner) => i + corner);
        case "line_loop":
            return list(run.length, 2, (i, corner) => (i + corner) % run.length);
        default:
            return run;
    }
}

/** The four heaviest joints of each vertex. Joint 0 is the instance, and 1 the skin's first. */
function skinAttributes(mesh: MeshData, jointCount: number): Record<string, BufferAttribute> {
    const [joints, weights] = [0, 1].map(() => new Float32Array(4 * mesh.vertex_count));
    const four = (values: Uint16Array | Float32Array | null, at: number) =>
        values?.subarray(at, at + 4) ?? [];
    for (let at = 0; at < joints.length; at += 4) {
        const bones = [...four(mesh.joints, at), ...four(mesh.more_joints, at)];
        const pulls = [...four(mesh.weights, at), ...four(mesh.more_weights, at)];
        const order = [...pulls.keys()].sort((a, b) => pulls[b] - pulls[a]).slice(0, 4);
        const sum = order.reduce((total, index) => total + pulls[index], 0);
        weights[at] = 1;
        for (const [place, index] of sum > 0 ? order.entries() : []) {
            joints[at + place] = bones[index] < jointCount ? bones[index] + 1 : 0;
            weights[at + place] = pulls[index] / sum;
        }
    }
    return {
        skinIndex: new BufferAttribute(joints, 4),
        skinWeight: new BufferAttribute(weights, 4),
    };
}

function vertexAttributes(mesh: MeshData): Record<string, BufferAttribute> {
    const arrays = [
        ["position", mesh.positions, 3],
        ["normal", mesh.normals, 3],
        ["tangent", mesh.tangents?.[3] ? mesh.tangents : null, 4],
        ["uv", mesh.uvs, 2],
        ["uv1", mesh.second_uvs, 2],
        ["color", mesh.colors, 4],
    ] as const;
    return Object.fromEntries(
        arrays.flatMap(([name, values, width]) =>
            values ? [[name, new BufferAttribute(values, width)]] : [],
        ),
    );
}

/** A second pose is one more morph target, after the mesh's own. */
function morphAttributes(
    mesh: MeshData,
    pose: MeshData | undefined,
    name: "positions" | "normals",
) {
    const own = mesh[name] ?? new Float32Array(3 * mesh.vertex_count);
    const offsets = mesh.morphs.map((morph) => morph[name] ?? new Float32Array(own.length));
    if (pose) {
        offsets.push((pose[name] ?? own).map((value, index) => value - own[index]));
    }
    return offsets.map((values) => new BufferAttribute(values, 3));
}

export class Shape {
    readonly mesh: MeshData;
    readonly pose: MeshData | undefined;
    readonly jointCount: number;
    readonly pieces: Piece[];
    private readonly bounds = new Box3();
    private readonly morphBounds: Box3[];

    constructor(mesh: MeshData, pose: MeshData | undefined, jointCount: number) {
        this.mesh = mesh;
        this.pose = pose;
        this.jointCount = jointCount;
        this.bounds.setFromArray(mesh.positions ?? []);
        const attributes = {
            ...vertexAttributes(mesh),
            ...(jointCount && skinAttributes(mesh, jointCount)),
        };
        const position = morphAttributes(mesh, pose, "positions");
        this.morphBounds = position.map((offsets) => new Box3().setFromBufferAttribute(offsets));
        const normal = morphAttributes(mesh, pose, "normals");
        const indices = mesh.indices ?? new Uint32Array(mesh.vertex_count).map((_, index) => index);
        const whole: Part = {
            first: 0,
            count: indices.length,
            topology: "triangles",
            material: 0n,
        };
        this.pieces = (mesh.parts.length > 0 ? mesh.parts : [whole]).map((part) => {
            const run = indices.subarray(part.first, part.first + part.count);
            const geometry = new BufferGeometry();
            geometry.attributes = attributes;
            geometry.morphAttributes = position.length > 0 ? { position, normal } : {};
            geometry.morphTargetsRelative = true;
            geometry.boundingSphere = this.bounds.getBoundingSphere(new Sphere());
            geometry.setIndex(new BufferAttribute(separated(part.topology, run), 1));
            const isLine = part.topology.startsWith("line");
            return {
                geometry,
                primitive: part.topology === "points" ? "points" : isLine ? "lines" : "triangles",
                material: part.material,
                hasNormals:
                    mesh.normals?.subarray(3 * run[0], 3 * run[0] + 3).some(Boolean) ?? false,
            };
        });
    }

    /** Around its vertices, when its morph targets have these weights. */
    boundsWith(weights: number[]): Box3 {
        const posed = this.bounds.clone();
        this.morphBounds.forEach(({ min, max }, index) => {
            const weight = weights[index] ?? 0;
            posed.min.addScaledVector(weight < 0 ? max : min, weight);
            posed.max.addScaledVector(weight < 0 ? min : max, weight);
        });
        return posed;
    }

    dispose(): void {
        for (const { geometry } of this.pieces) {
            geometry.dispose();
        }
    }
}
