// Instances as three.js objects, one for each part.
import * as three from "three";
import type { Eye, Moment, Posed } from "../scene/moment.ts";
import { wrap } from "../scene/transform.ts";
import type { Instance, MeshData } from "../stream/schema.ts";
import { Cache } from "./cache.ts";
import { DisplayMaterial } from "./display.ts";
import { type Piece, Shape } from "./geometry.ts";
import type { Materials } from "./materials.ts";

const RENDER_ORDER = { nearest: 0, standing: 0, in_front: 1, untested: 2 };
const UP = new three.Vector3(0, 1, 0);

type Drawable = three.Mesh | three.LineSegments | three.Points;

function drawableOf({ geometry, primitive }: Piece, skeleton: three.Skeleton | null): Drawable {
    if (primitive !== "triangles") {
        return primitive === "lines"
            ? new three.LineSegments(geometry)
            : new three.Points(geometry);
    }
    if (!skeleton) {
        return new three.Mesh(geometry);
    }
    const skinned = new three.SkinnedMesh(geometry);
    skinned.bindMode = three.DetachedBindMode;
    skinned.skeleton = skeleton;
    skinned.boundingSphere = geometry.boundingSphere as three.Sphere;
    return skinned;
}

/** It keeps its place and the lengths of its axes. */
function billboard({ instance, world }: Posed, eye: Eye): three.Matrix4 {
    const rotation = eye.rotation.clone();
    if (instance.facing === "upright") {
        const forward = new three.Vector3(0, 0, -1).applyQuaternion(eye.rotation);
        const right = new three.Vector3(-forward.z, 0, forward.x);
        if (right.length() < 1e-4) {
            // Where the camera looks straight up or down, its own right is level.
            right.set(1, 0, 0).applyQuaternion(eye.rotation);
        }
        rotation.setFromAxisAngle(UP, heading(right));
    }
    return new three.Matrix4().compose(
        new three.Vector3().setFromMatrixPosition(world),
        rotation,
        new three.Vector3().setFromMatrixScale(world),
    );
}

/** The turn about +Y from +X. */
function heading({ x, z }: three.Vector3): number {
    return Math.atan2(-z, x);
}

function partInView(world: three.Matrix4, eye: Eye, count: number): number {
    const toEye = eye.position.clone().sub(new three.Vector3().setFromMatrixPosition(world));
    const turn = heading(toEye) - heading(new three.Vector3().setFromMatrixColumn(world, 0));
    return wrap(Math.round((turn / (2 * Math.PI)) * count), count);
}

class Figure extends three.Object3D {
    readonly shape: Shape;
    readonly drawables: Drawable[];
    readonly skeleton: three.Skeleton | null;

    constructor(shape: Shape) {
        super();
        const bones = Array.from({ length: shape.jointCount + 1 }, () => new three.Bone());
        this.shape = shape;
        this.skeleton = shape.jointCount > 0 ? new three.Skeleton(bones) : null;
        this.drawables = shape.pieces.map((piece) => drawableOf(piece, this.skeleton));
        for (const drawable of this.drawables) {
            drawable.frustumCulled = !this.skeleton && !drawable.morphTargetInfluences;
            drawable.receiveShadow = true;
            this.add(drawable);
        }
    }

    /** Bone 0 is the instance. Together they give world space. */
    poseSkeleton(moment: Moment, { instance, world }: Posed): void {
        const skin = moment.store.skins.get(instance.skin);
        this.skeleton?.bones.forEach(({ matrixWorld }, index) => {
            const joint = moment.poses.get(skin?.joints?.[index - 1] ?? 0n);
            matrixWorld.copy(joint?.world ?? world);
            if (joint && skin?.inverse_binds) {
                matrixWorld.multiply(
                    new three.Matrix4().fromArray(skin.inverse_binds, 16 * (index - 1)),
                );
            }
        });
    }

    poseMorphs({ morph_weights, blend }: Instance): void {
        const own = this.shape.mesh.morphs.length;
        for (const drawable of this.drawables) {
            drawable.morphTargetInfluences = drawable.morphTargetInfluences?.map((_, index) =>
                index < own ? (morph_weights?.[index] ?? 0) : blend,
            );
        }
    }

    addBounds(world: three.Matrix4, bounds: three.Box3): void {
        const frames = this.skeleton?.bones.slice(1).map((bone) => bone.matrixWorld) ?? [world];
        const posed = this.shape.boundsWith(this.drawables[0]?.morphTargetInfluences ?? []);
        for (const frame of frames) {
            bounds.union(posed.clone().applyMatrix4(frame));
        }
    }

    override dispose(): void {
        this.skeleton?.dispose();
        this.removeFromParent();
    }
}

export class Figures extends three.Object3D {
    /** Around what is shown, without shadow catchers and with them. */
    readonly bounds = new three.Box3();
    readonly reach = new three.Box3();
    private readonly shapes = new Cache<string, Shape>();
    private readonly figures = new Cache<bigint, Figure>();
    private readonly materials: Materials;

    constructor(materials: Materials) {
        super();
        this.materials = materials;
    }

    update(moment: Moment, eye: Eye): void {
        this.bounds.makeEmpty();
        this.reach.makeEmpty();
        for (const [key, posed] of moment.poses) {
            const mesh = moment.store.meshes.get(posed.instance.mesh);
            if (mesh && posed.visible) {
                const shape = this.shapeOf(moment, posed.instance, mesh);
                const make = () => new Figure(shape);
                if (this.figures.get(key, make).shape !== shape) {
                    this.figures.drop(key);
                }
                this.show(this.figures.get(key, make), moment, posed, eye);
            }
        }
        this.reach.union(this.bounds);
        this.figures.sweep();
        this.shapes.sweep([...moment.store.meshes.keys()].map((id) => `${id} 0 0`));
    }

    private shapeOf({ store }: Moment, instance: Instance, mesh: MeshData): Shape {
        const second = store.meshes.get(instance.blend_mesh);
        const pose = second?.vertex_count === mesh.vertex_count ? second : undefined;
        const jointCount = (mesh.joints && store.skins.get(instance.skin)?.joint_count) || 0;
        const name = `${instance.mesh} ${instance.blend_mesh} ${jointCount}`;
        const make = () => new Shape(mesh, pose, jointCount);
        const kept = this.shapes.get(name, make);
        if (kept.mesh !== mesh || kept.pose !== pose) {
            this.shapes.drop(name);
        }
        return this.shapes.get(name, make);
    }

    private show(figure: Figure, moment: Moment, posed: Posed, eye: Eye): void {
        const { instance } = posed;
        const { pieces } = figure.shape;
        const world = instance.facing === "fixed" ? posed.world : billboard(posed, eye);
        const onlyPart = instance.part_per_view ? partInView(posed.world, eye, pieces.length) : -1;
        figure.poseSkeleton(moment, posed);
        figure.poseMorphs(instance);
        figure.drawables.forEach((drawable, index) => {
            drawable.visible = onlyPart < 0 || index === onlyPart;
            const piece = pieces[index];
            const id = instance.material || piece.material;
            const material = this.materials.get(moment, id, piece, instance);
            drawable.material = material;
            drawable.matrixWorld =
                drawable instanceof three.SkinnedMesh ? figure.matrixWorld : world;
            drawable.renderOrder = RENDER_ORDER[instance.depth_rule];
            drawable.castShadow =
                !instance.no_shadow &&
                drawable.renderOrder === 0 &&
                !material.transparent &&
                piece.primitive === "triangles" &&
                (moment.store.materials.get(id)?.sky ?? "none") === "none";
            drawable.onBeforeRender = () => {
                if (material instanceof DisplayMaterial) {
                    material.dress(posed, moment);
                }
            };
        });
        const catches = figure.drawables.every(
            ({ material }) => material instanceof three.ShadowMaterial,
        );
        figure.addBounds(world, catches ? this.reach : this.bounds);
        if (!figure.parent) {
            this.add(figure);
        }
    }
}
