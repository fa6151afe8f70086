/* Where a recording's bytes go: blocks with a checksum each, so that a file that ends early is good up to there. */
#include "base/file.h"
#include "debug/record/recorder.h"

#include <errno.h>

void larch_write_block(larch_bytes records, larch_write_fn *write, void *context) {
    if (!records.size) return;
    unsigned char header[BLOCK_HEADER];
    store_32(header, (uint32_t)records.size);
    store_64(header + 4, larch_checksum(0, records.data, records.size));
    write(context, (const char *)header, sizeof header);
    write(context, records.data, records.size);
}

void larch_write_recording_header(larch_bytes title, larch_write_fn *write, void *context) {
    unsigned char header[RECORDING_HEADER] = RECORDING_MAGIC;
    store_32(header + MAGIC_SIZE, RECORDING_VERSION);
    write(context, (const char *)header, sizeof header);
    larch_write_block(title, write, context);
}

bool larch_make_title(const char *title, const larch_allocator *allocator, larch_snapshot *records) {
    wire_writer out;
    larch_begin_writing(&out, records, allocator, 0);
    put_8(&out, RECORD_TITLE);
    larch_put_text(&out, title ? title : "");
    return larch_end_writing(&out);
}

/* ---- Files ---- */

/* An error stays on the stream until it is flushed or closed. */
static void write_to_file(void *file, const char *bytes, size_t size) {
    (void)fwrite(bytes, 1, size, file);
}

static void complain_of_file(larch_recorder *r, const char *path, bool ends_recording) {
    char message[400];
    (void)snprintf(message, sizeof message, "cannot write the recording%s%.200s: %s", path ? " " : "", path ? path : "",
                   strerror(errno));
    if (ends_recording)
        larch_fail_recording(r, "cannot-record", message);
    else if (r->tracer.world)
        larch_report(r->tracer.world, NULL,
                     &(larch_diagnostic){LARCH_ERROR, "", .code = "cannot-record", .message = message});
}

static void begin_segment(larch_recorder *r) {
    larch_begin_writing(&r->out, &r->segments[r->segment % SEGMENT_COUNT], &r->allocator,
                        r->def.ring_bytes / SEGMENT_COUNT);
}

bool larch_open_output(larch_recorder *r) {
    begin_segment(r);
    if (r->out.failed || !larch_make_title(r->def.title, &r->allocator, &r->title)) {
        larch_recorder_out_of_memory(r);
        return false;
    }
    if (r->def.path && !(r->file = larch_open_file(r->def.path, FOR_REPLACING))) {
        complain_of_file(r, r->def.path, true);
        return false;
    }
    if (r->file) r->def.write = write_to_file;
    r->write_context = r->file ? r->file : r->def.context;
    if (r->def.write) larch_write_recording_header(r->title.bytes, r->def.write, r->write_context);
    return true;
}

static larch_bytes written_records(const larch_recorder *r) {
    return (larch_bytes){r->out.target->bytes.data, written_size(&r->out)};
}

void larch_flush_output(larch_recorder *r) {
    if (r->out.failed) larch_recorder_out_of_memory(r);
    if (r->failed || !r->def.write) return;
    for (recorded_brain *each = r->brains; each; each = each->next) {
        if (!each->written) larch_write_block(each->description.bytes, r->def.write, r->write_context);
        each->written = true;
    }
    if (!written_size(&r->out)) return;
    larch_write_block(written_records(r), r->def.write, r->write_context);
    begin_segment(r);
    if (r->file && (fflush(r->file) != 0 || ferror(r->file))) complain_of_file(r, NULL, true);
}

void larch_close_output(larch_recorder *r) {
    if (r->file && fclose(r->file) != 0) complain_of_file(r, NULL, true);
    larch_snapshot_free(&r->title);
    for (int i = 0; i < SEGMENT_COUNT; i++) larch_snapshot_free(&r->segments[i]);
}

/* ---- The ring ---- */

/* It stops short of its room, which one more record would otherwise make it outgrow. */
bool larch_segment_is_full(const larch_recorder *r) {
    size_t room = r->def.ring_bytes / SEGMENT_COUNT, size = written_size(&r->out);
    return size >= room - room / 16 && size >= 2 * r->opening_size;
}

void larch_next_segment(larch_recorder *r) {
    larch_end_writing(&r->out);
    r->segment++;
    begin_segment(r);
}

bool larch_write_recording(larch_recorder *r, larch_write_fn *write, void *context) {
    if (!r || !r->def.ring_bytes) return false;
    if (r->tracer.world && !r->failed) larch_note_frame(r);
    larch_write_recording_header(r->title.bytes, write, context);
    for (const recorded_brain *each = r->brains; each; each = each->next)
        larch_write_block(each->description.bytes, write, context);
    for (uint64_t i = 1; i < SEGMENT_COUNT; i++)
        larch_write_block(r->segments[(r->segment + i) % SEGMENT_COUNT].bytes, write, context);
    larch_write_block(written_records(r), write, context);
    return true;
}

bool larch_dump_recording(larch_recorder *r, const char *path) {
    if (!r || !r->def.ring_bytes) return false;
    FILE *file = larch_open_file(path, FOR_REPLACING);
    bool written = file && larch_write_recording(r, write_to_file, file) && !ferror(file);
    written &= file && fclose(file) == 0;
    if (!written) complain_of_file(r, path, false);
    return written;
}
