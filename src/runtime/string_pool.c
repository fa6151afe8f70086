#include "runtime/string_pool.h"

#include "base/hash.h"

enum { SMALLEST = 1 << 15, LARGEST = 1 << 30, BYTES_PER_NUMBER = 16 };

/* Precedes each text, so that a sweep can walk them in order. */
typedef struct text_header {
    uint32_t number, length, hash;
} text_header;

typedef struct pool_store {
    struct pool_store *outgrown;
    size_t size;
    uint32_t byte_capacity, number_capacity;
    uint32_t *places;  /* by number: where its text starts, or 0 */
    uint32_t *buckets; /* twice as many as numbers */
    bool *marks;
    char *bytes;
} pool_store;

static size_t footprint(size_t length) {
    return align_up(sizeof(text_header) + length + 1, sizeof(uint32_t));
}

static text_header *header_at(const pool_store *store, size_t offset) {
    return (text_header *)(void *)(store->bytes + offset);
}

static void enter(pool_store *store, uint32_t offset) {
    const text_header *header = header_at(store, offset);
    store->places[header->number] = offset + (uint32_t)sizeof *header;
    uint32_t at = header->hash, mask = 2 * store->number_capacity - 1;
    while (store->buckets[at & mask]) at++;
    store->buckets[at & mask] = header->number;
}

static void set_crowding(string_pool *pool) {
    pool->crowded_used = pool->used + (pool->store->byte_capacity - pool->used) / 2;
    pool->crowded_count = pool->count + (pool->store->number_capacity - pool->count) / 2;
}

/* To the power of two that holds `wanted` bytes, as far as the limit allows. */
static void grow(string_pool *pool, const larch_allocator *allocator, size_t wanted) {
    pool_store *old = pool->store;
    size_t bytes = SMALLEST;
    while (bytes < wanted && bytes < LARGEST && bytes < pool->max_bytes) bytes *= 2;
    if (old && bytes <= old->byte_capacity) return;
    size_t numbers = bytes / BYTES_PER_NUMBER;
    size_t size = sizeof *old + bytes + numbers * (3 * sizeof(uint32_t) + sizeof(bool));
    pool_store *store = larch_allocate(allocator, size);
    if (!store) return;
    *store = (pool_store){old, size, (uint32_t)bytes, (uint32_t)numbers, (uint32_t *)(store + 1)};
    store->buckets = store->places + numbers;
    store->bytes = (char *)(store->buckets + 2 * numbers);
    store->marks = (bool *)(store->bytes + bytes);
    if (old) memcpy(store->bytes, old->bytes, pool->used);
    for (uint32_t at = 0; at < pool->used; at += (uint32_t)footprint(header_at(store, at)->length)) enter(store, at);
    pool->store = store;
}

static larch_string find(const pool_store *store, const text_header *wanted, const char *head, size_t head_length,
                         const char *tail) {
    for (uint32_t at = wanted->hash, number; (number = store->buckets[at & (2 * store->number_capacity - 1)]); at++) {
        const text_header *header = header_at(store, store->places[number] - sizeof *header);
        const char *text = (const char *)(header + 1);
        if (header->hash == wanted->hash && header->length == wanted->length && memcmp(text, head, head_length) == 0 &&
            strcmp(text + head_length, tail) == 0)
            return number;
    }
    return 0;
}

static bool has_room(const string_pool *pool, size_t size) {
    const pool_store *store = pool->store;
    return store && size <= store->byte_capacity - pool->used && pool->count + 1 < store->number_capacity;
}

bool larch_pool_intern(string_pool *pool, const larch_allocator *allocator, const char *head, const char *tail,
                       larch_string *string) {
    size_t head_length = strlen(head), tail_length = strlen(tail), size = footprint(head_length + tail_length);
    *string = 0;
    if (!head_length && !tail_length) return true;
    text_header header = {0, (uint32_t)(head_length + tail_length),
                          (uint32_t)hash_mix(hash_more(hash_more(HASH_START, head, head_length), tail, tail_length))};
    if (pool->store && (*string = find(pool->store, &header, head, head_length, tail))) return true;

    if (!has_room(pool, size) && allocator) grow(pool, allocator, 2 * (pool->used + size));
    if (!has_room(pool, size)) {
        pool->starved = true;
        return false;
    }
    pool_store *store = pool->store;
    while (!pool->next_number || store->places[pool->next_number]) pool->next_number++;
    *string = header.number = pool->next_number;
    char *text = (char *)(header_at(store, pool->used) + 1);
    *header_at(store, pool->used) = header;
    memcpy(text, head, head_length); /* NOLINT(bugprone-not-null-terminated-result): the tail ends the text */
    memcpy(text + head_length, tail, tail_length + 1);
    enter(store, pool->used);
    pool->used += (uint32_t)size;
    pool->count++;
    pool->crowded |= pool->used > pool->crowded_used || pool->count > pool->crowded_count;
    return true;
}

bool larch_pool_find(const string_pool *pool, const char *text, larch_string *string) {
    text_header header = {0, (uint32_t)strlen(text), (uint32_t)hash_text(text)};
    *string = pool->store ? find(pool->store, &header, text, header.length, "") : 0;
    return *string || !*text;
}

static bool in_use(const string_pool *pool, larch_string string) {
    return pool->store && string < pool->store->number_capacity && pool->store->places[string];
}

const char *larch_pool_text(const string_pool *pool, larch_string string) {
    return in_use(pool, string) ? pool->store->bytes + pool->store->places[string] : "";
}

void larch_pool_mark(string_pool *pool, larch_string string) {
    if (in_use(pool, string)) pool->store->marks[string] = true;
}

static void free_stores(pool_store **first, const larch_allocator *allocator) {
    while (*first) {
        pool_store *store = *first;
        *first = store->outgrown;
        larch_release(allocator, store, store->size);
    }
}

static void compact(string_pool *pool) {
    pool_store *store = pool->store;
    memset(store->places, 0, 3 * sizeof(uint32_t) * store->number_capacity); /* and the buckets */
    uint32_t end = pool->used;
    pool->used = pool->count = pool->next_number = 0;
    for (uint32_t at = 0, size; at < end; at += size) {
        text_header header = *header_at(store, at);
        size = (uint32_t)footprint(header.length);
        if (!store->marks[header.number]) continue;
        store->marks[header.number] = false;
        memmove(store->bytes + pool->used, store->bytes + at, size);
        enter(store, pool->used);
        pool->used += size;
        pool->count++;
    }
}

void larch_pool_sweep(string_pool *pool, const larch_allocator *allocator, size_t effort) {
    if (pool->store) compact(pool);
    size_t wanted = 4 * ((size_t)pool->used + effort);
    /* What a tick builds on the way is garbage by now, so what is in use says too little about the room it needs. */
    size_t doubled = pool->starved && pool->store ? 2 * (size_t)pool->store->byte_capacity : 0;
    grow(pool, allocator, wanted > doubled ? wanted : doubled);
    pool->crowded = pool->starved = false;
    if (!pool->store) return;
    free_stores(&pool->store->outgrown, allocator);
    set_crowding(pool);
}

void larch_pool_free(string_pool *pool, const larch_allocator *allocator) {
    free_stores(&pool->store, allocator);
}
