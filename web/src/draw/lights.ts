// The lights that matter most, as three.js's for lit surfaces and as uniforms for baked ones.
import * as three from "three";
import type { Lamp, Moment } from "../scene/moment.ts";
import { Cache } from "./cache.ts";
import { type FrameUniforms, MOST_LAMPS } from "./shading.ts";

/** Each takes one of the 16 texture units that a material can count on. */
const MOST_SHADOWS = 3;
const LAMP_SHADOW_SIZE = 1024;

const KINDS = { sun: three.DirectionalLight, point: three.PointLight, spot: three.SpotLight };

type Light = three.DirectionalLight | three.PointLight | three.SpotLight;

function importance({ light, position }: Lamp, eye: three.Vector3): number {
    const power = light.intensity * Math.max(...light.color);
    return light.kind === "sun" ? 1e30 * power : power / (1 + position.distanceToSquared(eye));
}

/** In a scene that surrounds the camera, the map covers only the part around it. */
function aimSun(sun: three.DirectionalLight, lamp: Lamp, scene: three.Sphere, eye: three.Vector3) {
    const size = sun.shadow.mapSize.x;
    const reach = Math.max(2 * scene.center.distanceTo(eye) - scene.radius, 40);
    const isNear = reach < scene.radius;
    const radius = isNear ? reach : scene.radius;
    const depth = 2 * scene.radius + radius;
    sun.target.position.copy(isNear ? eye : scene.center);
    sun.position.copy(sun.target.position).addScaledVector(lamp.direction, -depth);
    const edges = { left: -radius, right: radius, bottom: -radius, top: radius };
    Object.assign(sun.shadow.camera, edges, { near: 0, far: 2 * depth });
    sun.shadow.normalBias = (3 * radius) / size;
}

function aimLamp(light: three.PointLight | three.SpotLight, lamp: Lamp, scene: three.Sphere) {
    const far = lamp.light.range || scene.center.distanceTo(lamp.position) + scene.radius;
    light.position.copy(lamp.position);
    light.distance = lamp.light.range;
    Object.assign(light.shadow.camera, { near: far / 1000, far });
    light.shadow.normalBias = far / LAMP_SHADOW_SIZE;
    if (light instanceof three.SpotLight) {
        light.angle = Math.min(lamp.light.outer_angle, 1.55);
        light.penumbra = 1 - lamp.light.inner_angle / Math.max(lamp.light.outer_angle, 1e-6);
        light.target.position.copy(lamp.position).add(lamp.direction);
    }
}

function writeUniforms(lamps: Lamp[], frame: FrameUniforms): void {
    frame.lampCount.value = lamps.length;
    lamps.forEach(({ light, position, direction }, index) => {
        const [outer, inner] =
            light.kind === "spot" ? [light.outer_angle, light.inner_angle].map(Math.cos) : [-2, -1];
        const color = light.color.map((channel) => channel * light.intensity);
        frame.lampPlaces.value[index].set(
            ...position.toArray(),
            light.kind === "sun" ? -1 : light.range,
        );
        frame.lampAxes.value[index].set(...direction.toArray(), outer);
        frame.lampColors.value[index].fromArray([...color, inner]);
    });
}

export class Lights extends three.Object3D {
    private readonly lights = new Cache<string, Light>();
    private readonly ambient = new three.AmbientLight(0, Math.PI);

    update(moment: Moment, eye: three.Vector3, bounds: three.Box3, frame: FrameUniforms): void {
        const { effects, environment } = moment.store;
        const scene = bounds.getBoundingSphere(new three.Sphere());
        const lamps = moment.lamps
            .toSorted((a, b) => importance(b, eye) - importance(a, eye))
            .slice(0, MOST_LAMPS);
        writeUniforms(lamps, frame);
        this.ambient.color.fromArray(environment.ambient);
        this.clear().add(this.ambient);
        let shadows = effects.shadows ? MOST_SHADOWS : 0;
        lamps.forEach((lamp, index) => {
            const { kind, color, intensity, no_shadow } = lamp.light;
            const size = kind === "sun" ? effects.shadow_size : LAMP_SHADOW_SIZE;
            const light = this.lights.get(`${index} ${kind} ${size}`, () => new KINDS[kind]());
            light.color.fromArray(color);
            light.intensity = intensity;
            light.castShadow = !no_shadow && shadows-- > 0;
            light.shadow.mapSize.setScalar(size);
            if (light instanceof three.DirectionalLight) {
                aimSun(light, lamp, scene, eye);
            } else {
                aimLamp(light, lamp, scene);
            }
            light.shadow.camera.updateProjectionMatrix();
            this.add(light, ...("target" in light ? [light.target] : []));
        });
        this.updateMatrixWorld(true);
        this.lights.sweep();
    }
}
