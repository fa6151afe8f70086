#include "debug/live/backlog.h"

#include <inttypes.h>
#include <stdlib.h>

/* Either is passed only by a single parcel's lines. */
enum { LARGEST_BACKLOG = 16 << 20, LARGEST_ANSWER = 1 << 20 };

void larch_open_backlog(backlog *log, uint64_t first_session) {
    *log = (backlog){{{.allocator = shared_allocator()}}, first_session, .broken = true};
}

static void drop_oldest(backlog *log) {
    passage *dropped = log->oldest;
    log->oldest = dropped->next;
    if (!log->oldest) log->newest = NULL;
    log->start = dropped->end;
    log->size -= sizeof *dropped + dropped->size;
    free(dropped);
}

static void replace(passage **kept, passage *fresh) {
    free(*kept);
    *kept = fresh;
}

static void end_session(backlog *log) {
    while (log->oldest) drop_oldest(log);
    replace(&log->opening, NULL);
    log->session++;
    log->broken = true;
}

void larch_free_backlog(backlog *log) {
    end_session(log);
    free(log->status);
    larch_free_recording_reader(&log->reader);
}

/* ---- Adding ---- */

typedef struct unpacking {
    backlog *log;
    const parcel *added;
    char *lines;
} unpacking;

static void gather(void *lines, const char *text, size_t size) {
    text_append_bytes(lines, text, size);
}

static void add_blocks(unpacking *job, larch_bytes blocks, size_t from, size_t to) {
    if (from < to && to <= blocks.size)
        larch_transcribe(&job->log->reader, (larch_bytes){(const char *)blocks.data + from, to - from}, gather,
                         &job->lines);
}

/* Each note goes where it was made. */
static void add_blocks_and_notes(unpacking *job, larch_bytes blocks) {
    size_t done = 0;
    for (wire_reader notes = read_from(job->added->notes.bytes); notes.at != notes.end;) {
        note_kind kind = (note_kind)get_8(&notes);
        size_t place = get_number(&notes);
        add_blocks(job, blocks, done, place);
        done = place;
        larch_transcribe_note(&job->lines, kind, &notes);
    }
    add_blocks(job, blocks, done, blocks.size);
}

static passage *take_lines(unpacking *job) {
    size_t size = arrlenu(job->lines);
    passage *made = malloc(sizeof *made + size);
    if (!made) larch_work_out_of_memory();
    *made = (passage){NULL, job->log->end, size};
    if (size) memcpy(made->lines, job->lines, size);
    arrfree(job->lines);
    return made;
}

static void append(backlog *log, passage *added) {
    *(log->newest ? &log->newest->next : &log->oldest) = added;
    log->newest = added;
    log->size += sizeof *added + added->size;
    while (log->size > LARGEST_BACKLOG && log->oldest != added) drop_oldest(log);
}

static void unpack(void *argument) {
    unpacking *job = argument;
    backlog *log = job->log;
    larch_transcribe_status(&job->lines, job->added->status.bytes);
    replace(&log->status, take_lines(job));
    if (!log->broken) add_blocks_and_notes(job, job->added->recording.bytes);
    if (job->lines) append(log, take_lines(job));

    larch_bytes opening = job->added->opening.bytes;
    if (!opening.size) return;
    add_blocks(job, opening, 0, opening.size);
    if (log->broken) {
        add_blocks_and_notes(job, (larch_bytes){0});
        log->start = log->end;
    }
    replace(&log->opening, take_lines(job));
    log->broken = false;
}

void larch_add_parcel(backlog *log, const parcel *added) {
    larch_allocator allocator = shared_allocator();
    log->end++;
    if (added->follows_gap) end_session(log);
    if (!larch_work_run(&allocator, unpack, &(unpacking){log, added})) end_session(log);
}

/* ---- Reading ---- */

bool larch_can_resume(const backlog *log, bookmark from) {
    return !log->broken && from.session == log->session && from.place >= log->start && from.place <= log->end;
}

bool larch_can_start(const backlog *log, uint64_t earliest) {
    return log->opening && log->opening->end >= earliest && log->opening->end >= log->start;
}

static void write_passage(const passage *each, FILE *answer) {
    (void)fwrite(each->lines, 1, each->size, answer);
}

static void write_first_line(const backlog *log, bookmark next, bool fresh, FILE *answer) {
    (void)fprintf(answer, "{\"is\":\"live\",\"session\":%" PRIu64 ",\"next\":%" PRIu64 ",\"fresh\":%s", next.session,
                  next.place, fresh ? "true" : "false");
    write_passage(log->status, answer);
}

void larch_write_sequel(const backlog *log, bookmark from, FILE *answer) {
    bool resumes = larch_can_resume(log, from);
    const passage *first = resumes ? log->oldest : NULL;
    while (first && first->end <= from.place) first = first->next;
    const passage *left_out = first;
    for (size_t size = 0; left_out && (!size || size + left_out->size <= LARGEST_ANSWER); left_out = left_out->next)
        size += left_out->size;
    bookmark next = {log->session, left_out ? left_out->end - 1 : log->end};
    write_first_line(log, resumes ? next : (bookmark){0}, false, answer);
    for (; first != left_out; first = first->next) write_passage(first, answer);
}

void larch_write_fresh_start(const backlog *log, FILE *answer) {
    write_first_line(log, (bookmark){log->session, log->opening->end}, true, answer);
    write_passage(log->opening, answer);
}
