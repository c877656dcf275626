// Keys as diorama/events.h numbers them.

const PAST_UNICODE = 0x110000;
const F1 = 0x110100;

function numbered(first: number, names: string): [string, number][] {
    return names.split(" ").map((name, index) => [name, first + index]);
}

const KEYS = new Map([
    ...numbered(8, "Backspace Tab"),
    ...numbered(13, "Enter"),
    ...numbered(27, "Escape"),
    ...numbered(127, "Delete"),
    ...numbered(
        PAST_UNICODE,
        "ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageUp PageDown Insert Shift Control Alt Meta",
    ),
    ...numbered(F1, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"),
]);

/** The usages of a USB keyboard. */
const SCANCODES = new Map([
    ...numbered(4, [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`).join(" ")),
    ...numbered(30, [..."1234567890"].map((digit) => `Digit${digit}`).join(" ")),
    ...numbered(
        40,
        "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash",
    ),
    ...numbered(51, "Semicolon Quote Backquote Comma Period Slash CapsLock"),
    ...numbered(58, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause"),
    ...numbered(
        73,
        "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp",
    ),
    ...numbered(83, "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter"),
    ...numbered(89, [..."1234567890", "Decimal"].map((name) => `Numpad${name}`).join(" ")),
    ...numbered(
        224,
        "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
    ),
]);

export function typesCharacter({ key }: KeyboardEvent): boolean {
    return [...key].length === 1;
}

export function keyOf(event: KeyboardEvent): number {
    const digit = event.shiftKey ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
    // As in a window, a letter of another script is named after the Latin one in its place.
    const isForeign = typesCharacter(event) && event.key >= "\u0370";
    const letter = isForeign ? /^Key(.)$/.exec(event.code)?.[1].toLowerCase() : undefined;
    const character = digit ?? letter ?? (typesCharacter(event) ? event.key.toLowerCase() : "");
    return KEYS.get(event.key) ?? character.codePointAt(0) ?? 0;
}

export function scancodeOf({ code }: KeyboardEvent): number {
    return SCANCODES.get(code) ?? 0;
}

export function modifiersOf({
    shiftKey,
    ctrlKey,
    altKey,
    metaKey,
}: KeyboardEvent | MouseEvent): number {
    return Number(shiftKey) + 2 * Number(ctrlKey) + 4 * Number(altKey) + 8 * Number(metaKey);
}
