/* The vocabulary of every other header: results, diagnostics, memory and values. */
#ifndef LARCH_BASE_H
#define LARCH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>
#endif

#define LARCH_VERSION "0.1.0"

#ifdef __cplusplus
#define LARCH_LINKAGE extern "C"
#else
#define LARCH_LINKAGE extern
#endif

/* A game that links the DLL may define LARCH_USING_DLL, which saves a jump in each call. */
#if defined(_WIN32) && defined(LARCH_BUILDING_DLL)
#define LARCH_API LARCH_LINKAGE __declspec(dllexport)
#elif defined(_WIN32) && defined(LARCH_USING_DLL)
#define LARCH_API LARCH_LINKAGE __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LARCH_API LARCH_LINKAGE __attribute__((visibility("default")))
#else
#define LARCH_API LARCH_LINKAGE
#endif

typedef struct larch_library larch_library;
typedef struct larch_program larch_program;
typedef struct larch_world larch_world;
typedef struct larch_call larch_call;

/* What a tick of a node or of a whole tree gives. A leaf gives one of the first three. */
typedef enum larch_status { LARCH_FAILURE, LARCH_SUCCESS, LARCH_RUNNING, LARCH_SKIPPED } larch_status;

/* "FAILURE", "SUCCESS", "RUNNING" or "SKIPPED". */
LARCH_API const char *larch_status_name(larch_status status);

/* A unit of one world. All zero is no unit. The handle of a despawned unit never names another one. */
typedef struct larch_unit {
    uint32_t index, generation;
} larch_unit;

/* A blackboard key. It stands for its name, so one key serves every program that has that name. Zero is no key. */
typedef struct larch_key {
    uint64_t id;
} larch_key;

/* Units are stored 64 to a block. Bit i stands for the unit in lane i. */
typedef uint64_t larch_lanes;
enum { LARCH_LANE_COUNT = 64 };

/* `lanes` must not be empty. */
static inline uint32_t larch_lowest_lane(larch_lanes lanes) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(lanes);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long lane;
    _BitScanForward64(&lane, lanes);
    return lane;
#else
    uint32_t lane = 0;
    for (uint32_t half = 32; half; half >>= 1)
        if (!(lanes >> lane & (((larch_lanes)1 << half) - 1))) lane += half;
    return lane;
#endif
}

/* ---- Diagnostics ---- */

typedef enum larch_severity {
    LARCH_ERROR,   /* the call that found it fails */
    LARCH_WARNING, /* the call carries on */
    LARCH_FAULT    /* found while ticking, or in a call on a world: see larch_world_fault_count */
} larch_severity;

/* The strings last until the callback returns. */
typedef struct larch_diagnostic {
    larch_severity severity;
    const char *file;      /* "" when no file is involved */
    uint32_t line, column; /* from 1, columns in characters; 0 when there is no such place */
    const char *code;      /* a stable name for this kind of problem, such as "unknown-node" */
    const char *message;
    larch_unit unit; /* of a fault: the first unit that met it */

    /* Each is null where there is none. Only the functions of tools.h name the node. */
    const char *suggestion; /* the name that the message says was probably meant */
    const char *node_path;  /* "Main > Fallback > Flee[2]": the tree, then titles with places among siblings */
    const char *node_title; /* its label, else its type */
} larch_diagnostic;

typedef void larch_report_fn(void *context, const larch_diagnostic *diagnostic);

/* ---- Memory ---- */

/* `allocate` returns null when it cannot; `alignment` is a power of two up to 64. `release` gets the size back. Left
 * at zero, the C library's allocator is used. */
typedef struct larch_allocator {
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} larch_allocator;

typedef struct larch_bytes {
    const void *data;
    size_t size;
} larch_bytes;

/* Gets text or other bytes piece by piece. The pieces are not terminated. */
typedef void larch_write_fn(void *context, const char *text, size_t size);

/* ---- Values ---- */

typedef enum larch_type {
    LARCH_NONE,   /* of a value: there is none. Of a port: any type, taken from the key that it is given. */
    LARCH_BOOL,   /* bool */
    LARCH_INT,    /* int32_t */
    LARCH_FLOAT,  /* float */
    LARCH_STRING, /* UTF-8 text; inside a list or a record, a larch_string */
    LARCH_ENUM,   /* int32_t, with names from the catalog */
    LARCH_ENTITY, /* larch_entity */
    LARCH_VECTOR, /* larch_vector */
    LARCH_TIMER,  /* larch_time: a deadline on the world's clock */
    LARCH_OPAQUE, /* uint64_t that Larch only passes on */
    LARCH_RECORD, /* a C struct of the types above, described by the catalog */
    LARCH_LIST    /* a C array of one of the types above */
} larch_type;

/* "bool", "int" and so on, as files spell them; "none" for LARCH_NONE. */
LARCH_API const char *larch_type_name(larch_type type);

typedef uint64_t larch_entity; /* the game's own id */
typedef int64_t larch_time;    /* microseconds of game time */
typedef uint32_t larch_string; /* see larch_intern; 0 is "" */

typedef struct larch_vector {
    float x, y, z;
} larch_vector;

/* `count` items of `item_size` bytes each. */
typedef struct larch_list {
    const void *items;
    uint32_t count, item_size;
} larch_list;

typedef struct larch_record {
    const void *fields;
    uint32_t size;
} larch_record;

/* A value of any type. It borrows what it points to. */
typedef struct larch_value {
    larch_type type;
    union {
        bool boolean;
        int32_t integer; /* LARCH_INT and LARCH_ENUM */
        float number;
        const char *string;
        larch_entity entity;
        larch_vector vector;
        larch_time timer;
        uint64_t opaque;
        larch_record record;
        larch_list list;
    } as;
} larch_value;

#define LARCH_VALUE_MAKER_(name, tag, c_type, member) \
    static inline larch_value name(c_type content) {  \
        larch_value value = {tag, {false}};           \
        value.as.member = content;                    \
        return value;                                 \
    }

LARCH_VALUE_MAKER_(larch_bool_value, LARCH_BOOL, bool, boolean)
LARCH_VALUE_MAKER_(larch_int_value, LARCH_INT, int32_t, integer)
LARCH_VALUE_MAKER_(larch_float_value, LARCH_FLOAT, float, number)
LARCH_VALUE_MAKER_(larch_string_value, LARCH_STRING, const char *, string)
LARCH_VALUE_MAKER_(larch_enum_value, LARCH_ENUM, int32_t, integer)
LARCH_VALUE_MAKER_(larch_entity_value, LARCH_ENTITY, larch_entity, entity)
LARCH_VALUE_MAKER_(larch_vector_value, LARCH_VECTOR, larch_vector, vector)
LARCH_VALUE_MAKER_(larch_timer_value, LARCH_TIMER, larch_time, timer)
LARCH_VALUE_MAKER_(larch_opaque_value, LARCH_OPAQUE, uint64_t, opaque)

static inline larch_value larch_none_value(void) {
    larch_value value = {LARCH_NONE, {false}};
    return value;
}

static inline larch_value larch_record_value(const void *fields, size_t size) {
    larch_value value = {LARCH_RECORD, {false}};
    value.as.record.fields = fields;
    value.as.record.size = (uint32_t)size;
    return value;
}

static inline larch_value larch_list_value(const void *items, size_t count, size_t item_size) {
    larch_value value = {LARCH_LIST, {false}};
    value.as.list.items = items;
    value.as.list.count = count > UINT32_MAX ? UINT32_MAX : (uint32_t)count;
    value.as.list.item_size = (uint32_t)item_size;
    return value;
}

/* A value for a key, or for a field of an event or a question. */
typedef struct larch_setting {
    larch_key key;
    larch_value value;
} larch_setting;

/* A type in full, as a program knows it. It lasts as long as the program. */
typedef struct larch_type_info larch_type_info;

typedef struct larch_member {
    const char *name;
    int32_t value;               /* of an enum's constant, its number; of a record's field, its offset in bytes */
    const larch_type_info *type; /* of a record's field */
} larch_member;

struct larch_type_info {
    larch_type type;
    const char *name;            /* "float", "Mood", "list<Card>" */
    uint32_t size;               /* of one value, in bytes */
    uint32_t count;              /* of `members`; of a list, the most items that it holds */
    const larch_member *members; /* of an enum, a record or a vector */
    const larch_type_info *item; /* of a list */
};

#endif
