/** Holds what lives on the graphics card, and frees what a frame has not used. */
export class Cache<Key, Value extends { dispose(): void }> {
    private readonly entries = new Map<Key, { value: Value; used: boolean }>();

    get(key: Key, make: () => Value): Value {
        const entry = this.entries.get(key) ?? { value: make(), used: true };
        entry.used = true;
        this.entries.set(key, entry);
        return entry.value;
    }

    drop(key: Key): void {
        this.entries.get(key)?.value.dispose();
        this.entries.delete(key);
    }

    /** Call it after each frame. What is `spared` stays, used or not. */
    sweep(spared: Iterable<Key> = []): void {
        const kept = new Set(spared);
        for (const [key, entry] of this.entries) {
            if (!entry.used && !kept.has(key)) {
                this.drop(key);
            }
            entry.used = false;
        }
    }
}
