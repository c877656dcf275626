// Remote mode. Asking for a frame acknowledges the last, so frames never queue up on a slow link.
import type { Eye } from "../scene/moment.ts";
import type { Bytes } from "../stream/messages.ts";

/** In seconds: how long the view must rest before a finished picture is asked for. */
const REST = 0.3;

export class Remote {
    private readonly canvas: HTMLCanvasElement;
    private readonly send: (request: object) => boolean;
    private awaiting = false;
    private owed: "moving" | "still" | null = null;
    private changedAt = 0;

    constructor(canvas: HTMLCanvasElement, send: (request: object) => boolean) {
        this.canvas = canvas;
        this.send = send;
    }

    get isAtRest(): boolean {
        return !this.awaiting && !this.owed;
    }

    noteChange(now: number): void {
        this.owed = "moving";
        this.changedAt = now;
    }

    /** The frame that was asked for will not come. */
    giveUp(): void {
        this.awaiting = false;
    }

    /** `eye` is null for the scene's own camera. */
    ask(eye: Eye | null, now: number): void {
        const still = this.owed === "still";
        if (this.awaiting || !this.owed || (still && now - this.changedAt < REST)) {
            return;
        }
        const camera = eye && {
            position: eye.position.toArray(),
            rotation: eye.rotation.toArray(),
            height: eye.camera.height,
        };
        this.awaiting = this.send({ frame: { still, ...camera } });
        this.owed = still ? null : "still";
    }

    async show(file: Bytes): Promise<void> {
        try {
            const frame = await createImageBitmap(new Blob([file]));
            Object.assign(this.canvas, { width: frame.width, height: frame.height });
            this.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(frame);
        } finally {
            this.awaiting = false;
        }
    }
}
