// The viewer's own camera, which starts where the scene's is when it is first dragged or scrolled.
import { type Box3, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Eye } from "../scene/moment.ts";

export class Orbit {
    private readonly camera = new PerspectiveCamera();
    private readonly controls: OrbitControls;
    private hasMoved = false;
    private startingDistance = 1;
    private scene: { eye: Eye; bounds: Box3 } | null = null;

    /** A double click gives the view back to the scene. */
    constructor(stage: HTMLElement, changed: () => void) {
        this.controls = new OrbitControls(this.camera, stage);
        this.controls.addEventListener("start", () => this.start());
        this.controls.addEventListener("change", changed);
        this.controls.listenToKeyEvents(stage);
        stage.addEventListener("dblclick", () => {
            this.hasMoved = false;
            changed();
        });
    }

    /** The eye to draw from: the scene's own, unless the viewer is allowed another and has moved. */
    steer(eye: Eye | null, bounds: Box3, allowed: boolean): Eye | null {
        this.scene = eye && { eye, bounds };
        this.controls.enabled = allowed && eye !== null;
        this.hasMoved &&= allowed;
        if (!eye || !this.hasMoved) {
            return eye;
        }
        const height = (eye.camera.height * this.controls.getDistance()) / this.startingDistance;
        const { position, quaternion } = this.camera;
        return { camera: { ...eye.camera, height }, position, rotation: quaternion };
    }

    private start(): void {
        if (this.hasMoved || !this.scene) {
            return;
        }
        const { eye, bounds } = this.scene;
        const forward = new Vector3(0, 0, -1).applyQuaternion(eye.rotation);
        const size = bounds.getSize(new Vector3()).length() || 10;
        const depth = bounds.getCenter(new Vector3()).sub(eye.position).dot(forward);
        // From inside, as in a level, a near pivot makes dragging look around.
        const isInside = bounds.containsPoint(eye.position) || depth <= 0;
        this.startingDistance = isInside ? Math.min(size / 10, 2) : depth;
        this.camera.position.copy(eye.position);
        this.camera.fov = (eye.camera.fov * 180) / Math.PI;
        this.controls.target.copy(eye.position).addScaledVector(forward, this.startingDistance);
        this.controls.update();
        this.hasMoved = true;
    }
}
