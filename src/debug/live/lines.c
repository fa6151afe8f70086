/* The lines that only a live stream has. */
#include "debug/live/parcel.h"
#include "debug/read/reader.h"

static void copy_count(char **line, wire_reader *in, const char *name) {
    larch_append_count_member(line, name, get_number(in));
}

static void copy_text(char **line, wire_reader *in, const char *name) {
    larch_append_text_member(line, name, larch_get_text(in));
}

static void copy_flag(char **line, wire_reader *in, const char *name) {
    larch_append_name(line, name);
    text_append(line, get_8(in) ? "true" : "false");
}

static void copy_listed_unit(char **line, wire_reader *in) {
    larch_transcribe_handle(line, in);
    copy_text(line, in, "name");
    copy_text(line, in, "brain");
    copy_flag(line, in, "watched");
    copy_flag(line, in, "held");
}

static void copy_breakpoint(char **line, wire_reader *in) {
    copy_count(line, in, "brain");
    copy_count(line, in, "node");
    larch_transcribe_handle(line, in);
    copy_flag(line, in, "pause");
}

static void copy_objects(char **line, wire_reader *in, const char *name, void (*copy)(char **line, wire_reader *in)) {
    larch_append_name(line, name);
    arrput(*line, '[');
    for (uint64_t left = get_number(in); left; left--) {
        append_separator(line);
        size_t first_comma = arrlenu(*line);
        copy(line, in);
        (*line)[first_comma] = '{';
        arrput(*line, '}');
    }
    arrput(*line, ']');
}

/* With no bytes, everything is zero, false or empty. */
void larch_transcribe_status(char **line, larch_bytes status) {
    wire_reader in = read_from(status);
    copy_count(line, &in, "frame");
    copy_count(line, &in, "time");
    copy_flag(line, &in, "paused");
    copy_flag(line, &in, "can_reload");
    copy_count(line, &in, "unit_count");
    copy_objects(line, &in, "units", copy_listed_unit);
    copy_objects(line, &in, "breakpoints", copy_breakpoint);
    text_append(line, "}\n");
}

void larch_transcribe_note(char **line, note_kind kind, wire_reader *in) {
    if (kind == NOTE_HIT) {
        text_append(line, "{\"is\":\"hit\"");
        larch_transcribe_handle(line, in);
        copy_count(line, in, "brain");
        copy_count(line, in, "node");
    } else {
        text_append(line, "{\"is\":\"notice\"");
        copy_text(line, in, "text");
        text_append(line, kind == NOTE_ERROR ? ",\"error\":true" : ",\"error\":false");
    }
    text_append(line, "}\n");
}
