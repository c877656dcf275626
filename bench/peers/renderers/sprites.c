/* The sprites workload on SDL3's SDL_Renderer. README.md states the formula and the atlas. */
#include <SDL3/SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TAU 6.283185307179586
#define CHECK(ok) ((ok) ? (void)0 : (fprintf(stderr, "%s\n", SDL_GetError()), exit(1)))

static SDL_Renderer *renderer;
static SDL_Texture *atlas;
static SDL_Vertex *vertices;
static int *indices;
static int count, width, height;

static double frac(double x) {
    return x - floor(x);
}
static double now_ms(void) {
    return (double)SDL_GetTicksNS() / 1e6;
}

static void make_atlas(void) {
    static Uint8 texels[128][128][4];
    for (int y = 0; y < 128; y++) {
        for (int x = 0; x < 128; x++) {
            int cell = y / 32 * 4 + x / 32;
            double u = x % 32 - 15.5, v = y % 32 - 15.5;
            double grey = 0.7 + 0.3 * cos((cell + 1) * atan2(v, u));
            double alpha = fmin(fmax((15.5 - hypot(u, v)) / 2, 0), 1);
            SDL_memset(texels[y][x], (int)lround(255 * grey), 3);
            texels[y][x][3] = (Uint8)lround(255 * alpha);
        }
    }
    CHECK(atlas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 128,
                                    128));
    CHECK(SDL_UpdateTexture(atlas, NULL, texels, sizeof texels[0]));
    CHECK(SDL_SetTextureBlendMode(atlas, SDL_BLENDMODE_BLEND));
    CHECK(SDL_SetTextureScaleMode(atlas, SDL_SCALEMODE_LINEAR));
}

/* All sprites go out as one batch of triangles. The caller frees the returned pixels. */
static SDL_Surface *draw(double t) {
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, quad[6] = {0, 1, 2, 0, 2, 3};
    for (int k = 0; k < count; k++) {
        double a = frac(k * 0.7548776662), b = frac(k * 0.5698402910), c = frac(k * 0.6180339887);
        float cs = cosf((float)(TAU * c + t)), sn = sinf((float)(TAU * c + t));
        float x = (float)(width * a) + 40 * cs, y = (float)(height * b) + 40 * sn;
        SDL_FColor tint = {(float)(0.25 + 0.75 * a), (float)(0.25 + 0.75 * b),
                           (float)(0.25 + 0.75 * c), 0.75f};
        for (int i = 0; i < 4; i++) {
            int u = corners[i][0], v = corners[i][1];
            float dx = 32.0f * u - 16, dy = 32.0f * v - 16;
            SDL_FPoint position = {x + dx * cs - dy * sn, y + dx * sn + dy * cs};
            vertices[4 * k + i] =
                (SDL_Vertex){position, tint, {(k % 4 + u) / 4.0f, (k / 4 % 4 + v) / 4.0f}};
        }
        for (int i = 0; i < 6; i++) {
            indices[6 * k + i] = 4 * k + quad[i];
        }
    }
    CHECK(SDL_RenderClear(renderer));
    CHECK(SDL_RenderGeometry(renderer, atlas, vertices, 4 * count, indices, 6 * count));
    SDL_Surface *pixels = SDL_RenderReadPixels(renderer, NULL);
    CHECK(pixels);
    return pixels;
}

int main(int argc, char **argv) {
    if (argc != 10) {
        fprintf(stderr, "usage: sprites DRIVER COUNT WIDTH HEIGHT FRAMES WARMUP SECONDS "
                        "SNAPSHOT_TIME OUT.png\n");
        return 2;
    }
    count = atoi(argv[2]), width = atoi(argv[3]), height = atoi(argv[4]);
    int frames = atoi(argv[5]), warmup = atoi(argv[6]);
    double start = now_ms(), budget_ms = 1000 * atof(argv[7]);

    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    CHECK(SDL_Init(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("sprites", width, height, SDL_WINDOW_HIDDEN);
    CHECK(window && (renderer = SDL_CreateRenderer(window, argv[1])));
    SDL_Texture *target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                            SDL_TEXTUREACCESS_TARGET, width, height);
    CHECK(target && SDL_SetRenderTarget(renderer, target) &&
          SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255));
    CHECK(vertices = SDL_calloc(count, 4 * sizeof *vertices));
    CHECK(indices = SDL_calloc(count, 6 * sizeof *indices));
    double *frame_ms = SDL_calloc(frames, sizeof *frame_ms);
    CHECK(frame_ms);
    make_atlas();
    SDL_DestroySurface(draw(0));
    double load_ms = now_ms() - start, deadline = now_ms() + budget_ms / 4;
    for (int i = 1; i < warmup && now_ms() < deadline; i++) {
        SDL_DestroySurface(draw(i / 60.0));
    }

    setvbuf(stdout, NULL, _IOLBF, 0);
    puts("@begin");
    int done = 0;
    for (deadline = now_ms() + budget_ms; done < frames && (done < 3 || now_ms() < deadline);
         done++) {
        double before = now_ms();
        SDL_DestroySurface(draw((warmup + done) / 60.0));
        frame_ms[done] = now_ms() - before;
    }
    puts("@end");
    CHECK(SDL_SavePNG(draw(atof(argv[8])), argv[9]));

    printf("{\"version\": \"SDL %d.%d.%d\", \"device\": \"%s\", \"load_ms\": %.1f, \"frame_ms\": [",
           SDL_MAJOR_VERSION, SDL_MINOR_VERSION, SDL_MICRO_VERSION, SDL_GetRendererName(renderer),
           load_ms);
    for (int i = 0; i < done; i++) {
        printf("%s%.3f", i ? ", " : "", frame_ms[i]);
    }
    puts("]}");
    SDL_Quit();
    return 0;
}
