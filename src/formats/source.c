/* A file's text, and the line and column of each of its bytes. */
#include "formats/encoding.h"
#include "formats/fetch.h"

enum { MILESTONE_BYTES = 128 };

typedef struct place {
    size_t offset;
    uint32_t line, column;
} place;

/* Readers mostly ask for places in order, so counting goes on from the last answer. Milestones, set as the count first
 * passes them, keep any other question short. */
typedef struct source_index {
    place last;
    size_t milestone_count;
    place milestones[];
} source_index;

static place count_up_to(const char *text, place from, size_t offset) {
    for (; from.offset < offset; from.offset++) {
        from.column += (text[from.offset] & 0xC0) != 0x80;
        if (text[from.offset] == '\n') {
            from.line++;
            from.column = 1;
        }
    }
    return from;
}

position larch_source_position(const source *file, size_t offset) {
    source_index *index = file->index;
    if (offset > file->size) offset = file->size;
    size_t nearest = offset / MILESTONE_BYTES;
    place at = index->milestones[nearest < index->milestone_count ? nearest : index->milestone_count - 1];
    if (index->last.offset > at.offset && index->last.offset <= offset) at = index->last;
    for (; index->milestone_count <= nearest; index->milestone_count++) {
        at = count_up_to(file->text, at, index->milestone_count * MILESTONE_BYTES);
        index->milestones[index->milestone_count] = at;
    }
    index->last = count_up_to(file->text, at, offset);
    return (position){file->path, index->last.line, index->last.column};
}

/* Copies the text with CRLF and a lone CR as `\n`. Returns the new size. */
static size_t copy_lines(char *copy, const char *text, size_t size) {
    char *to = copy;
    for (const char *from = text, *end = text + size; from < end;) {
        const char *carriage_return = memchr(from, '\r', (size_t)(end - from));
        size_t length = (size_t)((carriage_return ? carriage_return : end) - from);
        memcpy(to, from, length);
        to += length;
        if (!carriage_return) break;
        from = carriage_return + 1;
        if (from == end || *from != '\n') *to++ = '\n';
    }
    return (size_t)(to - copy);
}

static source *make_source(const char *path, const char *text, size_t size) {
    char *copy = larch_work_allocate(size + 1);
    size = copy_lines(copy, text, size);
    source_index *index = larch_work_allocate(sizeof *index + (size / MILESTONE_BYTES + 1) * sizeof(place));
    index->milestones[index->milestone_count++] = (place){0, 1, 1};
    source *file = WORK_NEW(source);
    *file = (source){path, copy, size, index};
    return file;
}

static source *decode_source(findings *found, const char *path, larch_bytes bytes) {
    decoded content = larch_decode(bytes);
    if (content.error || content.warning) {
        position at = larch_source_position(make_source(path, content.text, content.problem_at), SIZE_MAX);
        if (content.error) {
            larch_error(found, at, "bad-encoding", "%s", content.error);
            return NULL;
        }
        larch_warn(found, at, "bad-encoding", "%s", content.warning);
    }
    return make_source(path, content.text, content.size);
}

source *larch_open_source(reader *load, const char *path, larch_bytes bytes, position wanted_at) {
    source *file = NULL;
    fetched *content = larch_fetch(load, path, bytes, wanted_at);
    if (content) {
        if (content->bytes.size >= 8 && memcmp(content->bytes.data, "LARCH", 5) == 0)
            larch_error(load->found, (position){path}, "unknown-format",
                        "the file is a cooked program, a snapshot or a recording; expected trees in XML or JSON");
        else
            file = decode_source(load->found, path, content->bytes);
        larch_fetch_close(content);
    }
    if (!file) load->found->stopped = true;
    return file;
}
