/* From a recording's blocks to its records. */
#include "debug/read/reader.h"

enum { PIECE_SIZE = 1 << 16 };

bool larch_is_recording(larch_bytes bytes) {
    return bytes.size >= MAGIC_SIZE && memcmp(bytes.data, RECORDING_MAGIC, MAGIC_SIZE) == 0;
}

void larch_free_recording_reader(recording_reader *reader) {
    larch_allocator allocator = reader->memory.allocator;
    larch_names_free(&reader->brains, &allocator);
    larch_arena_free(&reader->memory);
    *reader = (recording_reader){{.allocator = allocator}};
}

typedef struct brain_name {
    char text[12];
} brain_name;

static brain_name name_of(uint32_t number) {
    brain_name name = {{0}};
    for (int i = 0; i < 8; i++) name.text[i] = (char)('a' + (number >> 4 * i & 15));
    return name;
}

const saved_brain *larch_saved_brain(recording_reader *reader, uint32_t number) {
    if (!reader->latest || reader->latest->number != number)
        reader->latest = larch_names_get(&reader->brains, name_of(number).text);
    return reader->latest;
}

/* A brain has a block to itself. */
static void read_brain(recording_reader *reader, wire_reader *in, char **line) {
    size_t size = (size_t)(in->end - in->at);
    wire_reader kept = read_from((larch_bytes){larch_arena_copy(&reader->memory, in->at, size), size});
    saved_brain *brain = reader->memory.failed ? NULL : larch_get_brain(&kept, &reader->memory);
    const char *name = brain ? larch_arena_text(&reader->memory, name_of(brain->number).text) : NULL;
    if (reader->memory.failed) larch_work_out_of_memory();
    in->at = in->end;
    if (!expect(in, brain && kept.at == kept.end && !larch_saved_brain(reader, brain->number)) || !brain) return;
    if (!larch_names_put(&reader->brains, &reader->memory.allocator, name, brain)) larch_work_out_of_memory();
    larch_transcribe_brain(line, brain);
}

typedef struct transcription {
    recording_reader *reader;
    char *lines;
    larch_write_fn *write;
    void *context;
} transcription;

static void hand_over(transcription *job) {
    if (arrlenu(job->lines)) job->write(job->context, job->lines, arrlenu(job->lines));
    arrsetlen(job->lines, 0);
}

static bool read_records(transcription *job, larch_bytes records) {
    wire_reader in = read_from(records);
    while (in.at != in.end) {
        size_t whole = arrlenu(job->lines);
        uint32_t tag = get_number_below(&in, RECORD_TAG_COUNT);
        if (tag == RECORD_BRAIN)
            read_brain(job->reader, &in, &job->lines);
        else
            larch_transcribe_record(job->reader, (record_tag)tag, &in, &job->lines);
        text_append(&job->lines, "}\n");
        if (in.failed) arrsetlen(job->lines, whole);
        if (whole >= PIECE_SIZE) hand_over(job);
    }
    return !in.failed;
}

static const char *read_blocks(transcription *job, wire_reader in) {
    while (in.at != in.end) {
        size_t left = (size_t)(in.end - in.at);
        if (left >= RECORDING_HEADER && larch_is_recording((larch_bytes){in.at, left})) {
            if (load_32(take_bytes(&in, RECORDING_HEADER) + MAGIC_SIZE) > RECORDING_VERSION)
                return "it was written by a later version of Larch";
            larch_free_recording_reader(job->reader);
            continue;
        }
        larch_bytes records = {NULL, get_32(&in)};
        uint64_t checksum = get_64(&in);
        if (!expect(&in, records.size <= (size_t)(in.end - in.at))) return "the file ends in the middle of a block";
        records.data = in.at;
        in.at += records.size;
        if (larch_checksum(0, records.data, records.size) != checksum || !read_records(job, records))
            return "the file is damaged from here on";
    }
    return NULL;
}

const char *larch_transcribe(recording_reader *reader, larch_bytes blocks, larch_write_fn *write, void *context) {
    transcription job = {reader, NULL, write, context};
    const char *problem = read_blocks(&job, read_from(blocks));
    if (problem) {
        text_append(&job.lines, "{\"is\":\"cut\"");
        larch_append_text_member(&job.lines, "why", problem);
        text_append(&job.lines, "}\n");
    }
    hand_over(&job);
    arrfree(job.lines);
    return problem;
}
