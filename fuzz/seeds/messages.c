// What hosts, terminals, browsers, other processes and command lines say.
#include <string.h>

#include "diorama/diorama.h"
#include "present/display.h"
#include "sowing.h"
#include "target/host/channel.h"

static void put_packet(seed *input, packet_kind kind, const void *body, size_t size) {
    quake_put(input, &(packet_header){size, kind, .tag = 1}, sizeof(packet_header));
    quake_put(input, body, size);
}

// What is put next belongs to the packet that has just been put.
static void put_packet_start(seed *input, packet_kind kind, const void *body, size_t size,
                             size_t more) {
    quake_put(input, &(packet_header){size + more, kind, .tag = 1}, sizeof(packet_header));
    quake_put(input, body, size);
}

static void sow_packets(sowing to) {
    seed input = {0};
    QUAKE_PUT(&input, char, HOST_PACKETS);
    static const open_request opening = {DIORAMA_VERSION,
                                         .options = {9, 9, .start = DIO_START_ON_DEMAND}};
    put_packet_start(&input, PACKET_OPEN, &opening, sizeof opening, 2);
    input.at[input.count - sizeof opening + offsetof(open_request, options.title)] = 1;
    quake_put(&input, "a", 2);

    dio_batch *batch = batch_new(NULL);
    dio_tick(batch, 1);
    size_t size = 0;
    void *bytes = dio_batch_encode(batch, &size, NULL);
    put_packet(&input, PACKET_SUBMIT, bytes, size);
    dio_free(bytes);
    dio_batch_free(batch);

    static const dio_capture_options capture = {.depth = true, .samples = 2};
    put_packet_start(&input, PACKET_CAPTURE, &capture, sizeof capture, sizeof camera_defaults);
    quake_put(&input, &camera_defaults, sizeof camera_defaults);
    put_packet(&input, PACKET_PICK, (uint32_t[]){1, 2}, 2 * sizeof(uint32_t));
    put_packet(&input, PACKET_CAST, &(dio_ray){.direction = {0, 0, 1}}, sizeof(dio_ray));
    put_packet(&input, PACKET_SEEK_CLOCK, &(double){1}, sizeof(double));
    static const display_change change = {DISPLAY_SIZE, .width = 9, .height = 9};
    put_packet(&input, PACKET_DISPLAY, &change, sizeof change);
    put_packet(&input, PACKET_STATS, "", 1);
    sow(to, "host", input);
}

static void sow_replies(sowing to) {
    seed input = {0};
    QUAKE_PUT(&input, char, HOST_REPLIES);
    put_packet(&input, PACKET_SIZE, (uint32_t[]){2, 1}, 2 * sizeof(uint32_t));
    put_packet(&input, PACKET_REPLY, NULL, 0);
    put_packet(&input, PACKET_WARNING, "a warning", 9);
    static const dio_event resized = {DIO_EVENT_RESIZE, .width = 2, .height = 1, .value = 1};
    put_packet(&input, PACKET_EVENT, &resized, offsetof(dio_event, text));
    static const dio_frame frame = {.color = {2, 1, 4, DIO_SAMPLE_U8}};
    put_packet_start(&input, PACKET_FRAME, &frame.color, sizeof frame.color, 8);
    put_text(&input, "rgbargba");
    put_packet_start(&input, PACKET_REPLY, &frame, sizeof frame, 8);
    input.at[input.count - sizeof frame + offsetof(dio_frame, color.pixels)] = 1;
    put_text(&input, "rgbargba");
    static const dio_error failure = {DIO_BAD_INDEX, "no such pixel"};
    put_packet(&input, PACKET_FAILURE, &failure, sizeof failure);
    put_packet(&input, PACKET_REPLY, NULL, 0);
    sow(to, "host", input);
}

static void sow_lines(sowing to) {
    sow_text(to, "host", HOST_LINES,
             "{'op':'load','path':'a.glb','animation':'none','up_axis':'z'}\n{'op':'bounds'}\n"
             "{'op':'begin','at':1}\n{'op':'look_at','eye':[1,2,3],'fov':1}\n{'op':'end'}\n"
             "{'op':'resize','width':9,'height':9}\n{'op':'set_samples','samples':2}\n"
             "{'op':'stats'}\n{'op':'sync'}\n");
    sow_text(to, "host", HOST_LINES,
             "{'op':'capture','path':'a.png','depth':'a.npy','samples':1,'real_time':true}\n"
             "{'op':'pick','x':1,'y':2}\n{'op':'capabilities'}\n{'op':'set_title','title':'a'}\n"
             "{'op':'cast_ray','origin':[0,0,1],'direction':[0,0,-1],'max_distance':9}\n"
             "{'op':'set_full_screen','on':true}\n{'op':'set_relative_mouse','on':false}\n");
}

void sow_messages(sowing to) {
    sow_packets(to);
    sow_replies(to);
    sow_lines(to);
    sow_text(to, "message", MESSAGE_TERMINAL,
             "a\xC3\xA9\033[1;5A\033OP\033[<0;12;7M\033[<64;1;1m\033[97:65;2:3;65u"
             "\033[200~pasted\033[201~\033[I\033[15~\033x\033");
    sow_text(to, "message", MESSAGE_TERMINAL,
             "\033P>|WezTerm\033\\\033[?2;0;640;480S\033P1$r48:2:1:2:3m\033\\\033[?3u"
             "\033[?1016;1$y\033[6;16;8t\033[4;480;640t\033[0n\033[?62;4c\033_Gi=1;OK\033\\");
    sow_text(to, "message", MESSAGE_BROWSER,
             "{'event':'VIEWER','width':9,'height':9}\n{'event':'KEY', \n'key':97,'down':true}\n"
             "{'event':'TEXT','text':'a','x':1.5}\n{'asset':'SANS'}\n"
             "{'frame':{'position':[1,2,3],'rotation':[0,0,0,1],'height':2,'still':true}}");
    sow_text(to, "message", MESSAGE_REQUEST,
             "/0123456789abcdef0123456789abcdef/stream\n[::1]:80\nhttp://[::1]:80");
    sow_text(to, "message", MESSAGE_ARGUMENTS,
             "/a\\ b.glb\nc.glb\n-o\n{name}%04d%%.png\n--size=9x9\n--effects\naa,ao\n--terminal\n"
             "--background\n#336699\n--pose\n1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n--intrinsics\n"
             "9,9,4,4\n--frames\n2\n--up-axis\nz\n--\n-a\xC3\xA9");
    seed input = {0};
    QUAKE_PUT(&input, char, MESSAGE_OFFER);
    put_text(&input, "DIOSHM01");
    static const dio_shared_layout layout = {DIO_SHARED_NV12, .width = 8, .height = 8};
    quake_put(&input, &layout, sizeof layout);
    quake_put(&input, NULL, sizeof(dio_shared_memory));
    put_text(&input, "DIOSIG01.");
    sow(to, "message", input);
}
