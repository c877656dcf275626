// What texts and cells both need of a 2D canvas.
export type Context = OffscreenCanvasRenderingContext2D;

/** In ems. */
export interface Metrics {
    ascent: number;
    height: number;
    digit: number;
}

/** Text is measured at this size, at which browsers do not round. */
const MEASURING_SIZE = 1000;

export function cssColor([red, green, blue, alpha]: Iterable<number>, unit = 1): string {
    return `rgb(${[red, green, blue].map((value) => (255 * value) / unit).join(" ")} / ${alpha / unit})`;
}

export function metricsOf(context: Context, family: string): Metrics {
    context.font = `${MEASURING_SIZE}px ${family}`;
    const { fontBoundingBoxAscent, fontBoundingBoxDescent, width } = context.measureText("0");
    const [ascent, descent, digit] = [fontBoundingBoxAscent, fontBoundingBoxDescent, width].map(
        (length) => length / MEASURING_SIZE,
    );
    return { ascent, height: ascent + descent, digit };
}
