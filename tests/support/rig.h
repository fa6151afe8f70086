/* What most tests need: a library, a world, files in memory, stub leaves, and a record of what happened. */
#ifndef LARCH_TESTS_RIG_H
#define LARCH_TESTS_RIG_H

#include <check.h>
#include <larch/larch.h>

/* Each test program defines this. */
void add_tests(TCase *tests);

/* Counts what is allocated, and can refuse allocations. */
typedef struct counting_heap {
    size_t allocations, live_bytes, peak_bytes;
    size_t fail_at;    /* the allocation to refuse, counted from 1; 0 for none */
    size_t most_bytes; /* that may be live; 0 for no cap */
    size_t refusals;
} counting_heap;

larch_allocator counting_allocator(counting_heap *heap);

enum { RIG_TEXT = 1 << 14, RIG_FILES = 16, RIG_STUBS = 64 };

typedef struct rig_stub {
    struct rig *owner;
    const char *name, *results;
    size_t next;
} rig_stub;

typedef struct rig {
    counting_heap heap;
    larch_library *library;
    larch_world *world;
    const larch_program *program; /* of the last load */
    larch_unit unit;              /* of the last start */
    char messages[RIG_TEXT];      /* "file:line:column: code: message\n" for each diagnostic */
    int errors, warnings, faults;
    char calls[RIG_TEXT]; /* since the last tick began: "Walk:R Run:halt" */
    struct {
        const char *path;
        larch_bytes bytes;
    } files[RIG_FILES];
    rig_stub stubs[RIG_STUBS];
} rig;

/* `limits` may be null. Closing checks that nothing has leaked. */
rig *rig_open(const larch_limits *limits);
void rig_close(rig *r);

/* A file for the resolver. The text or bytes are borrowed. */
void rig_file(rig *r, const char *path, const char *text);
void rig_bytes(rig *r, const char *path, const void *data, size_t size);

/* Defines an action that gives these results in turn, over and over: "RRS". A leaf that a file declares and that has no
 * such script always succeeds. */
void rig_action(rig *r, const char *name, const char *results);
void rig_condition(rig *r, const char *name, const char *results);

/* Loads through the resolver; null on errors. */
const larch_program *rig_load(rig *r, const char *path);

/* Loads a Groot file, "tree.xml", whose main tree is `nodes`, from the start of its line 2. Further trees or a model
 * may follow `nodes` after a "</BehaviorTree>" of its own. */
const larch_program *rig_load_nodes(rig *r, const char *nodes);

/* Spawns a unit of the last program, which must have loaded. */
void rig_start(rig *r);

/* Loads `nodes`, which must have no errors, and spawns a unit. */
void rig_run(rig *r, const char *nodes);

/* Lets `ms` pass and ticks the unit. Gives the status's letter and the calls: "R Walk:R", "S", "K" for SKIPPED. */
const char *rig_tick_after(rig *r, int ms);
const char *rig_tick(rig *r);

void rig_set(rig *r, const char *key, larch_value value);
larch_value rig_get(rig *r, const char *key);

#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "expected \"%s\" in:\n%.1500s", part, text)
#define assert_tick(r, expected) ck_assert_str_eq(rig_tick(r), expected)

#endif
