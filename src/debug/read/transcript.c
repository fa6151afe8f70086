/* The records of what happened, as JSON. Each function writes the members that follow `is`. */
#include "debug/read/reader.h"
#include "larch/record.h"
#include "runtime/trace.h"

typedef struct scribe {
    recording_reader *reader;
    wire_reader *in;
    char **line;
} scribe;

static void copy_count(scribe s, const char *name) {
    larch_append_count_member(s.line, name, get_number(s.in));
}

static void copy_text(scribe s, const char *name) {
    larch_append_text_member(s.line, name, larch_get_text(s.in));
}

static void copy_id(scribe s) {
    arrput(*s.line, '"');
    larch_append_count(s.line, get_number(s.in));
    arrput(*s.line, '"');
}

static void copy_word(scribe s, const char *name, const char *const *words, size_t count) {
    larch_append_text_member(s.line, name, words[get_number_below(s.in, count)]);
}

/* A place on the map is always a number. */
static void copy_distance(scribe s) {
    float distance = get_float(s.in);
    larch_append_float(s.line, isfinite(distance) ? distance : 0);
}

static void copy_distances(scribe s, int count) {
    static const char *const names[] = {"x", "y", "width", "height"};
    for (int i = 0; i < count; i++) {
        larch_append_name(s.line, names[i]);
        copy_distance(s);
    }
}

void larch_transcribe_handle(char **line, wire_reader *in) {
    uint64_t index = get_number(in), generation = get_number(in);
    text_append(line, generation ? ",\"unit\":\"" : ",\"unit\":null");
    if (!generation) return;
    larch_append_count(line, index);
    arrput(*line, '.');
    larch_append_count(line, generation);
    arrput(*line, '"');
}

/* Null once the reader has failed. */
static const saved_brain *copy_subject(scribe s) {
    larch_transcribe_handle(s.line, s.in);
    const saved_brain *brain = larch_saved_brain(s.reader, get_number_below(s.in, UINT32_MAX));
    return expect(s.in, brain != NULL) ? brain : NULL;
}

static void copy_title(scribe s) {
    larch_append_count_member(s.line, "version", RECORDING_VERSION);
    copy_text(s, "title");
    s.reader->titled = !s.in->failed;
}

static void copy_frame(scribe s) {
    copy_count(s, "frame");
    copy_count(s, "time");
}

/* ---- Units ---- */

static void copy_running(scribe s, const saved_brain *brain) {
    uint64_t list = ++s.reader->lists;
    text_append(s.line, ",\"running\":[");
    for (uint32_t number; (number = get_number_below(s.in, (uint64_t)brain->node_count + 1));) {
        for (saved_node *node = &brain->nodes[number - 1]; node->parent != NO_NODE && node->listed_in != list;
             node = &brain->nodes[node->parent]) {
            node->listed_in = list;
            append_separator(s.line);
            larch_append_count(s.line, (uint64_t)(node - brain->nodes));
        }
    }
    arrput(*s.line, ']');
}

static void copy_unit(scribe s) {
    static const char *const states[STATE_COUNT] = {"active", "delayed", "disabled", "held"};
    const saved_brain *brain = copy_subject(s);
    if (!brain) return;
    larch_append_count_member(s.line, "brain", brain->number);
    copy_text(s, "name");
    larch_append_name(s.line, "user");
    copy_id(s);
    copy_word(s, "state", states, STATE_COUNT);
    uint32_t kind = get_number_below(s.in, PACE_KIND_COUNT);
    uint64_t period = get_number(s.in);
    text_append(s.line, ",\"every\":\"");
    if (kind != PACE_ON_DEMAND) larch_append_count(s.line, period);
    text_append(s.line, kind == PACE_FRAMES ? " frames\"" : kind == PACE_TIME ? " ms\"" : "demand\"");
    copy_running(s, brain);
}

static void copy_value(scribe s, const larch_type_info *type, bool none) {
    arrput(*s.line, ',');
    if (none)
        text_append(s.line, "null");
    else
        larch_transcribe_value(s.line, s.in, type);
}

static void copy_changes(scribe s, const saved_brain *brain) {
    text_append(s.line, ",\"set\":[");
    for (uint32_t number; (number = get_number_below(s.in, ((uint64_t)brain->key_count + 1) * 2)) > 1;) {
        append_separator(s.line);
        larch_append_count(s.line, number / 2 - 1);
        copy_value(s, brain->keys[number / 2 - 1].type, number % 2);
    }
    arrput(*s.line, ']');
}

static void copy_keys(scribe s) {
    const saved_brain *brain = copy_subject(s);
    if (brain) copy_changes(s, brain);
}

static void copy_gone(scribe s) {
    larch_transcribe_handle(s.line, s.in);
    text_append(s.line, get_8(s.in) ? ",\"despawned\":true" : ",\"despawned\":false");
}

/* ---- Runs ---- */

static void copy_fault(scribe s) {
    text_append(s.line, "{\"code\":");
    larch_append_quoted(s.line, larch_get_text(s.in));
    copy_text(s, "message");
    copy_text(s, "file");
    copy_count(s, "line");
    arrput(*s.line, '}');
}

static bool is_valid_mark(const saved_brain *brain, uint32_t kind, uint64_t index) {
    if (kind <= MARK_HALT) return index < brain->node_count;
    if (kind == MARK_FAULT || kind == MARK_TIME) return true;
    if (index >= brain->probe_count) return false;
    probe_kind shows = brain->probes[index].kind;
    if (kind == MARK_VALUE || kind == MARK_NO_VALUE) return shows <= PROBE_ANSWER;
    return kind == MARK_REMARK ? shows == PROBE_REMARK
                               : kind <= MARK_TRUE && (shows == PROBE_TEST || shows == PROBE_GUARD);
}

static void copy_marks(scribe s, const saved_brain *brain) {
    text_append(s.line, ",\"trace\":[");
    for (uint64_t number; (number = get_number(s.in)) != MARK_END;) {
        uint32_t kind = number % (1 << MARK_KIND_BITS);
        uint64_t index = number >> MARK_KIND_BITS;
        if (!expect(s.in, is_valid_mark(brain, kind, index))) return;
        append_separator(s.line);
        larch_append_count(s.line, kind == MARK_NO_VALUE ? MARK_VALUE : kind);
        arrput(*s.line, ',');
        if (kind == MARK_FAULT)
            copy_fault(s);
        else
            larch_append_count(s.line, index);
        if (kind == MARK_VALUE || kind == MARK_NO_VALUE)
            copy_value(s, brain->probes[index].type, kind == MARK_NO_VALUE);
    }
    arrput(*s.line, ']');
}

static void copy_run(scribe s) {
    static const char *const causes[CAUSE_COUNT] = {"tick", "event", "question", "halt"};
    const saved_brain *brain = copy_subject(s);
    if (!brain) return;
    uint32_t cause = get_number_below(s.in, CAUSE_COUNT);
    larch_append_text_member(s.line, "cause", causes[cause]);
    larch_append_text_member(s.line, "result", larch_status_name(get_number_below(s.in, LARCH_SKIPPED + 1)));
    if (get_8(s.in)) text_append(s.line, ",\"cut\":true");
    if (cause == CAUSE_EVENT || cause == CAUSE_QUESTION) copy_text(s, "name");
    const char *topic = cause == CAUSE_QUESTION ? larch_get_text(s.in) : "";
    if (*topic) { /* it goes inside the name's quotes */
        size_t joint = arrlenu(*s.line) - 1;
        arrsetlen(*s.line, joint);
        larch_append_quoted(s.line, topic);
        (*s.line)[joint] = '/';
    }
    copy_marks(s, brain);
    copy_changes(s, brain);
}

/* ---- The map ---- */

static void copy_map(scribe s) {
    static const char *const kinds[] = {[LARCH_WALL] = "wall", [LARCH_AREA] = "area", [LARCH_SPOT] = "spot"};
    copy_distances(s, 4);
    text_append(s.line, ",\"shapes\":[");
    for (uint32_t count = get_count(s.in, 22); count && !s.in->failed; count--) {
        append_separator(s.line);
        text_append(s.line, "{\"kind\":");
        larch_append_quoted(s.line, kinds[get_number_below(s.in, COUNT_OF(kinds))]);
        copy_distances(s, 4);
        copy_text(s, "label");
        arrput(*s.line, '}');
    }
    arrput(*s.line, ']');
}

static void copy_figure(scribe s) {
    larch_append_name(s.line, "id");
    copy_id(s);
    larch_transcribe_handle(s.line, s.in);
    copy_text(s, "name");
    copy_count(s, "team");
    copy_distances(s, 2);
}

static void copy_moves(scribe s) {
    char *gone = NULL;
    text_append(&gone, "],\"gone\":[");
    text_append(s.line, ",\"to\":[");
    for (uint32_t kind; (kind = get_number_below(s.in, MOVE_AWAY + 1)) != MOVE_END;) {
        scribe list = {s.reader, s.in, kind == MOVE_TO ? s.line : &gone};
        append_separator(list.line);
        copy_id(list);
        for (int axis = 0; kind == MOVE_TO && axis < 2; axis++) {
            arrput(*s.line, ',');
            copy_distance(s);
        }
    }
    text_append_bytes(s.line, gone, arrlenu(gone));
    arrput(*s.line, ']');
    arrfree(gone);
}

void larch_transcribe_record(recording_reader *reader, record_tag tag, wire_reader *in, char **line) {
    static const struct {
        const char *name;
        void (*copy)(scribe s);
    } records[RECORD_TAG_COUNT] = {
        [RECORD_TITLE] = {"recording", copy_title}, [RECORD_FRAME] = {"frame", copy_frame},
        [RECORD_UNIT] = {"unit", copy_unit},        [RECORD_KEYS] = {"keys", copy_keys},
        [RECORD_RUN] = {"run", copy_run},           [RECORD_GONE] = {"gone", copy_gone},
        [RECORD_MAP] = {"map", copy_map},           [RECORD_FIGURE] = {"figure", copy_figure},
        [RECORD_MOVES] = {"moves", copy_moves},
    };
    text_append(line, "{\"is\":");
    larch_append_quoted(line, records[tag].name);
    records[tag].copy((scribe){reader, in, line});
}
