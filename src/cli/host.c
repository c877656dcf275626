// diorama host: a renderer on standard input and output.
#include "commands.h"
#include "text.h"

static bool check(const settings *chosen, dio_error *error) {
    if (chosen->input_count) {
        return FAIL(error, "host reads standard input, and takes no file such as %s",
                    chosen->inputs[0]);
    }
    bool has_options = chosen->size.given || chosen->window.given || chosen->device.given ||
                       chosen->raster.given || chosen->rays.given || chosen->host.given ||
                       chosen->threads.given || chosen->record.given;
    return chosen->json.given || !has_options ||
           FAIL(error, "these options need --json; a client that sends packets gives its own");
}

static bool run(const settings *chosen, dio_error *error) {
    dio_options options = target_options(chosen);
    options.window = chosen->window.given;
    options.start = options.window ? DIO_START_NOW : DIO_START_BACKGROUND;
    return chosen->json.given ? dio_host_json(&options, error) : dio_host_packets(error);
}

const command host_command = {
    .name = "host",
    .operands = "[--json]",
    .summary = "Draws for another program, on standard input and output",
    .details = "It speaks packets, or with --json one JSON object on each line:\n\n"
               "  {\"op\":\"load\",\"path\":\"robot.glb\"}\n"
               "  {\"op\":\"resize\",\"width\":640,\"height\":480}\n"
               "  {\"op\":\"capture\",\"path\":\"robot.png\"}\n",
    .option_groups = OPTIONS_HOST | OPTIONS_DEVICE | OPTIONS_RECORD,
    .check = check,
    .run = run,
};
