// Draws a moment of the scene into a canvas.
import * as three from "three";
import { DisplayMaterial } from "../draw/display.ts";
import { Figures } from "../draw/figures.ts";
import { Finish } from "../draw/finish.ts";
import { acrossView, Lens, type Size } from "../draw/lens.ts";
import { Lights } from "../draw/lights.ts";
import { Materials } from "../draw/materials.ts";
import { frameUniforms } from "../draw/shading.ts";
import { Surroundings } from "../draw/surroundings.ts";
import { Textures } from "../draw/textures.ts";
import { Layers } from "../flat/layers.ts";
import type { Assets } from "../scene/assets.ts";
import type { Eye, Moment } from "../scene/moment.ts";
import type { Store } from "../scene/store.ts";
import { wrap } from "../scene/transform.ts";
import { defaults } from "../stream/decode.ts";
import { INSTANCE, TONE_MAP } from "../stream/schema.ts";

const SAMPLES = 4;
const SKY_INSTANCE = { ...defaults(INSTANCE), depth_rule: "untested" } as const;

export class Painter {
    private readonly renderer: three.WebGLRenderer;
    private readonly scene = new three.Scene();
    private readonly frame = frameUniforms();
    private readonly light = new three.WebGLRenderTarget(1, 1, { type: three.HalfFloatType });
    private readonly lens = new Lens();
    private readonly lights = new Lights();
    private readonly finish = new Finish();
    private readonly sky = new three.Mesh(
        new three.PlaneGeometry(2, 2),
        new DisplayMaterial(this.frame, false),
    );
    private readonly textures: Textures;
    private readonly materials: Materials;
    private readonly figures: Figures;
    private readonly surroundings: Surroundings;
    private readonly layers: Layers;

    /** It throws in a browser that lacks WebGL 2. */
    constructor(canvas: HTMLCanvasElement, store: Store, assets: Assets) {
        this.renderer = new three.WebGLRenderer({ canvas, depth: false, antialias: false });
        this.renderer.autoClear = false;
        this.renderer.shadowMap.enabled = true;
        this.textures = new Textures(store);
        this.materials = new Materials(this.frame, this.textures);
        this.figures = new Figures(this.materials);
        this.surroundings = new Surroundings(assets);
        this.layers = new Layers(this.renderer, this.textures, assets);
        this.sky.renderOrder = -1;
        this.sky.frustumCulled = false;
        this.scene.matrixWorldAutoUpdate = false;
        this.scene.add(this.figures, this.lights, this.surroundings.backdrop, this.sky);
    }

    /** As of the last frame. */
    get bounds(): three.Box3 {
        return this.figures.bounds;
    }

    get largestTexture(): number {
        return this.renderer.capabilities.maxTextureSize;
    }

    /** The scene is laid out for the size of `picture`, and drawn at that of `pixels`. */
    draw(moment: Moment, eye: Eye | null, picture: Size, pixels: Size): void {
        const { renderer, layers } = this;
        const { width, height } = renderer.domElement;
        if (width !== pixels.width || height !== pixels.height) {
            renderer.setSize(pixels.width, pixels.height, false);
        }
        layers.paintCanvases(moment);
        const sheet = { ...picture, scale: pixels.height / picture.height };
        if (eye) {
            this.figures.update(moment, eye);
            const camera = this.lens.aim(eye, picture, this.figures.reach);
            this.frame.pixelScale.value = sheet.scale;
            this.prepare(moment, camera, layers.drawUnder(moment, sheet, camera));
            this.drawView(moment, eye, camera, pixels);
            layers.drawOver(moment, sheet, camera);
        } else {
            layers.drawAlone(moment, sheet);
        }
        layers.sweep();
        this.materials.sweep();
        this.textures.sweep();
    }

    private prepare(moment: Moment, camera: three.Camera, under: three.Texture | null): void {
        const { frame, sky } = this;
        const { effects, environment, materials } = moment.store;
        this.renderer.toneMappingExposure = 2 ** effects.exposure;
        frame.curve.value = TONE_MAP.indexOf(effects.tone_map);
        frame.fog.value.set(...environment.fog_color, environment.fog_density);
        frame.phase.value = wrap(moment.time, 2 * Math.PI);
        frame.backdropColor.value = this.surroundings.update(
            moment.store,
            this.scene,
            camera,
            under,
        );
        this.lights.update(moment, camera.position, this.figures.bounds, frame);

        const skies = environment.backdrop === "sky" && !under ? [...materials] : [];
        const found = skies.find(([, { sky }]) => sky !== "none" && sky !== "backdrop");
        sky.visible = found !== undefined;
        if (found) {
            const data = { ...moment.material(found[0]), two_sided: true };
            sky.matrixWorld = acrossView(camera);
            sky.material.update(data, SKY_INSTANCE, this.textures, moment.time);
            sky.material.dress(
                { instance: SKY_INSTANCE, world: sky.matrixWorld, visible: true },
                moment,
            );
        }
    }

    private drawView({ store }: Moment, eye: Eye, camera: three.Camera, pixels: Size): void {
        const { renderer, light } = this;
        const [, , across, down] = eye.camera.viewport;
        const samples = store.effects.aa ? SAMPLES : 0;
        if (light.samples !== samples) {
            light.samples = samples;
            light.dispose();
        }
        light.setSize(
            Math.round(pixels.width * across) || 1,
            Math.round(pixels.height * down) || 1,
        );
        renderer.setRenderTarget(light);
        renderer.clear();
        renderer.render(this.scene, camera);
        this.finish.draw(renderer, light, eye.camera, store.effects);
    }
}
