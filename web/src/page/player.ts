// Takes messages, and keeps the page showing the scene. While nothing changes, nothing is drawn.
import { Box3 } from "three";
import { around, widened } from "../draw/lens.ts";
import { Assets } from "../scene/assets.ts";
import { type Eye, followsTime, Moment } from "../scene/moment.ts";
import { Store } from "../scene/store.ts";
import { decodeOperations } from "../stream/decode.ts";
import type { Bytes, Settings } from "../stream/messages.ts";
import { type Elements, omissions } from "./elements.ts";
import { Orbit } from "./orbit.ts";
import { Painter } from "./painter.ts";
import { Remote } from "./remote.ts";

const UTF8 = new TextDecoder();

function seconds(): number {
    return performance.now() / 1000;
}

export class Player {
    settings: Settings = {
        width: 1,
        height: 1,
        title: "",
        ownsCamera: true,
        relativeMouse: false,
        plays: false,
    };
    readonly assets: Assets;
    readonly remote: Remote;
    /** Null in a browser that lacks WebGL 2. */
    readonly painter: Painter | null = null;
    private readonly store = new Store();
    private readonly elements: Elements;
    private readonly orbit: Orbit;
    private hasScene = false;
    private shownAt: number | null = null;
    private isStale = false;
    private isScheduled = false;
    private remoteEye: Eye | null = null;

    constructor(elements: Elements, send: (request: object) => boolean) {
        this.elements = elements;
        this.assets = new Assets((asset) => send({ asset }));
        this.remote = new Remote(elements.distant, send);
        this.orbit = new Orbit(elements.stage, () => this.redraw());
        try {
            this.painter = new Painter(elements.local, this.store, this.assets);
        } catch {
            elements.say(
                "notice",
                "This browser lacks WebGL 2, so only remote mode can show the scene.",
            );
        }
    }

    receive(letters: string, body: Bytes): void {
        if (letters === "JPEG") {
            this.remote.show(body).finally(() => this.schedule());
            return;
        }
        if (letters === "DIOB") {
            this.store.apply(decodeOperations(body), seconds());
            this.hasScene = true;
        } else if (letters === "SETS") {
            this.settings = JSON.parse(UTF8.decode(body));
            document.title = this.settings.title;
            if (!this.settings.relativeMouse && document.pointerLockElement) {
                document.exitPointerLock();
            }
        } else if (letters === "FAIL") {
            this.remote.giveUp();
            this.elements.remoteSwitch.checked = false;
            this.elements.say("status", `The server cannot draw: ${UTF8.decode(body)}`);
        } else {
            this.assets.receive(letters, body);
        }
        this.redraw();
    }

    redraw(): void {
        this.isStale = true;
        this.elements.showState(this.shownAt === null, false);
        this.schedule();
    }

    private schedule(): void {
        if (!this.isScheduled && this.hasScene) {
            this.isScheduled = true;
            requestAnimationFrame(() => this.step(seconds()));
        }
    }

    private step(now: number): void {
        const { store, remote, elements } = this;
        const isRemote = elements.remoteSwitch.checked;
        const isDecoding = [...store.textures.values()].some((picture) => picture.decoding);
        this.isScheduled = false;
        if (this.isStale && !(isDecoding && this.shownAt === null)) {
            this.draw(now, isRemote);
            const plays =
                this.settings.plays &&
                (store.playbacks.size > 0 || [...store.materials.values()].some(followsTime));
            this.isStale = isDecoding || plays || (!isRemote && store.interpolation.isMoving(now));
        }
        if (isRemote) {
            remote.ask(this.remoteEye, now);
        }
        const isDue = this.isStale || (isRemote && !remote.isAtRest);
        elements.showState(this.shownAt === null, !isDue && this.assets.awaited.size === 0);
        if (isDue) {
            this.schedule();
        }
    }

    private draw(now: number, isRemote: boolean): void {
        const { store, settings, painter, elements } = this;
        this.shownAt ??= now;
        const moment = new Moment(store, now, settings.plays ? now - this.shownAt : 0);
        const eye = this.orbit.steer(
            moment.eye,
            painter?.bounds ?? new Box3(),
            !settings.ownsCamera,
        );
        const keepsShape =
            isRemote ||
            settings.ownsCamera ||
            store.layers.size > 0 ||
            eye?.camera.projection === "pinhole";
        const pixels = elements.fit(keepsShape ? settings : null);
        if (isRemote) {
            this.remoteEye = eye === moment.eye ? null : eye;
            this.remote.noteChange(now);
        } else {
            const picture = keepsShape ? settings : around(settings, pixels);
            painter?.draw(
                moment,
                eye && widened(eye, picture.height / settings.height),
                picture,
                pixels,
            );
        }
        const missing = isRemote ? "" : omissions(store).join(", ");
        if (painter) {
            const advice = elements.offersRemote
                ? "Turn on Remote to see it."
                : "The remote mode of diorama serve shows it.";
            elements.say("notice", missing && `Not drawn here: ${missing}. ${advice}`);
        }
    }
}
