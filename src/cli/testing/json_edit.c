#include "cli/testing/json_edit.h"

#include "cli/project.h"
#include "formats/fetch.h"
#include "formats/json/quote.h"

#include <stdlib.h>

static const char white_space[] = " \t\n";

/* ---- Spelling ---- */

size_t measure_json_string(const char *text) {
    size_t length = 1;
    while (text[length] != '"') length += text[length] == '\\' ? 2 : 1;
    return length + 1;
}

static const json *last_of(const json *container) {
    const json *last = container->first;
    while (last && last->next) last = last->next;
    return last;
}

static size_t end_of(const json *value) {
    const char *text = value->file->text;
    if (value->kind == JSON_STRING) return value->offset + measure_json_string(text + value->offset);
    if (value->kind != JSON_ARRAY && value->kind != JSON_OBJECT) return value->offset + strlen(value->text);
    size_t at = value->first ? end_of(last_of(value)) : value->offset + 1;
    return at + strspn(text + at, white_space) + 1;
}

const char *respace_json(const char *text) {
    char *spaced = NULL;
    for (size_t length; *text; text += length) {
        length = *text == '"' ? measure_json_string(text) : 1;
        if (!strchr(white_space, *text)) text_append_bytes(&spaced, text, length);
        if (*text == ',' || *text == ':') arrput(spaced, ' ');
    }
    return text_finish(&spaced);
}

const char *spell_json(const json *value) {
    return respace_json(larch_work_text(value->file->text + value->offset, end_of(value) - value->offset));
}

/* ---- Edits as splices of the text ---- */

typedef struct splice {
    size_t start, end;
    const char *text;
    size_t sequence;
} splice;

static void add_splice(splice **splices, size_t start, size_t end, const char *text) {
    splice added = {start, end, text, arrlenu(*splices)};
    arrput(*splices, added);
}

/* A new member gets a line of its own if the last one has. */
static const char *gap_before(const json *member) {
    const char *text = member->file->text;
    size_t start = member->name_offset;
    while (text[start - 1] == ' ' || text[start - 1] == '\t') start--;
    return text[start - 1] == '\n' ? larch_work_text(text + start - 1, member->name_offset - start + 1) : " ";
}

static const char *spell_member(const char *before, const char *name, const char *value) {
    char *text = NULL;
    text_append(&text, before);
    larch_append_quoted(&text, name);
    text_append(&text, ": ");
    text_append(&text, value);
    return text_finish(&text);
}

/* `extended` has the owners that have been given a member already. */
static void add_member(splice **splices, name_table *extended, const json_edit *edit) {
    const json *owner = edit->owner, *last = last_of(owner);
    const char *key = larch_work_format("%zu", owner->offset), *before = ", ";
    bool is_first = !larch_names_get(extended, key);
    work_put(extended, key, extended);
    size_t at = last ? end_of(last) : owner->kind == JSON_OBJECT ? owner->offset + 1 : end_of(owner);
    if (last) {
        before = larch_work_format(",%s", gap_before(last));
    } else if (is_first && owner->kind == JSON_OBJECT) {
        before = "";
    } else if (is_first) {
        add_splice(splices, owner->offset, owner->offset, spell_member("{", edit->subject, ""));
        arrput(*splices, ((splice){at, at, "}", .sequence = SIZE_MAX})); /* after all that is added here */
    }
    add_splice(splices, at, at, spell_member(before, edit->name, edit->value));
}

static int by_place(const void *left, const void *right) {
    const splice *a = left, *b = right;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    return a->sequence < b->sequence ? -1 : 1;
}

static splice *plan_splices(const json_edit *edits) {
    splice *splices = NULL;
    name_table extended = {0};
    for (size_t i = 0; i < arrlenu(edits); i++) {
        const json *member = larch_json_member(edits[i].owner, edits[i].name);
        if (member)
            add_splice(&splices, member->offset, end_of(member), edits[i].value);
        else
            add_member(&splices, &extended, &edits[i]);
    }
    if (splices) qsort(splices, arrlenu(splices), sizeof *splices, by_place);
    return splices;
}

/* ---- The file's own bytes ---- */

/* Offsets are those of the source's text, which has no byte order mark and only `\n`, so both are walked in step. */
typedef struct copier {
    const source *file;
    size_t offset;
    const char *bytes, *end;
    char *copy;
} copier;

/* Returns false if the bytes are not what the source was made from. */
static bool move_to(copier *state, size_t offset, bool copying) {
    const char *start = state->bytes;
    for (; state->offset < offset; state->offset++) {
        if (state->bytes == state->end) return false;
        char next = *state->bytes++;
        if (next == '\r' && state->bytes != state->end && *state->bytes == '\n') state->bytes++;
        if ((next == '\r' ? '\n' : next) != state->file->text[state->offset]) return false;
    }
    if (copying) text_append_bytes(&state->copy, start, (size_t)(state->bytes - start));
    return true;
}

static const char *apply_splices(const source *file, larch_bytes content, const splice *splices) {
    static const char mark[] = "\xEF\xBB\xBF";
    copier state = {file, 0, content.data, (const char *)content.data + content.size};
    bool has_returns = content.size && memchr(content.data, '\r', content.size), in_step = true;
    if (content.size >= strlen(mark) && memcmp(content.data, mark, strlen(mark)) == 0) {
        text_append(&state.copy, mark);
        state.bytes += strlen(mark);
    }
    for (size_t i = 0; in_step && i < arrlenu(splices); i++) {
        in_step = move_to(&state, splices[i].start, true) && move_to(&state, splices[i].end, false);
        for (const char *at = splices[i].text; *at; at++) {
            if (*at == '\n' && has_returns) arrput(state.copy, '\r');
            arrput(state.copy, *at);
        }
    }
    return in_step && move_to(&state, file->size, true) && state.bytes == state.end ? text_finish(&state.copy) : NULL;
}

const char *edit_json_file(findings *found, const source *file, const json_edit *edits) {
    position whole = {.file = file->path};
    reader load = {.limits = {.file_bytes = LARGEST_FILE}, .found = found};
    const fetched *content = larch_fetch(&load, file->path, (larch_bytes){0}, whole);
    if (!content) return NULL;
    const char *text = apply_splices(file, content->bytes, plan_splices(edits));
    if (!text)
        larch_error(found, whole, "bad-encoding",
                    "cannot update this file; expected it to be in UTF-8, and not to change during the test");
    return text;
}
