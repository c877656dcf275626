// The stream's camera as three.js's.
import {
    type Box3,
    type Camera,
    Matrix4,
    OrthographicCamera,
    PerspectiveCamera,
    Vector3,
} from "three";
import type { Eye } from "../scene/moment.ts";

export interface Size {
    width: number;
    height: number;
}

/** As close around the scene as they can be, since depth has only 24 bits here. */
function depthRange({ camera, position }: Eye, bounds: Box3): [number, number] {
    if (bounds.isEmpty()) {
        return [0.1, 10];
    }
    const size = bounds.getSize(new Vector3()).length() || 1;
    const gap = bounds.distanceToPoint(position);
    return [
        Math.max(camera.near, 0.4 * gap, Math.min(2e-4 * size, 0.05)),
        1.01 * (gap + size) + camera.near,
    ];
}

/** The smallest size of that shape which holds the picture. */
export function around(picture: Size, shape: Size): Size {
    const scale = Math.max(picture.width / shape.width, picture.height / shape.height);
    return { width: shape.width * scale, height: shape.height * scale };
}

/** The same eye, seeing that many times as high a view. */
export function widened(eye: Eye, factor: number): Eye {
    const fov = 2 * Math.atan(Math.tan(eye.camera.fov / 2) * factor);
    return { ...eye, camera: { ...eye.camera, fov, height: eye.camera.height * factor } };
}

/** Lays a square from -1 to 1 in x and y over all that the camera sees. */
export function acrossView(camera: Camera): Matrix4 {
    const [centre, right, up] = [new Vector3(), new Vector3(1, 0, 0), new Vector3(0, 1, 0)].map(
        (point) => point.unproject(camera),
    );
    return new Matrix4()
        .makeBasis(right.sub(centre), up.sub(centre), right.clone().cross(up))
        .setPosition(centre);
}

export class Lens {
    private readonly perspective = new PerspectiveCamera();
    private readonly parallel = new OrthographicCamera();

    /** Intrinsics are in the pixels of `picture`. */
    aim(eye: Eye, picture: Size, bounds: Box3): Camera {
        const { projection, viewport, fov, height, intrinsics, pixel_aspect } = eye.camera;
        const view = { width: picture.width * viewport[2], height: picture.height * viewport[3] };
        const isParallel = projection === "orthographic";
        const focal = view.height / (isParallel ? height : 2 * Math.tan(fov / 2));
        const [fx, fy, cx, cy] =
            projection === "pinhole"
                ? [
                      intrinsics[0],
                      intrinsics[1],
                      intrinsics[2] - picture.width * viewport[0],
                      intrinsics[3] - picture.height * viewport[1],
                  ]
                : [focal, focal, (view.width - 1) / 2, (view.height - 1) / 2];
        const [near, far] = depthRange(eye, bounds);
        const across = ((isParallel ? 1 : near) * pixel_aspect) / fx;
        const up = (isParallel ? 1 : near) / fy;
        const [left, top] = [-(cx + 0.5) * across, (cy + 0.5) * up];
        const edges = [
            left,
            left + view.width * across,
            top,
            top - view.height * up,
            near,
            far,
        ] as const;
        const camera = isParallel ? this.parallel : this.perspective;
        camera.projectionMatrix[isParallel ? "makeOrthographic" : "makePerspective"](...edges);
        camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
        camera.position.copy(eye.position);
        camera.quaternion.copy(eye.rotation);
        camera.updateMatrixWorld();
        return Object.assign(camera, { near, far });
    }
}
