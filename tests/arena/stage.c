#define _POSIX_C_SOURCE 200809L
#include "stage.h"

#include <fnmatch.h>
#include <string.h>

typedef struct entry {
    int ms;
    char text[128];
} entry;

typedef struct file {
    const char *path, *text;
} file;

arena *game;

static pool *memory;
static LIST_OF(entry) entries;
static LIST_OF(file) files;
static char messages[4096];

static int ms_at(frame_number frame) {
    return (int)(frame * 1000 / FRAMES_A_SECOND);
}

static void note_message(void *context, const larch_diagnostic *problem) {
    (void)context;
    size_t used = strlen(messages);
    (void)snprintf(messages + used, sizeof messages - used, "%s:%u: %s\n", problem->file, problem->line,
                   problem->message);
}

static void note_event(void *context, const event *e) {
    (void)context;
    entry line = {ms_at(e->frame)};
    (void)snprintf(line.text, sizeof line.text, "%s %s", e->name, e->what);
    for (const event_field *field = e->fields; field->key; field++) {
        size_t used = strlen(line.text);
        if (field->text)
            (void)snprintf(line.text + used, sizeof line.text - used, " %s=%s", field->key, field->text);
        else
            (void)snprintf(line.text + used, sizeof line.text - used, " %s=%d", field->key, (int)field->number);
    }
    APPEND(entries, line);
}

/* ---- Files ---- */

void put_file(const char *path, const char *text) {
    APPEND(files, (file){pool_text(&memory, path), pool_text(&memory, text)});
}

static void put_wrapped(const char *path, const char *start, const char *content, const char *end) {
    size_t size = strlen(start) + strlen(content) + strlen(end) + 1;
    char *text = pool_allocate(&memory, size, 1);
    (void)snprintf(text, size, "%s%s%s", start, content, end);
    put_file(path, text);
}

void put_tables(const char *monsters, const char *scene) {
    put_wrapped("monsters.xml", "<monsters>", monsters, "</monsters>");
    put_wrapped("scene.xml", "<scene width='60' height='30'>", scene, "</scene>");
}

static bool open_file(void *context, const char *path, larch_bytes *bytes) {
    for (size_t i = files.count; i--;)
        if (strcmp(files.items[i].path, path) == 0) {
            size_t size = strlen(files.items[i].text);
            *bytes = (larch_bytes){memcpy(allocate(size, 1), files.items[i].text, size), size};
            return true;
        }
    return disk_files().open(context, path, bytes);
}

/* ---- Opening and closing ---- */

static void close_game(void) {
    if (game) ck_assert_msg(arena_fault_count(game) == 0, "there were faults:\n%.1500s", messages);
    arena_close(game);
    game = NULL;
}

static void clear_stage(void) {
    close_game();
    ck_assert_str_eq(messages, "");
    pool_free(memory);
    memory = NULL;
    entries.count = files.count = 0;
}

void use_stage(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, clear_stage);
}

arena *open_stage(arena_def def) {
    close_game();
    if (!def.saved.data) entries.count = 0;
    def.files = (larch_resolver){open_file, disk_files().close};
    def.report = note_message;
    def.listen = note_event;
    return game = arena_open(&def);
}

void stage(const char *monsters, const char *scene) {
    put_tables(monsters, scene);
    ck_assert_msg(open_stage((arena_def){"scene.xml", .seed = 1}), "%.1500s", messages);
}

const char *take_messages(void) {
    const char *taken = pool_text(&memory, messages);
    messages[0] = 0;
    return taken;
}

/* ---- Playing ---- */

int now(void) {
    return ms_at(game->frame);
}

void play_until(int ms) {
    while (now() < ms) arena_step(game);
}

int farthest(const char *name, cell from, int until_ms) {
    int most = 0;
    while (now() < until_ms) {
        arena_step(game);
        if (cells_between(the(name)->at, from) > most) most = cells_between(the(name)->at, from);
    }
    return most;
}

int arrival(const char *name, cell at, int limit_ms) {
    for (; now() <= limit_ms; arena_step(game))
        if (cells_between(the(name)->at, at) == 0) return now();
    return NEVER;
}

/* ---- Looking ---- */

actor *the(const char *name) {
    actor *found = NULL;
    EACH_ACTOR (who, game) {
        if (who->presence == VACANT || strcmp(name_of(game, who), name) != 0) continue;
        if (who->presence == HERE) return who;
        if (!found) found = who;
    }
    if (!found) ck_abort_msg("there is no %s", name);
    return found;
}

int gap(const char *name, const char *other) {
    return cells_between(the(name)->at, the(other)->at);
}

larch_value key_of(const char *name, const char *key) {
    return larch_get(game->world, the(name)->unit, larch_key_named(key));
}

const char *target_of(const char *name) {
    larch_value target = key_of(name, "target");
    return target.type == LARCH_NONE ? "" : name_of(game, find_actor(game, target.as.entity));
}

int when_after(int ms, const char *pattern) {
    for (const entry *e = entries.items; e < entries.items + entries.count; e++)
        if (e->ms > ms && fnmatch(pattern, e->text, 0) == 0) return e->ms;
    return NEVER;
}

int when(const char *pattern) {
    return when_after(-1, pattern);
}

int count_between(int from_ms, int to_ms, const char *pattern) {
    int found = 0;
    for (const entry *e = entries.items; e < entries.items + entries.count; e++)
        found += e->ms >= from_ms && e->ms <= to_ms && fnmatch(pattern, e->text, 0) == 0;
    return found;
}

int count(const char *pattern) {
    return count_between(0, INT32_MAX, pattern);
}

const char *states(const char *name) {
    char start[64], *text = pool_allocate(&memory, entries.count + 1, sizeof " PATROL"), *end = text;
    size_t length = (size_t)snprintf(start, sizeof start, "%s state to=", name);
    for (const entry *e = entries.items; e < entries.items + entries.count; e++)
        if (strncmp(e->text, start, length) == 0) end += sprintf(end, "%s%s", end > text ? " " : "", e->text + length);
    return text;
}

const char *log_text(void) {
    char *text = pool_allocate(&memory, entries.count + 1, sizeof(entry) + 16), *end = text;
    for (const entry *e = entries.items; e < entries.items + entries.count; e++)
        end += sprintf(end, "%d %s\n", e->ms, e->text);
    return text;
}
