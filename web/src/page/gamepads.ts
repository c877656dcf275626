// Gamepads have no events but for being plugged in, so they are compared from frame to frame.
import type { Post } from "./input.ts";

const STICK_AXES = 4;
const TRIGGERS = [6, 7];
const BUTTONS = 17;

export function forwardGamepads(post: Post): void {
    const last = new Map<string, number | boolean>();
    const changed = (name: string, value: number | boolean) => {
        const before = last.get(name) ?? 0;
        last.set(name, value);
        return Number(before) !== Number(value);
    };
    const compare = (pad: Gamepad) => {
        const gamepad = pad.index + 1;
        const triggers = TRIGGERS.map((button) => pad.buttons[button]?.value ?? 0);
        [...pad.axes.slice(0, STICK_AXES), ...triggers].forEach((value, axis) => {
            if (changed(`${gamepad} axis ${axis}`, value)) {
                post("GAMEPAD_AXIS", { gamepad, axis, value });
            }
        });
        pad.buttons.slice(0, BUTTONS).forEach(({ pressed }, button) => {
            if (!TRIGGERS.includes(button) && changed(`${gamepad} button ${button}`, pressed)) {
                post("GAMEPAD_BUTTON", { gamepad, button, down: pressed });
            }
        });
    };
    let timer = 0;
    const plug = ({ gamepad }: GamepadEvent) => {
        const pads = () => navigator.getGamepads().filter((pad) => pad !== null);
        post("GAMEPAD", { gamepad: gamepad.index + 1, down: gamepad.connected, text: gamepad.id });
        clearInterval(timer);
        timer =
            pads().length > 0 ? window.setInterval(() => pads().forEach(compare), 1000 / 60) : 0;
    };
    addEventListener("gamepadconnected", plug);
    addEventListener("gamepaddisconnected", plug);
}
