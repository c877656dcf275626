// Sends what the viewer does to the program, as the events of diorama/events.h.
import type { Settings } from "../stream/messages.ts";
import { keyOf, modifiersOf, scancodeOf, typesCharacter } from "./keys.ts";

export type Post = (event: string, fields: object) => void;

/** Characters in one event, which holds 4,095 bytes. */
const TEXT_LENGTH = 1000;
const MOST_PASTED = 100 * TEXT_LENGTH;

/** A wheel's notch in pixels, lines and pages. */
const NOTCHES = [100, 3, 1];

/** The browser has the right button's bit before the middle's. */
function buttonsOf({ buttons }: MouseEvent): number {
    return (buttons & 0b11001) | ((buttons & 2) << 1) | ((buttons & 4) >> 1);
}

export function forwardKeyboard(post: Post): void {
    const held = new Map<string, { key: number; scancode: number }>();
    const forward = (event: KeyboardEvent) => {
        if (event.target instanceof HTMLInputElement) {
            return;
        }
        const down = event.type === "keydown";
        const which = held.get(event.code) ?? { key: keyOf(event), scancode: scancodeOf(event) };
        const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
        post("KEY", { ...which, down, repeat: event.repeat, modifiers: modifiersOf(event) });
        if (!down) {
            held.delete(event.code);
            return;
        }
        held.set(event.code, which);
        if (typesCharacter(event) && !isShortcut) {
            post("TEXT", { text: event.key });
            event.preventDefault();
        }
    };
    addEventListener("keydown", forward);
    addEventListener("keyup", forward);
    addEventListener("paste", ({ clipboardData }) => {
        const pasted = clipboardData?.getData("text").slice(0, MOST_PASTED) ?? "";
        const characters = [...pasted.replace(/\p{Surrogate}|\0/gu, "").replace(/\r\n?/g, "\n")];
        for (let at = 0; at < characters.length; at += TEXT_LENGTH) {
            post("TEXT", { text: characters.slice(at, at + TEXT_LENGTH).join("") });
        }
    });
    addEventListener("focus", () => post("FOCUS", { down: true }));
    addEventListener("blur", () => {
        for (const which of held.values()) {
            post("KEY", which);
        }
        held.clear();
        post("FOCUS", { down: false });
    });
}

export function forwardPointer(stage: HTMLElement, settings: () => Settings, post: Post): void {
    const describe = (event: MouseEvent) => {
        const box = stage.getBoundingClientRect();
        const [across, down] = [settings().width / box.width, settings().height / box.height];
        return {
            fields: {
                x: (event.clientX - box.left) * across,
                y: (event.clientY - box.top) * down,
                buttons: buttonsOf(event),
                modifiers: modifiersOf(event),
            },
            motion: { dx: event.movementX * across, dy: event.movementY * down },
        };
    };
    const forward = (event: PointerEvent) => {
        const { fields, motion } = describe(event);
        if (!event.isPrimary) {
            return;
        }
        // A second button that goes down or up comes as a move.
        if (event.button >= 0 && event.button <= 4) {
            const button = 1 << event.button;
            post("MOUSE_BUTTON", { ...fields, button, down: (fields.buttons & button) !== 0 });
        } else if (document.pointerLockElement) {
            post("RELATIVE_MOUSE", {
                ...fields,
                x: 0,
                y: 0,
                dx: event.movementX,
                dy: event.movementY,
            });
        } else {
            post("MOUSE_MOVE", { ...fields, ...motion });
        }
    };
    for (const type of ["pointerdown", "pointerup", "pointermove"] as const) {
        stage.addEventListener(type, forward);
    }
    stage.addEventListener("pointerdown", ({ pointerId }) => {
        if (settings().relativeMouse) {
            stage.requestPointerLock();
        } else {
            stage.setPointerCapture(pointerId);
        }
    });
    stage.addEventListener(
        "wheel",
        (event) => {
            const notch = NOTCHES[event.deltaMode];
            post("WHEEL", {
                ...describe(event).fields,
                dx: event.deltaX / notch,
                dy: -event.deltaY / notch,
            });
        },
        { passive: true },
    );
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
